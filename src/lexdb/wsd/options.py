"""The options of tagging. The command line, the server and spaCy all take theirs from here."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

from lexdb.errors import OptionError


def _option[T](default: T, help: str, **limits: float) -> T:
    return field(default=default, metadata={"help": help, "limits": limits})


@dataclass(frozen=True)
class Options:
    method: str = _option(
        "fusion", "fusion, first-sense, random, lesk, paradigmatic, petrolito, predominant or indegree."
    )
    settings: tuple[tuple[str, str], ...] = _option((), "Change a parameter of the method.")
    weights: Path | None = _option(None, "Weights for fusion, from lexdb tune.")  # noqa: RUF009
    lexicon: str | None = _option(None, "Use only this wordnet's senses.")
    top: int = _option(1, "List this many of each word's best senses.", ge=1)
    min_confidence: float = _option(0.0, "Give no sense to a word whose best is below this.", ge=0, le=1)
    explain: bool = _option(False, "List every sense, with its evidence.")
    definitions: bool = _option(False, "Add each sense's definition.")
    supersenses: bool = _option(False, "Give a table the column supersense.")
    particles: bool = _option(False, "Give a table the column particle, for split verbs.")
    retag: bool = _option(False, "Ignore corrections, both the input's and those that were ingested.")
    analyser: str | None = _option(None, "What finds tokens and lemmas, such as spacy:en_core_web_sm.")

    def __post_init__(self) -> None:
        if self.top < 1:
            raise OptionError(f"--top must be 1 or more, not {self.top}.")
        if not 0 <= self.min_confidence <= 1:
            raise OptionError(f"--min-confidence must be between 0 and 1, not {self.min_confidence}.")

    @classmethod
    def of(cls, settings: Any = None, weights: Any = None, **others: Any) -> "Options":
        """From `Keywords`."""
        pairs = tuple(sorted((name, str(value)) for name, value in dict(settings or {}).items()))
        return cls(settings=pairs, weights=Path(weights) if weights else None, **others)

    @property
    def requested(self) -> tuple[str, ...]:
        """The columns that a table has only on request."""
        wanted = {
            "rank": self.top > 1 or self.explain,
            "definition": self.definitions or self.explain,
            "evidence": self.explain,
            "supersense": self.supersenses,
            "particle": self.particles,
        }
        return tuple(name for name in wanted if wanted[name])


class Keywords(TypedDict, total=False):
    """`Options` after `method`, as type checkers see them in a call."""

    settings: Mapping[str, object] | None
    weights: str | os.PathLike[str] | None
    lexicon: str | None
    top: int
    min_confidence: float
    explain: bool
    definitions: bool
    supersenses: bool
    particles: bool
    retag: bool
    analyser: str | None


def parse_settings(assignments: Iterable[str] | None) -> dict[str, str]:
    """Read the NAME=VALUE arguments of `--set`."""
    settings = {}
    for assignment in assignments or ():
        name, equals, value = assignment.partition("=")
        if not equals:
            raise OptionError(f"--set: write NAME=VALUE, not {assignment!r}.")
        settings[name.strip()] = value.strip()
    return settings
