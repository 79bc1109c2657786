"""The `lexdb` command."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from lexdb.errors import LexdbError

# Each is a module of this package with a function `command`.
COMMANDS = (
    "ingest",
    "list",
    "remove",
    "tag",
    "lookup",
    "coverage",
    "sql",
    "similarity",
    "eval",
    "tune",
    "serve",
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"lexdb {version('lexdb')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Every wordnet in one DuckDB file, and a word-sense tagger that runs on it as SQL."""


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        callback=_root, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for name in names:
        app.command(name)(import_module(f"lexdb.cli.{name}").command)
    return app


class _NoPandas:
    """Arrow and DuckDB import pandas wherever it is installed, only to see that their input is no frame."""

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name == "pandas":
            raise ModuleNotFoundError(name=name)


def main() -> None:
    if not any(argument.startswith(("--scheduler", "--analyser")) for argument in sys.argv):
        sys.meta_path.insert(0, _NoPandas())
    # Loading only the command that was asked for keeps start-up short.
    asked = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        build_app(asked or COMMANDS)(prog_name="lexdb")
    except LexdbError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
