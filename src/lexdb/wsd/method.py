"""What a method is: a choice of evidence, and a rule for combining it."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar

from lexdb.errors import OptionError
from lexdb.store.snapshot import Snapshot
from lexdb.text.opinion import Reader
from lexdb.wsd.candidates import Candidates, Scores
from lexdb.wsd.options import Options

MAX_NUMBER = 2**31


@dataclass
class Verdict:
    """A method's judgement of every candidate."""

    score: Scores  # the highest wins; ties go to the earlier sense
    confidence: Scores  # a token whose best sense has confidence 0 gets none
    evidence: dict[str, Scores] = field(
        default_factory=dict
    )  # when explaining: each kind's part of the score
    if_any_fits: Scores | None = None  # the confidence, less the doubt that the token has a sense at all


class Method(ABC):
    """Made for one database version, language and options. `judge` may run in many threads at once."""

    # The parameters that --set can change. A value is read as the type of its default.
    defaults: ClassVar[dict[str, Any]] = {}
    # Otherwise it is given only a token's likeliest reading, and the engine applies that reading's chance.
    weighs_readings = False
    # Whether a target's senses are the same whichever other tokens are targets.
    judges_apart = False

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        self.snapshot = snapshot
        self.lang = lang
        self.options = options
        self.parameters: dict[str, Any] = {"ties": "first", "seed": 0} | self.defaults
        for name, value in options.settings:
            self.parameters[name] = self._parse(name, value)
        if self.parameters["ties"] not in ("first", "random"):
            raise OptionError("--set ties takes first or random.")
        self.signature: dict[str, Any] = {"method": options.method, "parameters": self.parameters}
        self.tuned_on: frozenset[int] = frozenset()
        self.notices: list[str] = []  # what the user should be told, once
        self.reader: Reader | None = None  # of an encoder that advises the analyser

    def _parse(self, name: str, value: str) -> Any:
        if name not in self.parameters:
            known = ", ".join(self.parameters)
            raise OptionError(f"The method {self.options.method} has no parameter {name}. It has: {known}.")
        kind = type(self.parameters[name])
        with suppress(ValueError):
            if kind is str or abs(kind(value)) < MAX_NUMBER:
                return kind(value)
        expected = "a whole number" if kind is int else "a number"
        raise OptionError(f"--set {name} takes {expected} below {MAX_NUMBER:,}, not {value!r}.")

    def learnt_from(self) -> frozenset[int]:
        """The digests of the sentences whose answers went into the evidence that ships for it."""
        return frozenset()

    @abstractmethod
    def judge(self, candidates: Candidates) -> Verdict: ...
