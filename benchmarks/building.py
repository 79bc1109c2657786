"""A builder's commands on Open English WordNet, against wn's. Name some of: validate export diff edit."""

import random
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import DATA, LEXDB, WORK, Run, database, measure, omw, print_table, wordnet
from benchmarks.ingest import WN_ADD
from lexdb.files import open_bytes
from lexdb.store.pwn30 import pwn30_names

OEWN = DATA / "lmf/oewn-2026.xml.xz"
WN_VALIDATE = """import sys, wn.lmf, wn.validate
for lexicon in wn.lmf.load(sys.argv[1], progress_handler=None)["lexicons"]:
    wn.validate.validate(lexicon, progress_handler=None)"""
WN_EXPORT = "import sys, wn; wn.config.data_directory = sys.argv[1]; wn.export(wn.lexicons(), sys.argv[2])"
# Each kind of fact, stated without the SQL of lexdb diff.
FACTS = {
    "concept": "concept FROM synsets",
    "word": "concept, lemma FROM senses",
    "gloss": "concept, text FROM glosses",
    "example": "concept, text FROM examples",
    "relation": "source, type, target FROM relations",
    "sense relation": "source, source_lemma, type, target, target_lemma FROM sense_relations",
}
HEADER = ["seconds", "CPU seconds", "peak MB"]


def cells(run: Run) -> list[str]:
    return [f"{run.seconds:.1f}", f"{run.cpu_seconds:.1f}", f"{run.peak_mb:.0f}"]


def compare(title: str, peer_name: str, peer: Run, ours: dict[str, Run]) -> None:
    rows = [[name, *cells(run), f"{peer.seconds / run.seconds:.1f}"] for name, run in ours.items()]
    print_table([title, *HEADER, "times as fast"], [[peer_name, *cells(peer), "1.0"], *rows])


def unpacked(folder: Path) -> Path:
    with open_bytes(OEWN) as packed, (folder / "oewn.xml").open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    return folder / "oewn.xml"


def both_english() -> Path:
    return database("both-english", OEWN, on=wordnet()).snapshot().path


def validate(folder: Path) -> None:
    xml = unpacked(folder)
    peer = measure(sys.executable, "-c", WN_VALIDATE, xml, repeat=2)
    databases = {"with no database": folder / "none", "against WordNet 3.0 too": wordnet().snapshot().path}
    ours = {
        f"`lexdb validate`, {name}": measure(*LEXDB, "validate", xml, "--db", path, repeat=2)
        for name, path in databases.items()
    }
    compare("checking the file, whole process", "`wn.lmf.load` and `wn.validate`", peer, ours)


def export(folder: Path) -> None:
    if not (WORK / "wn-oewn").exists():
        measure(sys.executable, "-c", WN_ADD, folder / "wn", unpacked(folder))
        shutil.copytree(folder / "wn", WORK / "wn-oewn")
    peer = measure(sys.executable, "-c", WN_EXPORT, WORK / "wn-oewn", folder / "wn.xml")
    ours = measure(*LEXDB, "export", "oewn", "-o", folder / "lexdb.xml", "--db", both_english())
    compare("writing WN-LMF, whole process", "`wn.export`", peer, {"`lexdb export`": ours})


def diff(folder: Path) -> None:
    path = both_english()
    run = measure(*LEXDB, "diff", "wordnet", "oewn", "--rows", "--format", "csv", "--db", path)
    db, wrong = database("both-english"), 0
    summary = db.diff("wordnet", "oewn").summary
    for row in summary:
        old, new = (f"SELECT {FACTS[row['kind']]} WHERE lexicon = '{name}'" for name in ("wordnet", "oewn"))
        paired = row["changed"] if row["kind"] == "gloss" else 0
        for change, query in (("added", f"{new} EXCEPT {old}"), ("removed", f"{old} EXCEPT {new}")):
            wrong += db.sql(f"SELECT count(*) AS n FROM ({query})")["n"] != [row[change] + paired]
    print_table(summary.columns, [list(row.values()) for row in summary])
    print_table(
        ["WordNet 3.0 and OEWN", *HEADER, "counts that plain SQL gives otherwise"],
        [["`lexdb diff --rows`", *cells(run), wrong]],
    )


def edit(folder: Path) -> None:
    offsets = random.Random(0).sample(pwn30_names()[-80_000:], 500)
    rows = [f"{offset},vorto{n},difino {n}," for n, offset in enumerate(offsets[:400])]
    rows += [f"nova-{n},novaĵo{n},nova difino {n},{offset}" for n, offset in enumerate(offsets[400:])]
    table, large = folder / "mia.csv", shutil.copy(omw().snapshot().path, folder / "large")

    def ingest(path: Path, edition: int) -> Run:
        lines = ["synset,lemma,definition,hypernym", f"{offsets[0]},ŝanĝo{edition},,", *rows[1:]]
        table.write_text("\n".join(lines), encoding="utf-8")
        return measure(*LEXDB, "ingest", table, "--lang", "eo", "--db", path)

    ingest(large, 0)
    empty = min((ingest(folder / f"empty{n}", 0) for n in range(3)), key=lambda run: run.seconds)
    again = min((ingest(large, n) for n in range(1, 4)), key=lambda run: run.seconds)
    ratio = f"{again.seconds / empty.seconds:.1f}"
    print_table(
        ["a table of 500 rows, whole process", *HEADER, "times as long"],
        [
            ["into an empty file", *cells(empty), "1.0"],
            ["again with one row changed, beside WordNet and all of OMW", *cells(again), ratio],
        ],
    )


if __name__ == "__main__":
    for part in (validate, export, diff, edit):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as scratch:
                part(Path(scratch))
