"""lexdb export"""

from pathlib import Path
from typing import Annotated

import typer

import lexdb
from lexdb.cli.advice import on_same_database
from lexdb.cli.options import Db


def command(
    lexicon: Annotated[str, typer.Argument(help="A loaded wordnet, as lexdb list names it.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Ends in .xml, .tab, .csv or .tsv, and perhaps .gz or .xz.")
    ],
    db: Db = None,
    label: Annotated[str | None, typer.Option(help="The wordnet's name in full.")] = None,
    version: Annotated[str | None, typer.Option(help="Its version.")] = None,
    license: Annotated[str | None, typer.Option(help="Its licence, best as an address.")] = None,
    email: Annotated[str | None, typer.Option(help="Its maintainer's address.")] = None,
    url: Annotated[str | None, typer.Option(help="Its home page.")] = None,
    citation: Annotated[str | None, typer.Option(help="How to cite it.")] = None,
) -> None:
    """Write a wordnet as WN-LMF, a tab file or a table."""
    lexdb.open(db).export(lexicon, output, label, version, license, email, url, citation, _warn)


def _warn(message: str) -> None:
    from lexdb.corpus.readable import printable

    typer.echo(printable(on_same_database(message)), err=True)
