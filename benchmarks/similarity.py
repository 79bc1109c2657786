"""The path and information-content measures against NLTK's: equal scores, and speed in bulk.

python -m benchmarks.similarity
"""

import math
import random
import time
from collections import Counter

import lexdb
from benchmarks.harness import CORPORA, database, print_table, wordnet
from benchmarks.lookup import nltk_wordnet

MEASURES = ("path", "lch", "wup", "res", "jcn", "lin")
CHECKED, TIMED = 10_000, 100_000
Pairs = list[tuple[str, str]]


def with_information_content() -> lexdb.Database:
    return database("wordnet-ic", CORPORA / "wordnet_ic.zip", on=wordnet())


def random_pairs(db: lexdb.Database, count: int, seen: bool = False) -> Pairs:
    """Different ones, half of nouns and half of verbs. If `seen`, only of concepts that SemCor has."""
    choose, pairs = random.Random(0), {}
    counted = "AND concept IN (SELECT concept FROM information_content WHERE preferred AND count > 0)" * seen
    for pos, total in (("n", count // 2), ("v", count)):
        names = db.sql(f"SELECT pwn30 FROM concepts WHERE pos = ? {counted} ORDER BY 1", [pos])["pwn30"]
        while len(pairs) < total:
            pairs[tuple(choose.sample(names, 2))] = None
    return list(pairs)


class Nltk:
    def __init__(self) -> None:
        from nltk.corpus import wordnet_ic

        self.wordnet = nltk_wordnet()
        self.wordnet.ensure_loaded()
        self.ic = wordnet_ic.ic("ic-semcor.dat")

    def synset(self, name: str):
        return self.wordnet.synset_from_pos_and_offset(name[-1], int(name[:8]))

    def scores(self, pairs: Pairs, measure: str) -> list[float | None]:
        compare = getattr(self.wordnet, f"{measure}_similarity")
        counts = [self.ic] if measure in ("res", "jcn", "lin") else []
        return [compare(self.synset(a), self.synset(b), *counts) for a, b in pairs]

    def differences(self, db: lexdb.Database, pairs: Pairs, measure: str) -> Counter[str]:
        """How many scores differ, by cause."""
        causes: Counter[str] = Counter()
        ours = db.similarity_many(pairs, measure)["score"]
        for (a, b), our, their in zip(pairs, ours, self.scores(pairs, measure), strict=True):
            if not math.isclose(our, their, rel_tol=1e-9, abs_tol=1e-12):
                shared = self.synset(a).common_hypernyms(self.synset(b))
                unseen = any(not self.ic[each.pos()][each.offset()] for each in shared)
                causes["unseen ancestor" if unseen and measure in ("res", "jcn", "lin") else "other"] += 1
        return causes


def speed(db: lexdb.Database, nltk: Nltk) -> None:
    """Both go from names to scores, one measure after another, keeping what they have loaded.

    Each first scores one other pair, as loading the library is not what is timed.
    """
    *pairs, other = random_pairs(db, TIMED + 1)
    rows = []
    for measure in MEASURES:
        nltk.scores([other], measure)
        db.similarity_many([other], measure)
        start = time.perf_counter()
        nltk.scores(pairs, measure)
        middle = time.perf_counter()
        db.similarity_many(pairs, measure)
        theirs, ours = middle - start, time.perf_counter() - middle
        rows.append([measure, f"{theirs:.2f}", f"{ours:.3f}", f"{theirs / ours:.1f}"])
    print_table([f"{TIMED:,} random pairs", "NLTK, s", "lexdb, s", "times as fast"], rows)


def parity(db: lexdb.Database, nltk: Nltk) -> None:
    rows = []
    for name, seen in (("any concepts", False), ("concepts that SemCor has", True)):
        pairs = random_pairs(db, CHECKED, seen)
        causes = [nltk.differences(db, pairs, measure) for measure in MEASURES]
        rows.append(
            [name, *(", ".join(f"{n} ({cause})" for cause, n in each.items()) or 0 for each in causes)]
        )
    print_table([f"scores that differ, of {CHECKED:,}", *MEASURES], rows)


if __name__ == "__main__":
    ours, peer = with_information_content(), Nltk()
    speed(ours, peer)
    parity(ours, peer)
