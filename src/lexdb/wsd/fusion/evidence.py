"""What a kind of evidence is, and the usual sort: one SQL statement."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexdb.store.built import Built
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.store.statements import statement
from lexdb.wsd.candidates import Candidates, Scores


class Feature(NamedTuple):
    """One number about a candidate, which has a weight."""

    name: str  # in the weights file
    kinds: tuple[str, ...]  # `without` any of them it is left out; --explain shows it under the first


Values = Iterable[tuple[Feature, Scores]]


class Measure(NamedTuple):
    """Features that are computed together."""

    kinds: set[str]
    compute: Callable[[Candidates], Values]


@dataclass(frozen=True)
class Setting:
    """What fusion was set up for."""

    snapshot: Snapshot
    lang: str  # of the text
    languages: list[str]  # whose glosses are compared
    kinds: set[str]  # those that are not left out
    notices: list[str] = field(default_factory=list)

    def has(self, stage: str, lang: str) -> bool:
        return Built.of(self.snapshot).has(stage, lang)


class Evidence(ABC):
    features: list[Feature]  # all that it can give

    @abstractmethod
    def measures(self, setting: Setting) -> Iterator[Measure]:
        """What it gives in this setting: nothing, if the database lacks what it needs."""


class Sql(Evidence):
    """`Candidates.scores` says what the statement must give. It may use the parameter `$lang`."""

    def __init__(
        self, kind: str, file: str, columns: Sequence[str], only_beside_english: bool = False
    ) -> None:
        self.features = [Feature(f"{kind} {column}", (kind,)) for column in columns]
        self._kind, self._file, self._columns = kind, file, columns
        self._only_beside_english = only_beside_english

    def measures(self, setting: Setting) -> Iterator[Measure]:
        template, lang = sql(f"evidence/{self._file}"), setting.lang
        # English has the most relations, so its links speak for a concept in every language.
        linked = "en" if setting.has("words", "en") else lang
        bound = {"degrees": "{glosses@en.degrees}" if linked == "en" else "{glosses.degrees}"}
        parameters = {"lang": lang} if "$lang" in template else None

        def compute(candidates: Candidates) -> Values:
            scores = candidates.scores(candidates.query(self._file, lang, parameters, **bound), self._kind)
            return zip(self.features, map(scores.__getitem__, self._columns), strict=True)

        is_built = all(setting.has(*stage) for stage in statement(template, lang, **bound).stages)
        if is_built and self._kind in setting.kinds and not (self._only_beside_english and lang == linked):
            yield Measure({self._kind}, compute)
