"""Adapt the shipped weights to a user's text, and measure by cross-validation what that gains."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from lexdb.errors import InputError
from lexdb.store.snapshot import Snapshot
from lexdb.tuning.examples import Examples, Gathering, sense_examples
from lexdb.tuning.fitting import fit, hits
from lexdb.tuning.holding_out import is_counted, is_learnt, without_sentences
from lexdb.tuning.labelled import LabelledText
from lexdb.wsd.fusion.kinds import SHIPPED_KINDS
from lexdb.wsd.fusion.weights import Table, Weights
from lexdb.wsd.options import Options

FOLDS = 5
# The shipped weights count for about this many examples, so a small corpus moves them little.
STIFFNESS = 50
CONDITIONAL_STIFFNESS = 200


@dataclass(frozen=True)
class Tuned:
    weights: Weights
    instances: int  # the ambiguous ones whose answer is among their candidates
    before: float  # per cent of them that the shipped weights get right
    after: float  # the same for weights fitted on the other folds

    def __str__(self) -> str:
        return (
            f"{self.instances:,} ambiguous instances: {self.before:.1f}% right with the shipped weights, "
            f"{self.after:.1f}% cross-validated ({self.after - self.before:+.1f})."
        )


def tune(snapshot: Snapshot, text: LabelledText, report: Callable[[str], None]) -> Tuned:
    counted, parts = is_counted(snapshot, text), text.folds(FOLDS)
    # What ships cannot forget a fold, so on its own text it is left out.
    folds, left_out = [], SHIPPED_KINDS if is_learnt(text) else set()
    for number, part in enumerate(parts, 1):
        report(f"Gathering evidence, fold {number} of {len(parts)}")
        with without_sentences(snapshot, part) as unaware:
            groups = sense_examples(unaware, part, part.uses if counted else None)
        folds.append([group.without(left_out) for group in groups])
    if sum(map(bool, folds)) < 2:
        raise InputError(
            "Too little to tune on. It takes two sentences with an ambiguous word "
            "whose answer is in a loaded wordnet."
        )
    report("Fitting")
    shipped = Gathering(snapshot, text.lang, Options()).weights
    everything = [group for fold in folds for group in fold]

    def adapt(groups: list[Examples]) -> Table:
        return fit(groups, shipped.senses, STIFFNESS, CONDITIONAL_STIFFNESS)

    after = np.concatenate(
        [
            hits(fold, adapt([group for other in folds if other is not fold for group in other]))
            for fold in folds
        ]
    )
    weights = replace(shipped, senses=adapt(everything), tuned_on=text.digests)
    return Tuned(weights, len(after), 100 * hits(everything, shipped.senses).mean(), 100 * after.mean())
