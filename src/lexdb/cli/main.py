"""The `lexdb` command."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from lexdb.api.base import Base
from lexdb.cli import COMMANDS
from lexdb.cli.advice import on_same_database
from lexdb.cli.interrupts import quiet_interrupts
from lexdb.cli.process import start_quickly
from lexdb.cli.steps import steps
from lexdb.errors import LexdbError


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


def main() -> None:
    start_quickly(
        needs_pandas=any(argument.startswith(("--scheduler", "--analyser")) for argument in sys.argv)
    )
    Base.upgrade_steps = staticmethod(steps)  # type: ignore[method-assign]
    # Loading only the command that was asked for keeps start-up short.
    asked = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    try:
        with quiet_interrupts(may_linger=asked in (("tag",), ("search",), ("serve",))):
            build_app(asked or COMMANDS)(prog_name="lexdb")
    except LexdbError as error:
        sys.exit(f"error: {on_same_database(error.message)}")
    except OSError as error:
        sys.exit(f"error: {error.filename}: {error.strerror}" if error.filename else f"error: {error}")
