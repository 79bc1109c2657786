"""lexdb remove"""

from typing import Annotated

import typer

import lexdb
from lexdb.cli.options import Db
from lexdb.cli.steps import steps


def command(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Sources, as lexdb list names them.")],
    db: Db = None,
) -> None:
    """Take sources out of the database."""
    with steps() as report:
        lexdb.open(db).remove(*ids, report=report)
    print(f"Removed {', '.join(ids)}")
