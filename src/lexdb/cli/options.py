"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

Db = Annotated[
    Path | None,
    typer.Option("--db", help="The database file. Default: LEXDB_DB, else your data folder."),
]
Lang = Annotated[str | None, typer.Option("--lang", help="The language, such as en, ita or pt-BR.")]
Lexicon = Annotated[str | None, typer.Option("--lexicon", help="Use only this wordnet's senses.")]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", help="The encoding of text files that are not UTF-8, such as windows-1252."),
]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a parameter of the method.")
]
Weights = Annotated[Path | None, typer.Option("--weights", help="Weights for fusion, from lexdb tune.")]
