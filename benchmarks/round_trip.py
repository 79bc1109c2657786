"""Ingest, validate and export every published wordnet, and compare with wn, the DTDs and the file itself.

The large ones run only by name: oewn-2026.xml.xz, omw-en.xml.xz.
"""

import re
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

import wn.lmf
import wn.validate

from benchmarks.harness import DATA, print_table
from lexdb.export.exporting import export
from lexdb.files import open_bytes
from lexdb.ingest.loading import Loader
from lexdb.ingest.source import Request
from lexdb.ingest.updating import update_views
from lexdb.ingest.validating import findings
from lexdb.store.catalogue import list_sources
from lexdb.store.migrating import migrate
from lexdb.store.snapshot import attach

EXAMPLES = DATA / "lmf/format-examples"
SMALL = [*sorted(EXAMPLES.glob("*.xml")), DATA / "lmf/kurdnet.xml", DATA / "lmf/ukrajinet.xml.xz"]
SMALL += [DATA.parent / "cases" / name for name in ("faulty.xml", "extension.xml", "dc-subject.xml")]
MEDIUM = [DATA / "lmf" / name for name in ("omw-it.xml.xz", "SLI_Galnet_LMF_3.0.29.tar.gz")]
# The codes under which lexdb reports each of wn's.
CODES = {
    "E101": "duplicate-id duplicate", "W201": "empty-entry", "W202": "duplicate",
    "W203": "duplicate sense-pos", "W501": "hypernym-pos", "W502": "self-link",
    "E204": "dangling-reference foreign-reference", "W301": "empty-synset", "W302": "shared-ili",
    "W303": "missing-ili-definition", "W304": "needless-ili-definition", "W305": "blank", "W306": "blank",
    "W307": "shared-definition duplicate blank", "E401": "dangling-reference foreign-reference",
    "W402": "unknown-relation relation-target", "W403": "duplicate",
    "W404": "missing-reverse foreign-reference",
}  # fmt: skip


def loaded(*sources, **options):
    """A database in memory, without the tagger's tables."""
    connection = attach(Path(":memory:"), "READ_WRITE")
    migrate(connection)
    with tempfile.TemporaryDirectory() as scratch:
        Loader(connection, Request(named=tuple(map(str, sources)), **options), Path(scratch), len).load()
    update_views(connection)
    return connection


def read_with_wn(path: Path, folder: Path) -> dict:
    """The lexicons of a file, with its header as wn wants it."""
    if path.name.endswith(".tar.gz"):
        with tarfile.open(path) as archive:
            text = next(
                archive.extractfile(name).read() for name in archive.getnames() if name.endswith(".xml")
            )
    else:
        with open_bytes(path) as stream:
            text = stream.read()
    version = re.search(rb"WN-LMF-(1\.\d)\.dtd", text)[1].decode()
    header = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<!DOCTYPE LexicalResource SYSTEM "{wn.lmf._SCHEMAS[version]}">\n'
        f'<LexicalResource xmlns:dc="{wn.lmf._DC_URIS[version]}">'
    )
    (folder / "mended.xml").write_bytes(
        header.encode() + text[re.search(rb"<LexicalResource.*?>", text).end() :]
    )
    lexicons = wn.lmf.load(folder / "mended.xml", progress_handler=None)["lexicons"]
    return {lexicon["id"]: lexicon | {"version of WN-LMF": version} for lexicon in lexicons}


def dtd_errors(path: Path, dtds: Path = EXAMPLES) -> list[str]:
    with path.open(encoding="utf-8") as file:
        dtd = dtds / re.search(r"WN-LMF-1\.\d\.dtd", file.read(300))[0]
    result = subprocess.run(
        ["xmllint", "--nonet", "--noout", "--dtdvalid", dtd, path], capture_output=True, text=True
    )
    return result.stderr.splitlines() if result.returncode else []


def missed_findings(lexicon: dict, ours: list[dict]) -> tuple[int, list[tuple[str, str]]]:
    """How many findings wn.validate has, and those that ours do not name."""
    report = {} if lexicon.get("extends") else wn.validate.validate(lexicon, progress_handler=None)
    named = {
        (row["code"], name) for row in ours for name in [row["id"], *re.split(r"[,:]? ", row["message"])]
    }
    named |= {("duplicate", row["message"].partition(" the word ")[2].partition(", as ")[0]) for row in ours}
    theirs = [(code, id) for code, check in report.items() for id in check["items"]]
    return len(theirs), [
        (code, id) for code, id in theirs if named.isdisjoint((c, id) for c in CODES[code].split())
    ]


