"""lexdb coverage"""

import sys
from pathlib import Path
from typing import Annotated

import typer

import lexdb
from lexdb.cli.options import Db, Encoding, Lang

_ROWS_SHOWN = 20


def command(
    corpus: Annotated[
        list[Path] | None,
        typer.Argument(help="Files, folders or -: measure how many of their words are covered."),
    ] = None,
    db: Db = None,
    lang: Lang = None,
    lexicon: Annotated[str | None, typer.Option(help="Only this wordnet.")] = None,
    pos: Annotated[str | None, typer.Option(help="Only this part of speech: n, v, a or r.")] = None,
    missing: Annotated[
        bool, typer.Option("--missing", help="List what is missing, commonest first.")
    ] = False,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Rows per list. Default: 20 in a table, else all.")
    ] = None,
    format: Annotated[
        str,
        typer.Option(help="table, markdown, csv, tsv, json, jsonl, parquet, or worksheet: a CSV to fill in."),
    ] = "table",
    input_format: Annotated[str | None, typer.Option(help="The corpus's format, as for lexdb tag.")] = None,
    encoding: Encoding = None,
    column: Annotated[str, typer.Option(help="The corpus's column or field that holds the text.")] = "text",
) -> None:
    """Show how many synsets have a gloss, what a wordnet lacks, or how much of a corpus it covers."""
    from lexdb.explore import reports

    database, out, readable = lexdb.open(db), sys.stdout.buffer, format == "table"
    limit = limit or (_ROWS_SHOWN if readable else None)
    if corpus:
        shares, words = database.corpus_coverage(
            *corpus,
            lang=lang,
            pos=pos,
            lexicon=lexicon,
            input_format=input_format,
            encoding=encoding,
            column=column,
            warn=lambda message: typer.echo(message, err=True),
        )
        if readable:
            reports.write_corpus(shares, words, limit, out)
        else:
            (words.head(limit) if missing else shares).write(out, format)
    elif format == "worksheet":
        database.worksheet(lang, pos, lexicon, limit=limit).write(out, "csv")
    elif missing:
        gaps = database.missing(lang, pos, lexicon, limit=limit)
        reports.write_missing(gaps, limit, out) if readable else gaps.write(out, format)
    else:
        counts = database.coverage(lang, pos, lexicon)
        reports.write_coverage(counts, out) if readable else counts.write(out, format)
