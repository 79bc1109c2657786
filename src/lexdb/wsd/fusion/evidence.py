"""What a kind of evidence is, and the usual sort: one SQL statement."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from lexdb.store.built import Built
from lexdb.store.snapshot import Snapshot
from lexdb.wsd import queries
from lexdb.wsd.candidates import Candidates, Scores
from lexdb.wsd.queries import Query


class Feature(NamedTuple):
    """One number about a candidate, which has a weight."""

    name: str  # in the weights file
    kinds: tuple[str, ...]  # `without` any of them it is left out; --explain shows it under the first


Values = Iterable[tuple[Feature, Scores]]


class Measure(NamedTuple):
    """Features that are computed together."""

    kinds: set[str]
    compute: Callable[[Candidates], Values]
    queries: tuple[Query, ...] = ()  # those that `compute` fetches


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
    """A statement that gives `token`, `slot` and the features' columns; or, if they are `of_word` and do not
    depend on the context, `choice` and those columns. In it, `{lang_tag}` is the text's language.
    What is `shipped` is a part of its kind, with weights and a name of its own: `shipped <kind>`.
    """

    def __init__(
        self,
        kind: str,
        file: str,
        columns: Sequence[str],
        of_word: bool = False,
        only_beside_english: bool = False,
        shipped: bool = False,
    ) -> None:
        self._kinds = (kind, f"shipped {kind}") if shipped else (kind,)
        self.features = [Feature(f"{self._kinds[-1]} {column}", self._kinds) for column in columns]
        self._kind, self._file, self._columns = kind, file, columns
        self._row = ["choice"] if of_word else ["token", "slot"]
        self._only_beside_english = only_beside_english

    def measures(self, setting: Setting) -> Iterator[Measure]:
        # English has the most relations, so its links speak for a concept in every language.
        linked = "en" if setting.has("words", "en") else setting.lang
        query = queries.query(
            self._file,
            setting.lang,
            (*self._row, *self._columns),
            degrees="{glosses@en.degrees}" if linked == "en" else "{glosses.degrees}",
        )

        def compute(candidates: Candidates) -> Values:
            scores = candidates.scores(candidates.fetch(query), self._kind)
            return zip(self.features, map(scores.__getitem__, self._columns), strict=True)

        is_built = all(setting.has(*stage) for stage in query.scoring.stages)
        if (
            is_built
            and setting.kinds.issuperset(self._kinds)
            and not (self._only_beside_english and linked == setting.lang)
        ):
            yield Measure({self._kinds[-1]}, compute, (query,))
