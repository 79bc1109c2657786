"""What 100 and 500 corrections gain on other text, when the least confident words are chosen or random ones.

python -m benchmarks.corrections [--db FILE]

The text is ALL, which is no part of SemCor. Every other block of 32 sentences is corrected from the gold,
through a review sheet, and the blocks between are scored: other text of the same documents.
"""

import argparse
import csv
import random
import shutil
from itertools import groupby
from pathlib import Path

import pyarrow.compute as pc

import lexdb
from benchmarks.harness import DATA, WORK, print_table, wordnet
from lexdb.corpus.gold import read_gold

XML, KEYS = (DATA / "eval" / "english" / name for name in ("ALL.data.xml", "ALL.gold.key.txt"))


def main(original: lexdb.Database) -> None:
    gold, sheet = read_gold(XML, KEYS), WORK / "corrections.csv"
    instances = [token for token in gold.tokens.to_pylist() if token["target"]]
    scored = [token["id"] for token in instances if token["block"] % 2]
    before = original.evaluate(XML, KEYS).results[0]
    answered = before.where(pc.field("answered") & ~pc.field("id").isin(scored))
    candidates = answered.instances.sort_by("confidence")["id"].to_pylist()
    before = before.where(pc.field("id").isin(scored))
    rows = []
    for name, order in [
        ("least confident", candidates),
        ("random", random.Random(1).sample(candidates, 500)),
    ]:
        for count in (100, 500):
            write_sheet(sheet, gold, set(order[:count]))
            with lexdb.open(shutil.copyfile(original.path, WORK / "corrected.duckdb")) as database:
                database.ingest(sheet)
                everything = database.evaluate(XML, KEYS, allow_seen=True).results[0]
            held = everything.where(pc.field("id").isin(order[:count])).recall
            after = everything.where(pc.field("id").isin(scored))
            figures = [f"{before.f1:.1f}", f"{after.f1:.1f}", f"{after.f1 - before.f1:+.1f}"]
            rows.append([count, name, f"{held:.1f}", *figures, f"{after.p_value(before):.3f}"])
    print_table(["corrections", "chosen", "held, %", "F1 before", "F1 after", "gain", "p"], rows)


def write_sheet(path: Path, gold, chosen: set[str]) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        sheet = csv.writer(file)
        sheet.writerow(
            ["word", "sentence", "correction", "rivals", "lemma", "upos", "doc", "number", "offset"]
        )
        for number, words in groupby(gold.tokens.to_pylist(), lambda token: token["sentence"]):
            words = list(words)
            text, offset = " ".join(word["text"] for word in words), 0
            for word in words:
                if word["id"] in chosen:
                    place = [word["lemma"], word["upos"], word["doc"], number, offset]
                    sheet.writerow([word["text"], text, gold.answers[word["id"]][0], "", *place])
                offset += len(word["text"]) + 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", type=Path, help="default: WordNet alone")
    path = parser.parse_args().db
    WORK.mkdir(parents=True, exist_ok=True)
    main(lexdb.open(path) if path else wordnet())
