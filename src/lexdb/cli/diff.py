"""lexdb diff"""

import sys
from typing import Annotated

import typer

import lexdb
from lexdb.cli.options import Db


def command(
    old: Annotated[str, typer.Argument(metavar="A", help="A loaded wordnet.")],
    new: Annotated[str, typer.Argument(metavar="B", help="Another, such as its next edition.")],
    db: Db = None,
    rows: Annotated[bool, typer.Option("--rows", help="List each change, in place of the summary.")] = False,
    format: Annotated[str, typer.Option(help="table, markdown, csv, tsv, json, jsonl or parquet.")] = "table",
) -> None:
    """Show what B adds to, removes from and changes in A, by concept."""
    diff = lexdb.open(db).diff(old, new)
    (diff.rows if rows else diff.summary).write(sys.stdout.buffer, format)
