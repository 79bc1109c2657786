"""lexdb validate"""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

import lexdb
from lexdb.cli.ingest import As, Columns
from lexdb.cli.options import Db, Encoding, Lang

if TYPE_CHECKING:
    from lexdb.explore.table import Table

_SHOWN_PER_CODE = 10


def command(
    source: Annotated[str, typer.Argument(help="A file, folder or archive, or a loaded wordnet.")],
    db: Db = None,
    lang: Lang = None,
    as_: As = None,
    encoding: Encoding = None,
    columns: Columns = None,
    format: Annotated[
        str, typer.Option(help="text, or every finding as json, csv, table and so on.")
    ] = "text",
) -> None:
    """Check a wordnet without loading it. Exit 1 if it has errors, and 0 if only warnings."""
    findings = lexdb.open(db).validate(source, lang, as_, encoding, columns)
    if format == "text":
        _print_findings(findings)
    else:
        findings.write(sys.stdout.buffer, format)
    raise typer.Exit(int("error" in findings["severity"]))


def _print_findings(findings: "Table") -> None:
    """As compilers do, so that an editor can jump to each."""
    from lexdb.corpus.readable import printable

    codes: Counter[tuple[str, str]] = Counter()
    for row in findings:
        codes[row["severity"], row["code"]] += 1
        if codes[row["severity"], row["code"]] <= _SHOWN_PER_CODE:
            place = ":".join(str(part) for part in (row["file"], row["line"]) if part)
            print(printable(f"{place}: {row['severity']} {row['code']}: {row['message']}"))
    for (severity, code), count in sorted(codes.items()):
        if count > _SHOWN_PER_CODE:
            print(
                f"... and {count - _SHOWN_PER_CODE:,} more of the {severity} {code}. --format csv lists them."
            )
    totals = Counter(severity for severity, _ in codes.elements())
    print(", ".join(f"{totals[kind]:,} {kind}{'s' * (totals[kind] != 1)}" for kind in ("error", "warning")))
