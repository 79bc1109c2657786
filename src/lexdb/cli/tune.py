"""lexdb tune"""

import sys
from pathlib import Path
from typing import Annotated

import typer

import lexdb
from lexdb.cli.options import Db, Encoding, Lang, Reviewed


def command(
    data: Annotated[Path, typer.Argument(help="Raganato XML, SemCor or a corrected file.")],
    keys: Annotated[Path | None, typer.Argument(help="The XML's gold key file.")] = None,
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")] = Path("weights.json"),
    lang: Lang = None,
    encoding: Encoding = None,
    reviewed: Reviewed = False,
    db: Db = None,
) -> None:
    """Fit fusion's weights to sense-tagged text, and write a file for --weights."""
    tuned = lexdb.open(db).tune(
        data,
        keys,
        output,
        lang=lang,
        encoding=encoding,
        reviewed=reviewed,
        report=lambda step: print(step, file=sys.stderr),
    )
    print(f"{tuned}\nWrote {output}. Use it with --weights.")
