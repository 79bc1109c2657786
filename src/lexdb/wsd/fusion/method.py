"""Weigh the evidence."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.store.snapshot import Snapshot
from lexdb.wsd.candidates import Candidates, Rows, Scores
from lexdb.wsd.fusion.available import Available
from lexdb.wsd.fusion.evidence import Evidence, Feature
from lexdb.wsd.fusion.weights import Table, Weights, under
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.options import Options

CLASSES = ("n", "v", "a", "r", "?")
# Below this chance that any sense fits, a token gets no common word's sense: Dell is no wooded hollow.
# An answer adds to F1 only if its chance is above half of F1, which is about a third.
MIN_FIT = 1 / 3


def classes_of_targets(candidates: Candidates) -> Rows:
    places = pc.index_in(candidates.tokens["pos"].take(candidates.targets), pa.array(CLASSES))
    return np.asarray(places, np.int64)


class Fusion(Method):
    """A sense's confidence is the softmax of its score, times the chance that any sense fits the token."""

    defaults: ClassVar[dict[str, Any]] = {"languages": "", "without": ""}

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        super().__init__(snapshot, lang, options)
        self.weights = Weights.read(options.weights) if options.weights else Weights.shipped()
        self.available = Available(snapshot, lang, self.parameters["languages"], self.parameters["without"])
        self.signature["weights"] = self.weights.checksum
        self.tuned_on = self.weights.tuned_on

    def judge(self, candidates: Candidates) -> Verdict:
        classes = classes_of_targets(candidates)
        evidence = Evidence(self.available, candidates)
        kinds = self._weigh(self.weights.senses, evidence.of_senses(), candidates.spread(classes))
        score = sum(kinds.values(), np.zeros(len(candidates)))
        odds = sum(self._weigh(self.weights.fits, evidence.of_fit(), classes).values(), np.zeros(1))
        share = candidates.shares(np.exp(score - candidates.highest(score)))
        fits = candidates.spread(1 / (1 + np.exp(-odds)))
        is_name = np.asarray(candidates.choices["capitalised"])[candidates.choice]
        return Verdict(score, share * np.where(is_name | (fits >= MIN_FIT), fits, 0), kinds)

    def _weigh(self, table: Table, features: Iterable[Feature], classes: Rows) -> dict[str, Scores]:
        """The weighted sum of each kind's features."""
        by_class = [under(table, {*self.available.conditions, name}) for name in CLASSES]
        kinds: dict[str, Scores] = defaultdict(lambda: np.zeros(len(classes)))
        for feature in features:
            weights = np.array([weights[feature.weight] for weights in by_class], np.float64)
            kinds[feature.kind] += weights[classes] * feature.values
        return kinds
