"""The taxonomy calls against NLTK's: every synset's name, paths, roots and depths, and 10,000 random pairs.

python -m benchmarks.taxonomy
"""

import random
from collections import Counter
from collections.abc import Iterable

import lexdb
from benchmarks.harness import print_table, wordnet
from benchmarks.lookup import nltk_wordnet, pwn30

PAIRS = 10_000


def names(synsets: Iterable) -> list[str]:
    return [synset.name() for synset in synsets]


# NLTK keeps a synset's hypernyms in a set, so the order of its paths and roots changes from run to run.
OF_ONE = {
    "name": lambda synset: synset.name(),
    "hypernym_paths": lambda synset: sorted(map(names, synset.hypernym_paths())),
    "root_hypernyms": lambda synset: sorted(names(synset.root_hypernyms())),
    "min_depth": lambda synset: synset.min_depth(),
    "max_depth": lambda synset: synset.max_depth(),
}
OF_TWO = {
    "lowest_common_hypernyms": lambda a, b: names(a.lowest_common_hypernyms(b)),
    "shortest_path_distance": lambda a, b: a.shortest_path_distance(b),
}


def differences(db: lexdb.Database, theirs: list, pairs: int) -> Counter[str]:
    """By call, how many answers differ on these synsets of NLTK's, and on random pairs of them."""
    ours, different = {synset: db.synset(pwn30(synset)) for synset in theirs}, Counter[str]()
    for their, our in ours.items():
        different.update(name for name, call in OF_ONE.items() if call(their) != call(our))
        different["db.synset(name)"] += db.synset(their.name()) != our
    choose = random.Random(0).choice
    for pos in "nv":
        some = [synset for synset in theirs if synset.pos() == pos]
        for a, b in ((choose(some), choose(some)) for _ in range(pairs // 2)):
            different.update(name for name, call in OF_TWO.items() if call(a, b) != call(ours[a], ours[b]))
    return +different


if __name__ == "__main__":
    synsets = list(nltk_wordnet().all_synsets())
    different = differences(wordnet(), synsets, PAIRS)
    rows = [[call, f"{len(synsets):,} synsets", different[call]] for call in [*OF_ONE, "db.synset(name)"]]
    rows += [[call, f"{PAIRS:,} pairs", different[call]] for call in OF_TWO]
    print_table(["call", "on", "differ from NLTK"], rows)
