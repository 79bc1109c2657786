"""A glossary beside WordNet: how often its terms get the right sense, and how long it takes to add.

    python -m benchmarks.glossary [computing] [development]

The glossaries and their model-labelled sentences are in glossaries/. A label is `own` for the glossary's
sense, or else the WordNet senses that are right.
`development` is for choosing, and `computing` for reporting.
"""

import csv
import shutil
import sys
import time
from pathlib import Path

import lexdb
from benchmarks.databases import with_english
from benchmarks.harness import WORK, print_table, wordnet

FOLDER = Path(__file__).parent / "glossaries"


def answers(database: lexdb.Database, name: str) -> list[tuple[bool, bool, bool]]:
    """For each sentence: whether it has the own sense, whether it got that, and whether it is right."""
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    texts = [row["sentence"].replace("[", "").replace("]", "") for row in rows]
    found = []
    for row, tagged in zip(rows, database.tag_many(texts, "en"), strict=True):
        span = row["sentence"].index("["), row["sentence"].index("]") - 1
        token = next((token for token in tagged if (token.start, token.end) == span), None)
        is_own, taken = row["senses"] == "own", bool(token) and token.lexicon == name
        right = [] if is_own else [database.synset(sense).concept for sense in row["senses"].split()]
        found.append((is_own, taken, taken if is_own else bool(token) and token.concept in right))
    return found


def measure(label: str, base: lexdb.Database, name: str) -> list[object]:
    base.snapshot()
    with lexdb.open(shutil.copy(base.path, WORK / "glossary.duckdb")) as database:
        start = time.perf_counter()
        database.ingest(FOLDER / f"{name}.csv", lang="en", id=name)
        seconds, found = time.perf_counter() - start, answers(database, name)
    own, everyday = ([each for each in found if each[0] == wanted] for wanted in (True, False))
    return [
        name,
        label,
        f"{100 * sum(right for *_, right in found) / len(found):.1f}",
        f"{sum(taken for _, taken, _ in own)} of {len(own)}",
        f"{sum(taken for _, taken, _ in everyday)} of {len(everyday)}",
        f"{seconds:.1f}",
    ]


if __name__ == "__main__":
    bases = {"none": wordnet(), "`english`": with_english()}
    print_table(
        [
            "glossary",
            "encoder",
            "per cent right",
            "own senses found",
            "everyday uses taken",
            "seconds to add",
        ],
        [measure(*base, name) for name in sys.argv[1:] or ["computing"] for base in bases.items()],
    )
