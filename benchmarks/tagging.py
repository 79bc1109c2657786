"""`lexdb tag` against NLTK's Lesk, each as a whole process; and how time and memory grow with the input.

python -m benchmarks.tagging [speed] [growth] [limits] [--db FULLY_LOADED.duckdb]
"""

import argparse
import gzip
import json
import math
import pickle
import sys
import time
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import lexdb
from benchmarks.harness import (
    CORPORA,
    DATA,
    EVIDENCE,
    LEXDB,
    WORK,
    Run,
    flags,
    measure,
    omw,
    print_table,
    wordnet,
)
from lexdb.batch.cutting import Cutter
from lexdb.batch.job import Job
from lexdb.batch.pool import available_cores
from lexdb.corpus.gold import read_gold
from lexdb.corpus.inputs import Input, ReadOptions
from lexdb.corpus.layout import Layout
from lexdb.tagging.pipeline import Pipeline
from lexdb.wsd.options import Options

PEERS = Path(__file__).parent / "peers"
GROWTH = ["once, s", "ten times, s", "growth", "once, MB a process", "ten times, MB", "growth"]
SENTENCE = "He sat on the bank of the river and watched the boats go by."


def saved(name: str, content: str) -> Path:
    path = WORK / name
    path.write_text(content, encoding="utf-8")
    return path


def europarl(lang: str) -> str:
    return gzip.decompress((DATA / "text" / f"europarl-{lang}.txt.gz").read_bytes()).decode()


def semcor_xml() -> Path:
    if (WORK / "semcor.xml").exists():
        return WORK / "semcor.xml"
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<corpus lang="en" source="semcor">']
    tokens = read_gold(CORPORA / "semcor.zip", None).tokens.to_pylist()
    for doc, in_doc in groupby(tokens, lambda token: token["doc"]):
        lines.append(f'<text id="{doc}">')
        for number, (_, words) in enumerate(groupby(in_doc, lambda token: token["sentence"])):
            lines += [f'<sentence id="{doc}.s{number:03}">', *map(element, words), "</sentence>"]
        lines.append("</text>")
    return saved("semcor.xml", "\n".join([*lines, "</corpus>\n"]))


def element(token: dict) -> str:
    lemma = token["lemma"] or token["text"].lower().replace(" ", "_")
    rest = f'lemma={quoteattr(lemma)} pos="{token["upos"]}">{escape(token["text"])}'
    return f'<instance id="{token["id"]}" {rest}</instance>' if token["target"] else f"<wf {rest}</wf>"


def tag(database: Path, *arguments: object, repeat: int = 1) -> Run:
    with lexdb.open(database) as opened:
        opened.snapshot()  # so that an outdated file is not rebuilt on the clock
    return measure(*LEXDB, "tag", "--db", database, *arguments, repeat=repeat)


def speed(loaded: Path | None) -> None:
    english = saved("europarl-en.txt", europarl("en"))
    works = [
        ("SemCor, analysed, to key", semcor_xml(), "key", "nltk_lesk_analysed.py"),
        ("Europarl, raw text to jsonl", english, "jsonl", "nltk_lesk_raw.py"),
        ("one sentence, cold", saved("sentence.txt", SENTENCE), "jsonl", "nltk_lesk_raw.py"),
    ]
    setups = [(name, wordnet().path, flags(settings)) for name, settings in EVIDENCE.items()]
    setups += [("fully loaded", loaded, [])] if loaded else []
    rows, rates = [], []
    for work, path, format, script in works:
        peer = measure(sys.executable, PEERS / script, path).seconds
        for name, database, settings in setups:
            arguments = database, path, "--format", format, *settings
            ours, one = tag(*arguments, repeat=2).seconds, tag(*arguments, "--workers", 1).seconds
            times = (f"{seconds:.2f}" for seconds in (peer, ours, one))
            rows.append([work, name, *times, f"{peer / ours:.1f}", f"{peer / one:.1f}"])
            if path == english:
                rates.append((f"English, {name}", path, one))
    times = "NLTK, s", f"{available_cores()} cores, s", "1 core, s"
    print_table(["work", "evidence", *times, "times as fast", "per core"], rows)

    italian = saved("europarl-it.txt", europarl("it"))
    rates.append(
        ("Italian, all of OMW", italian, tag(omw().path, italian, "--lang", "it", "--workers", 1).seconds)
    )
    header = ["raw text to jsonl", "words a second per core", "core-hours for 10 billion words"]
    print_table(
        [*header, "hours on 16 cores", "16-core machines to finish in an hour"],
        [estimate(*rate) for rate in rates],
    )


def limits() -> None:
    """What would hold back a run over ten billion words."""
    database, text = wordnet(), europarl("en")
    path, scale = saved("europarl-en.txt", text), 1e10 / len(text.split())
    rows: list[list[object]] = []
    for name in ("out.jsonl", "out.jsonl.zst", "out.parquet"):
        tag(database.path, path, "-o", WORK / name)
        rows.append([f"size of {name}, GB", f"{(WORK / name).stat().st_size * scale / 1e9:,.0f}"])
        (WORK / name).unlink()
    snapshot, job = lexdb.open(database.path, threads=1).snapshot(), Job(Options(), Layout())
    pipeline = Pipeline(snapshot, job.options, "en")
    pipeline.analyser("en").analyse([SENTENCE])
    for name, source in [("one long document", path), ("rows of CSV", DATA / "text" / "reviews.csv.gz")]:
        start = time.process_time()
        tasks = list(Cutter(pipeline, ReadOptions()).tasks([Input(name, source)]))
        pickle.dumps(tasks)
        cut = time.process_time()
        # Each result is copied twice on its way to the output.
        results = [job.run(snapshot, task) for task in tasks]
        ran = time.process_time()
        pickle.loads(pickle.dumps(results))
        feeding = cut - start + time.process_time() - ran
        rows.append([f"workers that one process can feed: {name}", f"{(ran - cut) / feeding:.0f}"])
    print_table(["ten billion words", "figure"], rows)


def estimate(name: str, path: Path, seconds: float) -> list[object]:
    rate = len(path.read_text(encoding="utf-8").split()) / seconds
    hours = 1e10 / rate / 3600
    return [name, f"{rate:,.0f}", f"{hours:,.0f}", f"{hours / 16:.1f}", math.ceil(hours / 16)]


def growth() -> None:
    text = europarl("en")
    documents = "".join(json.dumps({"text": line}) + "\n" for line in text.splitlines())
    rows = []
    for work, name, content in [
        ("many short documents", "short.jsonl", documents),
        ("one long document", "long.txt", text),
    ]:
        once, ten = (tag(wordnet().path, saved(name, content * times)) for times in (1, 10))
        (WORK / name).unlink()
        rows.append([work, *grown(once, ten)])
    print_table(["input", *GROWTH], rows)


def grown(once: Run, ten: Run) -> list[str]:
    """The cells of `GROWTH`."""
    times = [f"{once.seconds:.1f}", f"{ten.seconds:.1f}", f"{ten.seconds / once.seconds:.1f}"]
    return [*times, f"{once.peak_mb:.0f}", f"{ten.peak_mb:.0f}", f"{ten.peak_mb / once.peak_mb:.2f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["speed", "growth", "limits"], help="default: all three")
    parser.add_argument("--db", type=Path, help="a database with all the evidence, to measure as well")
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    for part in arguments.parts:
        {"speed": lambda: speed(arguments.db), "growth": growth, "limits": limits}[part]()
