"""Options that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import Field, fields
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from lexdb.wsd.options import Options, parse_settings

Command = Callable[..., None]
_HELP = {each.name: each.metadata["help"] for each in fields(Options)}

Db = Annotated[
    Path | None,
    typer.Option("--db", help="The database file. Default: LEXDB_DB, else your data folder."),
]
Lang = Annotated[str | None, typer.Option("--lang", help="The language, such as en, ita or pt-BR.")]
Lexicon = Annotated[str | None, typer.Option("--lexicon", help=_HELP["lexicon"])]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", help="The encoding of text files that are not UTF-8, such as windows-1252."),
]
Reviewed = Annotated[
    bool,
    typer.Option("--reviewed", help="Of a corrected file: all of it was checked, so every sense counts."),
]
Settings = Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help=_HELP["settings"])]
Weights = Annotated[Path | None, typer.Option("--weights", help=_HELP["weights"])]


def with_tagging_options(but: tuple[str, ...] = ()) -> Callable[[Command], Command]:
    """Give a command a flag for each of `Options`. They reach it as `**options`, as the API takes them."""

    def decorated(command: Command) -> Command:
        @wraps(command)
        def run(settings: list[str] | None, **arguments: Any) -> None:
            command(settings=parse_settings(settings), **arguments)

        *parameters, _ = inspect.signature(command).parameters.values()
        parameters += [_parameter(each) for each in fields(Options) if each.name not in but]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in parameters}
        return run

    return decorated


def _parameter(option: "Field[Any]") -> inspect.Parameter:
    flag = typer.Option("--" + option.name.replace("_", "-"), help=_HELP[option.name])
    kind, default = (
        (Settings, None) if option.name == "settings" else (Annotated[option.type, flag], option.default)
    )
    return inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind)
