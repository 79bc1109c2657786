"""lexdb's trained encoders, with nothing else loaded but the wordnets.

    python -m benchmarks.encoders [accuracy] [today] [speed] [large_speed] [oewn] [ingest]

The first run builds the databases, which takes minutes. `speed` needs spaCy's en_core_web_sm, and
`large_speed` all-mpnet-base-v2 in the databases' folder, as scripts/export_encoder.py writes it.

today.txt has 150 sentences in today's registers, written by a model. Their content words are model-labelled
as [word|sense keys], with no keys where no sense fits. They were labelled before any output was seen,
and are for reporting only.
"""

import gzip
import re
import sys
from itertools import islice
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import pyarrow.compute as pc

import lexdb
from benchmarks.databases import with_english, with_multilingual
from benchmarks.harness import CORPORA, DATA, LEXDB, WORK, Run, database, measure, print_table, wordnet

HERE = Path(__file__).parent
LABEL = re.compile(r"\[([^|]*)\|([^]]*)]")
ALL, ITALIAN = "english/ALL", "italian/semeval2013-it-test"
EUROPARL_LINES, LARGE_LINES = 6000, 2000


def score(db: lexdb.Database, name: str, **options: object):
    return db.evaluate(DATA / f"eval/{name}.data.xml", DATA / f"eval/{name}.gold.key.txt", **options).results[
        0
    ]


def accuracy() -> None:
    rows = []
    for encoder, db, name in [
        ("english", with_english(), ALL),
        ("english-large", with_english("english-large"), ALL),
        ("multilingual", with_multilingual(), ALL),
        ("multilingual", with_multilingual(), ITALIAN),
    ]:
        gold, raw = score(db, name), score(db, name, raw=True)
        f1 = "{:.1f} ({:.1f} to {:.1f})".format(gold.f1, *gold.interval)
        others = f"{raw.f1:.1f}", f"{gold.f1_where_first_sense_is_wrong:.1f}", f"{gold.calibration_error:.3f}"
        rows.append([f"`{encoder}`", name, f1, *others])
    header = ["encoder", "set", "F1 (95% interval)", "from raw text", "where the first sense is wrong"]
    print_table([*header, "calibration error"], rows)


def labelled_words(db: lexdb.Database) -> list[tuple[list[str], str | None, float]]:
    """For each labelled word of today.txt: its right senses, the one given, and the confidence."""
    lines, found = (HERE / "today.txt").read_text(encoding="utf-8").splitlines(), []
    for line, tokens in zip(
        lines, db.tag_many([LABEL.sub(r"\1", line) for line in lines], "en"), strict=True
    ):
        for label in LABEL.finditer(line):
            start = len(LABEL.sub(r"\1", line[: label.start()]))
            given = next((each for each in tokens if each.start <= start < each.end and each.sense_key), None)
            found.append((label[2].split(), given and given.sense_key, given.confidence if given else 0))
    return found


def today() -> None:
    rows = []
    for name, db in [
        ("none", wordnet()),
        ("`english`", with_english()),
        ("`english-large`", with_english("english-large")),
    ]:
        words = labelled_words(db)
        tagged = [(given in right, confidence) for right, given, confidence in words if given]
        shares = [
            fmean(given is not None for right, given, _ in words if right),
            fmean(hit for hit, _ in tagged),
            fmean(confidence >= 0.9 for _, confidence in tagged),
            fmean(hit for hit, confidence in tagged if confidence >= 0.9),
            fmean(confidence for right, _, confidence in words if right),
            fmean(confidence for right, _, confidence in words if not right),
        ]
        rows.append([name, *(f"{100 * share:.1f}" for share in shares)])
    header = ["encoder", "tagged, of words with a sense", "right, of those tagged", "confidence 0.9 or more"]
    print_table([*header, "right, of those", "mean confidence, a sense fits", "none fits"], rows)


def oewn() -> None:
    newer = database("oewn-english", DATA / "lmf/oewn-2026.xml.xz", encoder="english")
    with_oewn = score(newer, ALL)
    # Instances whose answer OEWN lacks are left out on both sides.
    with newer.snapshot().cursor() as cursor:
        known = {key for (key,) in cursor.execute("SELECT sense_key FROM senses").fetchall()}
    lines = map(str.split, (DATA / f"eval/{ALL}.gold.key.txt").read_text().splitlines())
    ids = [id for id, *keys in lines if known.intersection(keys)]
    results = {"WordNet 3.0": score(with_english(), ALL), "OEWN 2026": with_oewn}
    rows = [[name, f"{result.where(pc.field('id').isin(ids)).f1:.1f}"] for name, result in results.items()]
    print_table(["`english` with", f"F1 on the {len(ids):,} instances of ALL whose answer OEWN has"], rows)


def speed() -> None:
    text = europarl(EUROPARL_LINES)
    tag = tagging(with_english(), text)
    runs = {
        "spaCy's `en_core_web_sm`": measure(sys.executable, HERE / "peers/spacy_small.py", text),
        "`english`, one worker": measure(*tag, "--workers", 1),
        "`english`, all cores": measure(*tag),
    }
    compare(text, runs)


def large_speed() -> None:
    """The peer is the same base model as a user's own. It has a tiny wordnet, which only saves it time."""
    text, exported = europarl(LARGE_LINES), WORK / "all-mpnet-base-v2"
    peer = database("own-mpnet", HERE.parent / "tests/fixtures/tiny-en.xml", encoder=str(exported))
    runs = {"all-mpnet-base-v2, exported": peer, "`english-large`": with_english("english-large")}
    compare(text, {name: measure(*tagging(db, text)) for name, db in runs.items()})


def europarl(lines: int) -> Path:
    text = WORK / "europarl-part.txt"
    with gzip.open(DATA / "text/europarl-en.txt.gz", "rt", encoding="utf-8") as file:
        text.write_text("".join(islice(file, lines)), encoding="utf-8")
    return text


def tagging(db: lexdb.Database, text: Path) -> list[object]:
    with db:
        db.snapshot()  # so that an outdated file is not rebuilt on the clock
    return [*LEXDB, "tag", "--db", db.path, "--format", "jsonl", text]


def compare(text: Path, runs: dict[str, Run]) -> None:
    peer = next(iter(runs.values())).seconds
    rows = [
        [name, f"{run.seconds:.1f}", f"{run.cpu_seconds:.1f}", f"{peer / run.seconds:.2f}"]
        for name, run in runs.items()
    ]
    words = len(text.read_text(encoding="utf-8").split())
    print_table([f"{words:,} tokens of raw Europarl", "seconds", "CPU seconds", "times as fast"], rows)


def ingest() -> None:
    with TemporaryDirectory() as folder:
        command = [*LEXDB, "ingest", "--db", Path(folder, "db")]
        runs = {
            "WordNet": measure(*command, CORPORA / "wordnet.zip"),
            "`--encoder english`": measure(*command, "--encoder", "english"),
        }
    rows = [
        [name, f"{run.seconds:.0f}", f"{run.seconds / runs['WordNet'].seconds:.1f}"]
        for name, run in runs.items()
    ]
    print_table(["ingest", "seconds", "times as long"], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, today, speed, large_speed, oewn, ingest)}
    for name in sys.argv[1:] or parts:
        parts[name]()
