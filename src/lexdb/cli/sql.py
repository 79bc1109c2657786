"""lexdb sql"""

import sys
from pathlib import Path
from typing import Annotated

import typer

import lexdb
from lexdb.cli.options import Db


def command(
    query: Annotated[str | None, typer.Argument(help="DuckDB SQL. Default, or -: standard input.")] = None,
    db: Db = None,
    format: Annotated[
        str | None,
        typer.Option(
            help="table, markdown, csv, tsv, json, jsonl or parquet. Default: as -o ends, else table."
        ),
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")] = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="List the views' columns and their comments.")
    ] = False,
) -> None:
    """Run SQL that cannot change the database, but can read local files."""
    if schema:
        from lexdb.store.sql import sql

        if query:
            raise lexdb.OptionError("--schema takes no query. For one view, run: lexdb sql 'DESCRIBE senses'")
        query = f'SELECT view, "column", type, comment FROM (\n{sql("explore/schema")}\n)'
    elif query is None and sys.stdin.isatty():
        raise lexdb.OptionError('Give a query, such as: lexdb sql "FROM lexicons". --schema lists the views.')
    elif query in (None, "-"):
        from lexdb.files import read_text

        query = "".join(read_text(sys.stdin.buffer, "stdin"))
    lexdb.open(db).export_sql(str(query), None if str(output) == "-" else output, format)
