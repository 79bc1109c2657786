"""Search by meaning: its F1 on ALL, the choice of its threshold on SemCor, and its speed against tagging.

python -m benchmarks.search [accuracy] [threshold] [speed]
"""

import gzip
import io
import sys
import time
from pathlib import Path

import pyarrow.csv

import lexdb
from benchmarks.harness import CORPORA, DATA, LEXDB, WORK, database, measure, print_table, wordnet
from benchmarks.tagging import semcor_xml
from lexdb.api.searching import THRESHOLD
from lexdb.corpus.gold import read_gold, read_keys
from lexdb.store.names import concepts_named

QUERIES = """animal.n.01 person.n.01 food.n.01 vehicle.n.01 body_part.n.01 disease.n.01 organization.n.01
feeling.n.01 device.n.01 structure.n.01 assets.n.01 plant.n.02 time_period.n.01 travel.v.01
communicate.v.02"""
ALL, ANSWERS = DATA / "eval/english/ALL.data.xml", DATA / "eval/english/ALL.gold.key.txt"
NARROW = "bird.n.01"
# For each query and each token that matches it or should: its score, and whether it should.
Scored = list[tuple[float, bool]]


def scored(db: lexdb.Database, corpus: Path, answers: dict[str, list[str]]) -> Scored:
    """The corpus is tagged once with all its senses, which gives the scores of a search of its text."""
    db.tag_files(corpus, output=(saved := WORK / "searched.parquet"), top=1000)
    with db.snapshot().cursor() as cursor:
        concepts = concepts_named(cursor, [key for keys in answers.values() for key in keys])
    rows = []
    for query in QUERIES.split():
        below = db.sql("SELECT concept FROM ancestors WHERE ancestor = ?", [db.synset(query).concept])
        under = {*below["concept"]}
        right = {id for id, keys in answers.items() if any(under & {*concepts.get(key, ())} for key in keys)}
        db.search(query, saved, threshold=0, output=(found := io.BytesIO()), format="csv")
        table = pyarrow.csv.read_csv(io.BytesIO(found.getvalue()))
        scores = dict(zip(table["id"].to_pylist(), table["match"].to_pylist(), strict=True))
        rows += [(scores.get(id, 0), id in right) for id in right.union(scores)]
    return rows


def f1(rows: Scored, threshold: float) -> list[str]:
    found = [is_right for score, is_right in rows if score >= threshold]
    precision, recall = sum(found) / len(found), sum(found) / sum(is_right for _, is_right in rows)
    return [
        f"{100 * each:.1f}" for each in (precision, recall, 2 * precision * recall / (precision + recall))
    ]


def accuracy() -> None:
    answers, rows = read_keys(ANSWERS), []
    english = database("english", on=wordnet(), encoder="english")
    for name, db, target in (("WordNet", wordnet(), 89), ("WordNet and `english`", english, 92.5)):
        rows.append([name, *f1(scored(db, ALL, answers), THRESHOLD), target])
    print_table(["ALL, 15 queries", "precision", "recall", "F1", "target"], rows)


def threshold() -> None:
    rows = scored(wordnet(), semcor_xml(), read_gold(CORPORA / "semcor.zip", None).answers)
    cells = [[each / 100, *f1(rows, each / 100)] for each in range(20, 65, 5)]
    print_table(["threshold, on SemCor", "precision", "recall", "F1"], cells)


def speed() -> None:
    db, text, saved = wordnet(), WORK / "europarl.txt", WORK / "europarl.parquet"
    text.write_bytes(gzip.decompress((DATA / "text/europarl-en.txt.gz").read_bytes()))
    db.snapshot()

    def seconds(command: str, *arguments: object) -> list[float]:
        """As a process, and as a call on a database that has been used."""
        whole = measure(
            *LEXDB, command, *arguments, "--db", db.path, "-o", saved if command == "tag" else found
        )
        call = db.tag_files if command == "tag" else db.search
        start = time.perf_counter()
        call(*arguments, output=saved if command == "tag" else found, workers=1)
        return [whole.seconds, time.perf_counter() - start]

    found = WORK / "found.jsonl"
    db.tag("The dog barked.")
    tagging = seconds("tag", text)
    rows = [["tag", *(f"{each:.2f}" for each in tagging), "", "", ""]]
    for name, source, target in (("search the text", text, 3), ("search saved Parquet", saved, 20)):
        ours = seconds("search", NARROW, source)
        ratios = (f"{theirs / our:.1f}" for theirs, our in zip(tagging, ours, strict=True))
        rows.append([name, *(f"{each:.2f}" for each in ours), *ratios, target])
    header = ["process, s", "call on one core, s", "times as fast, process", "times as fast, call", "target"]
    print_table([f"Europarl, for {NARROW}", *header], rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("accuracy", "threshold", "speed"):
        globals()[part]()
