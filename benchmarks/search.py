"""Search by meaning: its F1 on ALL, the choice of its threshold on SemCor, its speed, and its growth.

python -m benchmarks.search [accuracy] [threshold] [speed] [growth]
"""

import io
import sys
import time
from pathlib import Path

import pyarrow.csv
from pyarrow import parquet

import lexdb
from benchmarks.harness import (
    CORPORA,
    DATA,
    EVIDENCE,
    LEXDB,
    WORK,
    Run,
    database,
    flags,
    measure,
    print_table,
    wordnet,
)
from benchmarks.tagging import GROWTH, europarl, grown, saved, semcor_xml
from lexdb.api.searching import THRESHOLD
from lexdb.corpus.gold import read_gold, read_keys
from lexdb.store.names import concepts_named

QUERIES = """animal.n.01 person.n.01 food.n.01 vehicle.n.01 body_part.n.01 disease.n.01 organization.n.01
feeling.n.01 device.n.01 structure.n.01 assets.n.01 plant.n.02 time_period.n.01 travel.v.01
communicate.v.02"""
ALL, ANSWERS = DATA / "eval/english/ALL.data.xml", DATA / "eval/english/ALL.gold.key.txt"
NARROW, BROAD = "bird.n.01", "person.n.01"
TAGGED, FOUND = WORK / "europarl.parquet", WORK / "found.jsonl"
# For each query and each token that matches it or should: its score, and whether it should.
Scored = list[tuple[float, bool]]


def scored(
    db: lexdb.Database, corpus: Path, answers: dict[str, list[str]], settings: dict[str, str]
) -> Scored:
    """The corpus is tagged once with all its senses, which gives the scores of a search of its text."""
    db.tag_files(corpus, output=(tagged := WORK / "searched.parquet"), top=1000, settings=settings)
    with db.snapshot().cursor() as cursor:
        concepts = concepts_named(cursor, [key for keys in answers.values() for key in keys])
    rows = []
    for query in QUERIES.split():
        below = db.sql("SELECT concept FROM ancestors WHERE ancestor = ?", [db.synset(query).concept])
        under = {*below["concept"]}
        right = {id for id, keys in answers.items() if any(under & {*concepts.get(key, ())} for key in keys)}
        db.search(query, tagged, threshold=0, output=(found := io.BytesIO()), format="csv")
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
    setups = [(name, wordnet(), settings) for name, settings in EVIDENCE.items()]
    setups.append(("`english`", database("english", on=wordnet(), encoder="english"), {}))
    answers = read_keys(ANSWERS)
    rows = [[name, *f1(scored(db, ALL, answers, settings), THRESHOLD)] for name, db, settings in setups]
    print_table(["ALL, 15 queries", "precision", "recall", "F1"], rows)


def threshold() -> None:
    """With WordNet's own evidence, since the rest was learnt from SemCor."""
    answers = read_gold(CORPORA / "semcor.zip", None).answers
    rows = scored(wordnet(), semcor_xml(), answers, EVIDENCE["WordNet alone"])
    cells = [[each / 100, *f1(rows, each / 100)] for each in range(20, 65, 5)]
    print_table(["threshold, on SemCor", "precision", "recall", "F1"], cells)


def process(*arguments: object, repeat: int = 1) -> Run:
    db = wordnet()
    db.snapshot()  # so that an outdated file is not rebuilt on the clock
    return measure(*LEXDB, *arguments, "--db", db.path, repeat=repeat)


def speed() -> None:
    db, text = wordnet(), saved("europarl-en.txt", europarl("en"))
    works = [
        ("tag", "tag", db.tag_files, [text], TAGGED),
        ("search the text", "search", db.search, [NARROW, text], FOUND),
        ("search saved Parquet", "search", db.search, [NARROW, TAGGED], FOUND),
    ]
    for name, settings in EVIDENCE.items():
        db.tag("The dog barked.", settings=settings)
        seconds = {}
        for work, command, call, arguments, output in works:
            whole = process(command, *arguments, "-o", output, *flags(settings), repeat=2)
            start = time.perf_counter()
            call(*arguments, output=output, workers=1, settings=settings)
            seconds[work] = whole.seconds, time.perf_counter() - start
        rows = [
            [work, *(f"{each:.2f}" for each in ours)]
            + [f"{tagging / each:.1f}" for tagging, each in zip(seconds["tag"], ours, strict=True)]
            for work, ours in seconds.items()
        ]
        header = ["process, s", "warm call on one core, s", "times as fast, process", "times as fast, call"]
        print_table([f"Europarl for {NARROW}, {name}", *header], rows)


def growth() -> None:
    once, ten = (saved(f"europarl-{times}.txt", europarl("en") * times) for times in (1, 10))
    process("tag", once, "-o", TAGGED)
    table, tagged_ten = parquet.read_table(TAGGED), WORK / "europarl-10.parquet"
    parquet.write_table(pyarrow.concat_tables([table] * 10), tagged_ten, row_group_size=len(table) // 8)
    works = [
        (f"text for {NARROW}", NARROW, once, ten),
        (f"text for {BROAD}", BROAD, once, ten),
        (f"saved Parquet for {BROAD}", BROAD, TAGGED, tagged_ten),
    ]
    rows = [
        [work, *grown(*(process("search", query, source, "--format", "jsonl") for source in sources))]
        for work, query, *sources in works
    ]
    for path in (once, ten, tagged_ten):
        path.unlink()
    print_table(["search Europarl", *GROWTH], rows)


if __name__ == "__main__":
    WORK.mkdir(parents=True, exist_ok=True)
    for part in sys.argv[1:] or ("accuracy", "threshold", "speed", "growth"):
        globals()[part]()
