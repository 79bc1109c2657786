"""What a caller can ask of the engine."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from lexdb.errors import LexdbError


@dataclass(frozen=True)
class Options:
    method: str = "fusion"
    settings: tuple[tuple[str, str], ...] = ()  # the method's parameters, as (name, value)
    weights: Path | None = None
    lexicon: str | None = None  # default: every wordnet of the language, merged by concept
    top: int = 1  # senses to return per token
    min_confidence: float = 0.0
    explain: bool = False  # return every candidate, with its evidence
    definitions: bool = False

    def __post_init__(self) -> None:
        if self.top < 1:
            raise LexdbError(f"--top must be 1 or more, not {self.top}.")
        if not 0 <= self.min_confidence <= 1:
            raise LexdbError(f"--min-confidence must be between 0 and 1, not {self.min_confidence}.")


def parse_settings(assignments: Iterable[str] | None) -> dict[str, str]:
    """Read the NAME=VALUE arguments of `--set`."""
    settings = {}
    for assignment in assignments or ():
        name, equals, value = assignment.partition("=")
        if not equals:
            raise LexdbError(f"--set takes NAME=VALUE, not {assignment!r}.")
        settings[name.strip()] = value.strip()
    return settings
