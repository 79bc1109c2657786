"""Where the database is, and commands that name it."""

import os
import re
import shlex
from pathlib import Path

from platformdirs import user_data_path

from lexdb.errors import COMMAND

# A command's words, some of them quoted, up to the comma or full stop at which its sentence goes on.
_WHOLE_COMMAND = re.compile(COMMAND.pattern + r"""(?: (?:"[^"]*"|'[^']*'|\S*[^\s,;.]))*""")


def database_path(named: str | os.PathLike[str] | None = None) -> Path:
    default = os.environ.get("LEXDB_DB") or user_data_path("lexdb") / "lexdb.duckdb"
    return Path(named or default).expanduser().resolve()


def db_option(path: Path) -> str:
    return f" --db {shlex.quote(str(path))}"


def for_database(message: str, path: Path) -> str:
    """The message, with --db in each command that it suggests, unless they would find that file anyway."""
    if database_path(path) == database_path():
        return message
    option = db_option(path)
    return _WHOLE_COMMAND.sub(lambda found: found[0] + ("" if " --db " in found[0] else option), message)
