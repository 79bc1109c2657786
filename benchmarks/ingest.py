"""Ingest against `wn.add`, and a small wordnet added to a large database."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import DATA, LEXDB, Run, measure, omw, print_table
from lexdb.files import open_bytes

WN_ADD = "import sys, wn; wn.config.data_directory = sys.argv[1]; wn.add(sys.argv[2], progress_handler=None)"
# The command, stopped early. The file is written as usual, without what the skipped steps would add.
UP_TO = """import lexdb.cli.main, lexdb.ingest.updating as steps, lexdb.api.sources as api
steps.update_evidence = lambda *_: None
api.Sources.sources = lambda _: []
{more}
lexdb.cli.main.main()"""
NO_ALIGNMENT = "steps.update_views = steps.check_new_sources = steps.finish = lambda *_, **__: None"


def row(name: str, run: Run, peer: Run) -> list[object]:
    ratio = f"{peer.seconds / run.seconds:.1f}"
    return [name, f"{run.seconds:.1f}", f"{run.cpu_seconds:.1f}", f"{run.peak_mb:.0f}", ratio]


def english(folder: Path) -> None:
    xml = folder / "omw-en.xml"
    with open_bytes(DATA / "lmf/omw-en.xml.xz") as packed, xml.open("wb") as plain:
        shutil.copyfileobj(packed, plain)
    peer = measure(sys.executable, "-c", WN_ADD, folder / "wn", xml)
    rows = [row("`wn.add`", peer, peer)]
    stages = [
        ("lexdb: loaded into the stored tables", [sys.executable, "-c", UP_TO.format(more=NO_ALIGNMENT)]),
        ("lexdb: and aligned and checked, ready for SQL", [sys.executable, "-c", UP_TO.format(more="")]),
        ("lexdb: ready to tag", LEXDB),
    ]
    for number, (name, command) in enumerate(stages):
        rows.append(row(name, measure(*command, "ingest", xml, "--db", folder / f"{number}"), peer))
    print_table(["omw-en.xml, whole process", "seconds", "CPU seconds", "peak MB", "times as fast"], rows)


def small_into_large(folder: Path) -> None:
    large = shutil.copy(omw().snapshot().path, folder / "large")
    rows = []
    for name, path in [("an empty database", folder / "empty"), ("WordNet and all of OMW", large)]:
        run = measure(*LEXDB, "ingest", DATA / "lmf/kurdnet.xml", "--db", path)
        rows.append([name, f"{run.seconds:.1f}", f"{run.cpu_seconds:.1f}", f"{run.peak_mb:.0f}"])
    print_table(["kurdnet.xml added to", "seconds", "CPU seconds", "peak MB"], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        english(Path(scratch))
        small_into_large(Path(scratch))
