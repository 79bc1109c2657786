"""The errors that users see."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

# A suggested command runs to the end of its line, and keeps its flags.
COMMAND = re.compile(r"(?<=: )lexdb \w+")
_FLAG = re.compile(
    rf"(?P<command>{COMMAND.pattern}.*|: (?:gwn|pip|python) .*|`[^`]*`)"
    r"|(?<![^\s(])(?P<flag>--[a-z]+(?:-[a-z]+)*|-o)(?![\w'\"=-])"
    r"(?: (?P<value>\w+(?:[.:-]\w+)*)(?P<last>(?=[.,:;)]|$))?)?"
)
_KEYWORDS = {"--set": "settings", "--as": "as_", "--db": "path", "-o": "output"}


class LexdbError(Exception):
    """A failure that the user can mend. The message names the cause and the next step.

    Messages are written with the command line's flags. In Python they name keywords:

    >>> print(OptionError("--min-confidence is too high. Or name a language, such as --lang it."))
    `min_confidence` is too high. Or name a language, such as lang="it".
    """

    @property
    def message(self) -> str:
        """With flags: for the command line, and for quoting in another error."""
        return super().__str__()

    def __str__(self) -> str:
        return with_keywords(self.message)


class OptionError(LexdbError):
    """An argument or option is not valid, alone or beside another."""


class InputError(LexdbError):
    """A file, table or text cannot be read as what it should be."""


class NotLoadedError(LexdbError):
    """The database, or a wordnet or other source that the call needs, has not been ingested."""


class NotFoundError(LexdbError):
    """No loaded wordnet has that word or sense."""


class DatabaseError(LexdbError):
    """The database file cannot be opened or replaced."""


class QueryError(LexdbError):
    """The user's SQL failed or was refused."""


class DownloadError(LexdbError):
    """A source or model could not be fetched."""


class RunError(LexdbError):
    """A run over a corpus could not go on: its workers, its cluster or its output failed."""


class NotInstalledError(LexdbError):
    """An optional package is missing."""


def with_keywords(message: str) -> str:
    """A message with Python's keywords in place of the command line's flags."""

    def keyword(found: re.Match[str]) -> str:
        flag, value = found["flag"], found["value"]
        if not flag:
            return found[0]
        name = _KEYWORDS.get(flag) or flag[2:].replace("-", "_")
        if value and flag == "--set":
            return f'{name}["{value}"]'
        if value and value.replace(".", "").isdigit():
            return f"{name}={value}"
        # The next word is the flag's value if it ends the clause, or starts an example.
        is_example = message.endswith(("such as ", ", or "), 0, found.start()) and value not in ("to", "if")
        if value and (is_example or found["last"] is not None) and value not in ("from", "out"):
            return f'{name}="{value}"'
        return f"`{name}` {value}" if value else f"`{name}`"

    return _FLAG.sub(keyword, message)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into the command that installs it."""
    try:
        yield
    except ImportError as error:
        raise NotInstalledError(
            f"{error.name} is not installed. In the lexdb checkout, run: pip install '.[{extra}]'"
        ) from error
