"""The errors that users see."""

from collections.abc import Iterator
from contextlib import contextmanager


class LexdbError(Exception):
    """A failure that the user can mend. The message names the cause and the next step."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import of an optional dependency into the command that installs it."""
    try:
        yield
    except ImportError as error:
        raise LexdbError(
            f"{error.name} is not installed. In the lexdb checkout, run: pip install '.[{extra}]'"
        ) from error
