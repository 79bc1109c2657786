"""Fusion's evidence on labelled text, as choices among options of which some are right."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.store.statements import statement
from lexdb.tuning.labelled import LabelledText
from lexdb.wsd.candidates import Candidates, Rows, Scores
from lexdb.wsd.fusion.evidence import Feature
from lexdb.wsd.fusion.method import Fusion, classes
from lexdb.wsd.fusion.weights import CLASSES
from lexdb.wsd.options import Options
from lexdb.wsd.senses import Senses

BLOCKS_AT_ONCE = 128


class Gathering(Fusion):
    gathers_unweighted = True


@dataclass(frozen=True)
class Examples:
    """Choices that are made under the same conditions, and so with the same weights."""

    conditions: frozenset[str]
    features: list[Feature]  # of the columns
    values: NDArray[np.float32]  # a row per option
    right: NDArray[np.bool_]  # an element per option
    sizes: Rows  # an element per choice
    importance: float = 1.0

    @property
    def names(self) -> list[str]:
        return [feature.name for feature in self.features]

    def without(self, kinds: set[str]) -> "Examples":
        """As if these further kinds of evidence had not been loaded."""
        kept = [place for place, feature in enumerate(self.features) if kinds.isdisjoint(_needs(feature))]
        gone = {f"with {kind}" for kind in kinds} | (
            {"repeated"} if kinds & {"usages", "shipped usages"} else set()
        )
        return replace(
            self,
            conditions=self.conditions - gone,
            features=[self.features[place] for place in kept],
            values=self.values[:, kept],
        )


def _needs(feature: Feature) -> set[str]:
    """What ships of a kind is there without any source of that kind."""
    return {kind for kind in feature.kinds if f"shipped {kind}" not in feature.kinds}


def sense_examples(snapshot: Snapshot, text: LabelledText, uncount: pa.Table | None = None) -> list[Examples]:
    """The ambiguous instances whose answer is among their candidates.

    `uncount` has a row (key, concept) for each use to take out of the wordnet's counts first.
    """
    found: list[Examples] = []
    for fusion, candidates, right in _batches(snapshot, text, uncount):
        usable = (candidates.sizes > 1) & np.logical_or.reduceat(right, candidates.starts)
        features = list(fusion.of_senses(candidates))
        found += _by_class(fusion, candidates, features, right, candidates.sizes, usable)
    return found


def fit_examples(snapshot: Snapshot, text: LabelledText, uncount: pa.Table | None = None) -> list[Examples]:
    """For each labelled token, the choice between "one of its senses fits" and "none does"."""
    found: list[Examples] = []
    for fusion, candidates, right in _batches(snapshot, text, uncount):
        fits = np.logical_or.reduceat(right, candidates.starts)
        features = [
            (feature, np.column_stack([values, np.zeros(len(fits))]).ravel())
            for feature, values in fusion.of_fit(candidates, fusion.of_senses(candidates))
        ]
        labelled = np.asarray(candidates.tokens["right"].take(candidates.targets).is_valid())
        options = np.column_stack([fits, ~fits]).ravel()
        found += _by_class(fusion, candidates, features, options, np.full(len(fits), 2), labelled)
    return found


def _batches(
    snapshot: Snapshot, text: LabelledText, uncount: pa.Table | None
) -> Iterator[tuple[Fusion, Candidates, NDArray[np.bool_]]]:
    fusion, senses = Gathering(snapshot, text.lang, Options()), Senses.of(snapshot, text.lang, None)
    for batch in text.batches(BLOCKS_AT_ONCE):
        with snapshot.cursor() as cursor:
            candidates = Candidates(cursor, senses, text.lang, batch.tokens, explain=False, all_readings=True)
            if not len(candidates):
                continue
            if uncount is not None:
                cursor.register("uncount", uncount)
                candidates.workspace.run(statement(sql("tuning/uncount"), text.lang))
            answers = set(zip(*batch.answers.to_pydict().values(), strict=True))
            concepts = candidates.column("concept")
            pairs = zip(candidates.token.tolist(), concepts.tolist(), strict=True)
            yield fusion, candidates, np.array([pair in answers for pair in pairs])


def _by_class(
    fusion: Fusion,
    candidates: Candidates,
    features: list[tuple[Feature, Scores]],
    right: NDArray[np.bool_],
    sizes: Rows,
    usable: NDArray[np.bool_],
) -> Iterator[Examples]:
    values = np.stack([column for _, column in features], axis=1).astype(np.float32)
    names, of_class = [feature for feature, _ in features], classes(candidates)[candidates.starts]
    for number, name in enumerate(CLASSES):
        chosen = usable & (of_class == number)
        if chosen.any():
            rows = chosen.repeat(sizes)
            conditions = frozenset({*fusion.conditions, name})
            yield Examples(conditions, names, values[rows], right[rows], sizes[chosen])
