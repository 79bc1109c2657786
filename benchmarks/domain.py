"""What domain text gains on gadget reviews.

review_labels.tsv holds model-labelled senses for one ambiguous word, drawn at random, of each of 309 reviews.
They were labelled before any tagger's output was seen. The 109 `dev` words set the strength of the evidence,
and the 200 `test` words are for reporting. The labelled reviews are left out of the domain text.
"""

import csv
import gzip
from pathlib import Path

import lexdb
from benchmarks.harness import DATA, WORK, database, print_table, wordnet


def labels() -> list[dict[str, str]]:
    with (Path(__file__).parent / "review_labels.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def reviews() -> dict[str, str]:
    with gzip.open(DATA / "text/reviews.csv.gz", "rt", encoding="utf-8") as file:
        return {row["id"]: row["text"] for row in csv.DictReader(file)}


def adapted(base: lexdb.Database) -> lexdb.Database:
    labelled = {label["review"] for label in labels()}
    others = WORK / "other-reviews.csv"
    with others.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [("id", "text"), *(row for row in reviews().items() if row[0] not in labelled)]
        )
    return database(f"{base.path.stem}-reviews", others, on=base, as_="text", lang="en")


def accuracy(db: lexdb.Database, part: str, method: str = "fusion", **settings: object) -> float:
    chosen, texts = [label for label in labels() if label["set"] == part], reviews()
    tagged = db.tag_many([texts[label["review"]] for label in chosen], "en", method, settings=settings)
    right = sum(
        any(
            token.start == int(label["start"]) and token.sense_key in label["senses"].split()
            for token in tokens
        )
        for label, tokens in zip(chosen, tagged, strict=True)
    )
    return round(100 * right / len(chosen), 1)


if __name__ == "__main__":
    runs = {
        "`first-sense`": (wordnet(), "first-sense"),
        "`fusion`, WordNet alone": (wordnet(), "fusion"),
        "`fusion`, and the other reviews": (adapted(wordnet()), "fusion"),
    }
    rows = [
        [name, accuracy(db, "test", method), accuracy(db, "dev", method)]
        for name, (db, method) in runs.items()
    ]
    print_table(["per cent right", "200 test words", "109 development words"], rows)
