"""Guo and Diab's tables 1 and 2, beside the published figures: python -m benchmarks.guo_diab"""

from statistics import mean

import lexdb
from benchmarks.harness import CORPORA, DATA, database, print_table, wordnet
from lexdb.evaluate.results import Result

SETS = {"senseval2": "Senseval-2", "senseval3": "Senseval-3", "semeval2007": "SemEval-2007"}
POS = {"n": "nouns", "v": "verbs", "a": "adjectives", "r": "adverbs"}
# Table 1's columns for WordNet 3.0, then table 2: Senseval-2 by part of speech, with WordNet 1.7.1.
PUBLISHED = {
    "random": ((41.8, 33.4, 25.4), (43.7, 21.0, 41.2, 57.4)),
    "sm07": ((59.8, 53.8, 40.8), (68.7, 33.01, 65.2, 63.1)),
    "jcn-v": ((60.2, 55.5, 45.5), (68.7, 35.46, 65.2, 63.1)),
    "expandl": ((60.6, 55.5, 45.1), (70.0, 35.86, 65.6, 62.8)),
    "semcor": ((62.2, 60.3, 46.8), (68.3, 37.86, 68.6, 68.75)),
    "expandl-semcor": ((62.9, 59.6, 45.7), (69.5, 38.66, 68.2, 69.15)),
}
CONDITIONS = list(PUBLISHED)[1:]
SEEDS = range(10)


def with_semcor() -> lexdb.Database:
    return database("guo-diab", CORPORA / "wordnet_ic.zip", CORPORA / "semcor.zip", on=wordnet())


def score(db: lexdb.Database, name: str) -> dict[str, list[Result]]:
    """The runs of each row: one for a condition, and one per seed for the random baseline."""
    files = [DATA / "eval" / "english" / f"{name}.{suffix}" for suffix in ("data.xml", "gold.key.txt")]
    results = db.evaluate(*files, "indegree", sweep={"condition": CONDITIONS}).results
    runs = {condition: [result] for condition, result in zip(CONDITIONS, results, strict=True)}
    return {"random": db.evaluate(*files, "random", sweep={"seed": SEEDS}).results} | runs


def main() -> None:
    db = with_semcor()
    runs = {name: score(db, name) for name in SETS}
    overall = {row: [mean(run.f1 for run in runs[name][row]) for name in SETS] for row in PUBLISHED}
    by_pos = {
        row: [mean(run.by("pos")[pos].f1 for run in runs["senseval2"][row]) for pos in POS]
        for row in PUBLISHED
    }
    titles = (
        "Table 1: F1 with WordNet 3.0, and in brackets the paper's.",
        "Table 2: F1 on Senseval-2 with WordNet 3.0, and in brackets the paper's with WordNet 1.7.1.",
    )
    for number, (columns, ours) in enumerate([(SETS, overall), (POS, by_pos)]):
        print(titles[number], end="\n\n")
        print_table(
            ["condition", *columns.values()],
            [[row, *map("{:.1f} ({:.1f})".format, ours[row], PUBLISHED[row][number])] for row in PUBLISHED],
        )
    gaps = [abs(a - b) for row in CONDITIONS for a, b in zip(overall[row], PUBLISHED[row][0], strict=True)]
    print(f"Table 1's {len(gaps)} cells are off by {mean(gaps):.2f} on average, and {max(gaps):.1f} at most.")


if __name__ == "__main__":
    main()
