"""lexdb disambiguate"""

import sys
from typing import Annotated, Any

from typer import Argument, Option

import lexdb
from lexdb.cli.options import Db, Lang, with_tagging_options


@with_tagging_options(but=("explain", "definitions", "supersenses", "particles"))
def command(
    text: Annotated[str, Argument(help="The context.")],
    word: Annotated[str, Argument(help="A word of it, or its offsets as START:END.")],
    db: Db = None,
    lang: Lang = None,
    pos: Annotated[str | None, Option(help="The word's part of speech: n, v, a or r.")] = None,
    lemma: Annotated[str | None, Option(help="The word's lemma.")] = None,
    candidates: Annotated[
        list[str] | None, Option(metavar="SENSE", help="Choose among these. Repeat it, or use commas.")
    ] = None,
    format: Annotated[str, Option(help="table, csv, tsv, json, jsonl or parquet.")] = "table",
    **options: Any,
) -> None:
    """Rank the senses of one word in its context."""
    import pyarrow as pa

    from lexdb.api.disambiguating import as_rows
    from lexdb.explore.table import Table

    start, _, end = word.partition(":")
    named = (int(start), int(end)) if start.isdecimal() and end.isdecimal() and word not in text else word
    among = [name.strip() for names in candidates for name in names.split(",")] if candidates else None
    senses = lexdb.open(db, threads=1).disambiguate(text, named, pos, lemma, among, lang, **options)
    if not senses:
        raise lexdb.NotFoundError(f"No sense of {word!r} is found. Check its spelling, --pos and --lang.")
    rows = pa.Table.from_pylist(as_rows(senses))
    shown = [
        "confidence",
        "lemma",
        "pos",
        "pwn30" if all(each.pwn30 for each in senses) else "synset",
        "definition",
    ]
    Table(rows.select(shown) if format == "table" else rows).write(sys.stdout.buffer, format)
