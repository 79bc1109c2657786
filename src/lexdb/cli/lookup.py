"""lexdb lookup"""

import os
import shutil
import sys
from typing import Annotated, Literal

import typer

import lexdb
from lexdb.cli.options import Db, Lang, Lexicon


def command(
    query: Annotated[
        list[str], typer.Argument(help="A word in any form, or a sense name such as dog.n.01 or 02084071-n.")
    ],
    db: Db = None,
    lang: Lang = None,
    pos: Annotated[str | None, typer.Option(help="Only this part of speech: n, v, a or r.")] = None,
    lexicon: Lexicon = None,
    full: Annotated[bool, typer.Option("--all", help="Cut no list short on a terminal.")] = False,
    format: Annotated[Literal["text", "json"], typer.Option(help="json is an array of senses.")] = "text",
) -> None:
    """Show a word's senses, with their definitions, examples, synonyms and relations."""
    database, asked = lexdb.open(db), " ".join(query)
    senses = database.lookup(asked, lang, pos, lexicon)
    if format == "json":
        import orjson

        sys.stdout.buffer.write(orjson.dumps(senses.to_dicts()) + b"\n")
    elif senses:
        width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
        typer.echo(senses.describe(width, full or not width, colour=not os.environ.get("NO_COLOR")))
    if not senses:
        typer.echo(_advice(database, asked, lang, pos, lexicon), err=True)


def _advice(
    database: lexdb.Database, asked: str, lang: str | None, pos: str | None, lexicon: str | None
) -> str:
    advice = [f"Nothing matches {asked!r}."]
    if pos and (others := sorted({sense.pos for sense in database.lookup(asked, lang, None, lexicon)})):
        return f"{advice[0]} It has senses with --pos {' or '.join(others)}."
    if near := database.near_spellings(asked, lang, pos, lexicon):
        advice.append(f"Did you mean {', '.join(map(repr, near))}?")
    # Other languages' lemmatisers take a second to load, which a slip of the finger should not cost.
    if not lexicon and (languages := database.languages_of(asked, inflected=not near)):
        advice.append(f"It is a word with --lang {' or '.join(languages)}.")
    return " ".join(advice)
