"""Petrolito's methods on Italian and Japanese: python -m benchmarks.petrolito"""

from pathlib import Path
from statistics import mean

import lexdb
from benchmarks.harness import DATA, database, omw, print_table
from lexdb.corpus.gold import read_gold
from lexdb.text.analyser import Analyser
from lexdb.wsd.engine import Engine
from lexdb.wsd.options import Options

SETS = {
    "Italian dev": "italian/semeval2013-it-dev",
    "Italian test": "italian/semeval2013-it-test",
    "Japanese": "japanese/jsemcor",
}
GLOSSES = ("en", "en,it,ja,ro")
SEEDS = range(5)
# Each row's method and settings, and the paper's accuracy on Italian MultiSemCor.
ROWS = [
    ("random", {}, ""),
    ("lesk", {"languages": GLOSSES[0]}, 36.17),
    ("lesk", {"languages": GLOSSES[1]}, ""),
    ("paradigmatic", {}, 34.5),
    ("petrolito", {"languages": GLOSSES[0]}, 38.67),
    ("petrolito", {"languages": GLOSSES[1]}, ""),
    ("lesk", {"weighting": "igf"}, ""),
    ("lesk", {"glosses": "both"}, ""),
    ("predominant", {}, ""),
    ("first-sense", {}, ""),
]


def files(name: str) -> tuple[Path, Path]:
    return DATA / "eval" / f"{name}.data.xml", DATA / "eval" / f"{name}.gold.key.txt"


def with_vectors() -> lexdb.Database:
    """Japanese vectors are trained on the text of the Japanese set, without its keys."""
    db = database("petrolito", DATA / "glosstag", on=omw())
    db.ingest(DATA / "text" / "europarl-it.txt.gz", as_="text", lang="it")
    db.ingest(files(SETS["Japanese"])[0], as_="text", lang="ja")
    return db


def f1(db: lexdb.Database, name: str, method: str, settings: dict[str, str]) -> str:
    """With ties going to the earlier sense, and with ties broken at random."""

    def run(ties: str) -> float:
        seeds = SEEDS if "random" in (ties, method) else [0]
        evaluation = db.evaluate(
            *files(name), method, settings=settings | {"ties": ties}, sweep={"seed": seeds}
        )
        return mean(result.f1 for result in evaluation.results)

    return f"{run('first'):.1f}" + ("" if method in ("random", "first-sense") else f" / {run('random'):.1f}")


def pruning(db: lexdb.Database, name: str, **settings: str) -> str:
    """How many words keep a right sense, and how many senses each keeps. Pruned ones have confidence 0."""
    gold, snapshot = read_gold(*files(name)), db.snapshot()
    tagger = Engine(snapshot, gold.lang, Options("petrolito", tuple(settings.items()), top=1000))
    senses = tagger.senses(Analyser.of(snapshot, gold.lang).complete(gold.tokens))
    ids = gold.tokens["id"].to_pylist()
    kept = [(ids[row["token"]], row["pwn30"]) for row in senses.to_pylist() if row["confidence"]]
    right = {id for id, sense in kept if sense in gold.answers[id]}
    return f"{100 * len(right) / len(gold.answers):.1f} ({len(kept) / len(dict(kept)):.1f})"


def main() -> None:
    db = with_vectors()
    print(
        "F1 with ties to the earlier sense / at random. The paper's corpus is MultiSemCor, none of these.\n"
    )
    rows = [
        [
            " ".join([method, *map("=".join, settings.items())]),
            *(f1(db, name, method, settings) for name in SETS.values()),
            published,
        ]
        for method, settings, published in ROWS
    ]
    print_table(["method", *SETS, "paper"], rows)
    print("Per cent of words that keep a right sense, and in brackets the senses that a word keeps.\n")
    rows = [
        [label, *(pruning(db, name, **settings) for name in SETS.values()), published]
        for label, settings, published in [
            ("none", {"prune": "0"}, ""),
            (f"languages={GLOSSES[0]}", {"languages": GLOSSES[0]}, 65),
            (f"languages={GLOSSES[1]}", {"languages": GLOSSES[1]}, ""),
        ]
    ]
    print_table(["pruning", *SETS, "paper"], rows)


if __name__ == "__main__":
    main()
