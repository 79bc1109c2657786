"""Fusion's evidence on labelled text, as choices among options of which some are right."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.tuning.labelled import LabelledText
from lexdb.wsd.candidates import Candidates, Rows
from lexdb.wsd.engine import Engine
from lexdb.wsd.fusion.available import Available
from lexdb.wsd.fusion.evidence import Evidence, Feature
from lexdb.wsd.fusion.method import CLASSES, Fusion, classes_of_targets
from lexdb.wsd.options import Options

BLOCKS_AT_ONCE = 128


@dataclass(frozen=True)
class Examples:
    """Choices that are made under the same conditions, and so with the same weights."""

    conditions: frozenset[str]
    names: list[str]  # of the columns' weights
    values: NDArray[np.float32]  # a row per option
    right: NDArray[np.bool_]  # an element per option
    sizes: Rows  # an element per choice
    importance: float = 1.0

    def without(self, kinds: set[str]) -> "Examples":
        """As if these further kinds of evidence had not been loaded."""
        kept = [place for place, name in enumerate(self.names) if kinds.isdisjoint(name.split())]
        conditions = self.conditions - {f"with {kind}" for kind in kinds}
        return replace(
            self,
            conditions=conditions,
            names=[self.names[place] for place in kept],
            values=self.values[:, kept],
        )


def sense_examples(snapshot: Snapshot, text: LabelledText, uncount: pa.Table | None = None) -> list[Examples]:
    """The ambiguous instances whose answer is among their candidates.

    `uncount` has a row (key, concept) for each use to take out of the wordnet's counts first.
    """
    found: list[Examples] = []
    for available, candidates, right in _batches(snapshot, text, uncount):
        usable = (candidates.sizes > 1) & np.logical_or.reduceat(right, candidates.starts)
        features = list(Evidence(available, candidates).of_senses())
        found += _by_class(available, candidates, features, right, candidates.sizes, usable)
    return found


def fit_examples(snapshot: Snapshot, text: LabelledText, uncount: pa.Table | None = None) -> list[Examples]:
    """For each labelled token, the choice between "one of its senses fits" and "none does"."""
    found: list[Examples] = []
    for available, candidates, right in _batches(snapshot, text, uncount):
        fits = np.logical_or.reduceat(right, candidates.starts)
        features = [
            feature._replace(values=np.column_stack([feature.values, np.zeros(len(fits))]).ravel())
            for feature in Evidence(available, candidates).of_fit()
        ]
        labelled = np.asarray(candidates.tokens["right"].take(candidates.targets).is_valid())
        options = np.column_stack([fits, ~fits]).ravel()
        found += _by_class(available, candidates, features, options, np.full(len(fits), 2), labelled)
    return found


def _batches(
    snapshot: Snapshot, text: LabelledText, uncount: pa.Table | None
) -> Iterator[tuple[Available, Candidates, NDArray[np.bool_]]]:
    tagger = Engine(snapshot, text.lang, Options())
    assert isinstance(tagger.method, Fusion)
    for batch in text.batches(BLOCKS_AT_ONCE):
        with snapshot.cursor() as cursor:
            candidates = tagger.candidates(cursor, batch.tokens)
            if not len(candidates):
                continue
            if uncount is not None:
                cursor.register("uncount", uncount).execute(sql("tuning/uncount"))
            answers = set(zip(*batch.answers.to_pydict().values(), strict=True))
            concepts = candidates.choices["concept"].to_numpy()[candidates.choice]
            pairs = zip(candidates.token.tolist(), concepts.tolist(), strict=True)
            yield tagger.method.available, candidates, np.array([pair in answers for pair in pairs])


def _by_class(
    available: Available,
    candidates: Candidates,
    features: list[Feature],
    right: NDArray[np.bool_],
    sizes: Rows,
    usable: NDArray[np.bool_],
) -> Iterator[Examples]:
    values = np.stack([feature.values for feature in features], axis=1).astype(np.float32)
    names, classes = [feature.weight for feature in features], classes_of_targets(candidates)
    for number, name in enumerate(CLASSES):
        chosen = usable & (classes == number)
        if chosen.any():
            rows = chosen.repeat(sizes)
            conditions = frozenset({*available.conditions, name})
            yield Examples(conditions, names, values[rows], right[rows], sizes[chosen])
