"""`disambiguate_many` on ALL's instances, each with only its sentence's tokens, against `lexdb eval`.

python -m benchmarks.disambiguate [--db FILE]
"""

import argparse
import time
from itertools import groupby
from pathlib import Path

import lexdb
from benchmarks.harness import DATA, print_table, wordnet
from lexdb.corpus.gold import read_gold

XML, KEYS = (DATA / "eval" / "english" / name for name in ("ALL.data.xml", "ALL.gold.key.txt"))


def main(database: lexdb.Database) -> None:
    gold = read_gold(XML, KEYS)
    questions, answers = [], []
    for _, group in groupby(gold.tokens.to_pylist(), lambda token: token["sentence"]):
        sentence = list(group)
        tokens = [token["text"] for token in sentence]
        for index, token in enumerate(sentence):
            if token["target"]:
                questions.append(
                    {"tokens": tokens, "word": index, "lemma": token["lemma"], "pos": token["upos"]}
                )
                answers.append({database.synset(key) for key in gold.answers[token["id"]]})
    start = time.perf_counter()
    ranked = database.disambiguate_many(questions)
    seconds = time.perf_counter() - start
    right = sum(bool(senses) and senses[0] in answer for senses, answer in zip(ranked, answers, strict=True))
    row = [
        len(questions),
        sum(map(bool, ranked)),
        f"{100 * right / len(questions):.1f}",
        f"{database.evaluate(XML, KEYS).f1:.1f}",
    ]
    header = ["instances", "answered", "F1", "F1 of lexdb eval", "words a second"]
    print_table(header, [[*row, f"{len(questions) / seconds:,.0f}"]])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", type=Path, help="default: WordNet alone")
    path = parser.parse_args().db
    main(lexdb.open(path) if path else wordnet())