def check_lmf(path: Path, folder: Path) -> list[object]:
    """Its lexicons, wn's findings, those missed, the exports that differ, and their errors by the DTD."""
    connection, originals, totals = loaded(path), read_with_wn(path, folder), Counter()
    for id, original in originals.items():
        found, missed = missed_findings(original, findings(connection, [id]).to_pylist())
        export(connection, id, folder / "out.xml", {}, len)
        differs = read_with_wn(folder / "out.xml", folder)[id] != original
        totals.update(
            found=found, missed=len(missed), differ=int(differs), invalid=len(dtd_errors(folder / "out.xml"))
        )
    return [len(originals), *(totals[name] for name in ("found", "missed", "differ", "invalid"))]


def plain_rows(path: Path) -> list[tuple[str, ...]]:
    """A tab file's rows, as synset, kind and the cells that are filled. A text's number is not one."""
    rows = []
    for line in path.read_text("utf-8").splitlines():
        synset, kind, *cells = (cell.strip() for cell in line.split("\t"))
        if ":" not in kind and not synset.startswith("#"):
            forms = [form.strip() for cell in cells for form in cell.split(",") if form.strip()]
            rows += [(synset, "lemma", kind), *((synset, "lemma:form", form) for form in forms)]
        elif not synset.startswith("#"):
            kind = kind.partition(":")[2]
            rows.append((synset, kind.split()[0], *filter(None, cells[kind in ("def", "exe") :])))
    return rows


def check_tab(path: Path, folder: Path) -> list[object]:
    """Its rows, how many are neither loaded nor reported, and how many do not come back."""
    connection, rows = loaded(path), plain_rows(path)
    [source] = list_sources(connection)
    stated = sum(kind in ("lemma", "def", "exe") for _, kind, *_ in rows)
    reported = sum(
        source.problems.get(code, 0) for code in ("duplicate", "blank", "unknown-offset", "other-language")
    )
    counted = sum(source.counts.get(name, 0) for name in ("senses", "glosses", "examples"))
    export(connection, source.source, folder / "out.tab", {}, len)
    back = Counter(plain_rows(folder / "out.tab"))
    lost = (Counter(rows) - back).total() + (back - Counter(rows)).total()
    return [len(rows), reported, stated - counted - reported, lost]


def check_visdic(path: Path, folder: Path) -> list[object]:
    """As for a tab file, by its elements. Its export is checked against the DTD."""
    connection = loaded(path, DATA / "cili/ili-map-pwn20.tab.gz")
    source = next(source for source in list_sources(connection) if source.kind == "wordnet")
    with open_bytes(path) as stream:
        stated = len(re.findall(rb"<(?:SYNSET|LITERAL|DEF|USAGE|ILR)>", stream.read()))
    reported = source.problems["dangling-reference"]
    export(connection, source.source, folder / "out.xml", {}, len)
    counted = sum(source.counts.values()) - source.counts["aligned"]
    return [stated, reported, stated - counted - reported, len(dtd_errors(folder / "out.xml"))]


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        files = [DATA / "lmf" / name for name in names] or SMALL + MEDIUM
        lmf = [[path.name, *check_lmf(path, Path(scratch))] for path in files]
        print_table(
            ["WN-LMF", "lexicons", "findings of wn", "missed", "exports that differ", "DTD errors"], lmf
        )
        tabs = [*sorted((DATA / "tables").iterdir()), DATA / "lmf/wn-data-ckb.tab"]
        checks = [*((check_tab, path) for path in tabs), (check_visdic, DATA / "visdic/balkanet-tr.xml.xz")]
        others = [[path.name, *check(path, Path(scratch))] for check, path in checks if not names]
        print_table(["other formats", "rows", "reported", "unaccounted for", "wrong in the export"], others)
    # faulty.xml repeats an id and misspells a relation, so a valid export must differ.
    wrong = [row for row in lmf if row[3] or row[5] or (row[4] and row[0] != "faulty.xml")]
    sys.exit(bool(wrong) or any(any(row[3:]) for row in others))


if __name__ == "__main__":
    main(sys.argv[1:])
