"""Lookup: from cold against NLTK, 100,000 words against the wn library, and every word's senses in order.

python -m benchmarks.lookup
"""

import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable

import lexdb
from benchmarks.harness import CORPORA, DATA, LEXDB, WORK, measure, omw, print_table, wordnet
from lexdb.text.keys import word_key

WORDS = 100_000
NLTK_LOOKUP = """
from nltk.corpus import wordnet
for synset in wordnet.synsets("bank"):
    print(synset.lemma_names(), synset.definition(), synset.examples())
"""


def row(work: str, peer: str, theirs: float, ours: float) -> list[object]:
    return [work, peer, f"{theirs:.2f}", f"{ours:.2f}", f"{theirs / ours:.1f}"]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def cold() -> list[list[object]]:
    nltk = measure(sys.executable, "-c", NLTK_LOOKUP, repeat=2).seconds
    rows = []
    for name, database in [("WordNet", wordnet()), ("all of OMW", omw())]:
        ours = measure(*LEXDB, "lookup", "bank", "--db", database.path, repeat=5).seconds
        rows.append(row(f"one word, whole process, {name}", "NLTK", nltk, ours))
    return rows


def english_in_wn():
    """With its lemmatiser, since lexdb always finds inflected forms."""
    import wn
    from wn.morphy import Morphy

    wn.config.data_directory = WORK / "wn"
    if not wn.lexicons():
        wn.add(DATA / "lmf" / "omw-en.xml.xz", progress_handler=None)
    return wn.Wordnet("omw-en", lemmatizer=Morphy())


def in_bulk(work: str, words: list[str]) -> list[object]:
    """Each side gives every synset of every word with its definition, from a newly opened database."""
    path, english = wordnet().path, english_in_wn()
    ours = min(seconds(lambda: lexdb.open(path).lookup_many(words)) for _ in range(2))
    theirs = seconds(lambda: [synset.definition() for word in words for synset in english.synsets(word)])
    return row(f"{len(words):,} {work}", "wn", theirs, ours)


def bulk() -> list[list[object]]:
    """No word repeats, since only lexdb would skip it."""
    lemmas = wordnet().sql("SELECT DISTINCT lemma FROM senses ORDER BY lemma")["lemma"]
    return [in_bulk("different lemmas", random.Random(0).sample(lemmas, WORDS))]


def nltk_wordnet():
    import nltk
    from nltk.corpus import wordnet

    nltk.data.path.insert(0, str(CORPORA.parent))
    return wordnet


def pwn30(synset) -> str:
    return f"{synset.offset():08}-{synset.pos().replace('s', 'a')}"


def order_differences(database: lexdb.Database, words: Iterable[str], pos: str) -> dict[str, tuple]:
    """The words whose own senses or their order are not NLTK's, with both lists."""
    nltk, words, ours = nltk_wordnet(), list(words), defaultdict(list)
    found = database.lookup_many(words, pos=pos)
    for word, lemma, offset in zip(found["query"], found["lemma"], found["pwn30"], strict=True):
        if word_key(lemma) == word_key(word):
            ours[word].append(offset)
    # NLTK has a lemma for each spelling, so one synset can come twice, as it does for earth and Earth.
    theirs = {
        word: [*dict.fromkeys(pwn30(each.synset()) for each in nltk.lemmas(word, pos))] for word in words
    }
    return {word: (ours[word], theirs[word]) for word in words if ours[word] != theirs[word]}


def parity() -> None:
    rows = []
    for pos in "nvar":
        words = sorted(set(nltk_wordnet().all_lemma_names(pos)))
        keys = wordnet().sql("SELECT DISTINCT key FROM senses WHERE pos = ?", [pos])["key"]
        extra = set(keys) - {*map(word_key, words)}
        different = order_differences(wordnet(), words, pos)
        rows.append([pos, f"{len(words):,}", len(extra), len(different), ", ".join(list(different)[:5])])
    print_table(
        ["part of speech", "NLTK's lemmas", "only in lexdb", "senses or order differ", "such as"], rows
    )


if __name__ == "__main__":
    print_table(["work", "peer", "peer, s", "lexdb, s", "times as fast"], cold() + bulk())
    parity()
