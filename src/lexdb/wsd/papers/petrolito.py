"""Petrolito: Lesk through aligned glosses, overlap with embedding neighbours, and the two in turn."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from lexdb.store.snapshot import Snapshot
from lexdb.wsd.candidates import Candidates, Scores
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.options import Options
from lexdb.wsd.papers import bags, neighbours
from lexdb.wsd.papers.base import between, one_of, total


class Lesk(Method):
    defaults: ClassVar[dict[str, Any]] = bags.DEFAULTS | {
        "max_senses": 6,
        "unambiguous": 2.0,
        "weighting": "none",
    }

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        super().__init__(snapshot, lang, options)
        self._bags = bags.Bags(self)
        self._scoring = {
            "max_senses": between(self, "max_senses", 1, 1000),
            "unambiguous": between(self, "unambiguous", 0, 1000),
            "weighted": one_of(self, "weighting", "none", "igf") == "igf",
        }

    def overlaps(self, candidates: Candidates) -> dict[str, Scores]:
        self._bags.fill(candidates, "{choices}")
        return {
            kind: candidates.evidence("papers/lesk", kind, bag=kind, **self._scoring)
            for kind in self._bags.kinds
        }

    def judge(self, candidates: Candidates) -> Verdict:
        evidence = self.overlaps(candidates)
        score = total(evidence)
        return Verdict(score, candidates.shares(score + 1), evidence)


class Paradigmatic(Method):
    defaults: ClassVar[dict[str, Any]] = neighbours.DEFAULTS

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        super().__init__(snapshot, lang, options)
        self._neighbours = neighbours.Neighbours(self)

    def related(self, candidates: Candidates) -> Scores:
        self._neighbours.fill(candidates)
        return candidates.evidence("papers/paradigmatic", "neighbours")

    def judge(self, candidates: Candidates) -> Verdict:
        score = self.related(candidates)
        return Verdict(score, candidates.shares(score + 1), {"neighbours": score})


class Petrolito(Lesk, Paradigmatic):
    defaults: ClassVar[dict[str, Any]] = Lesk.defaults | Paradigmatic.defaults | {"prune": 0.5}

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        super().__init__(snapshot, lang, options)
        self._prune = between(self, "prune", 0, 1)

    def judge(self, candidates: Candidates) -> Verdict:
        """Where the two steps agree, their choice has the best average too, so it is always taken."""
        overlaps, related = self.overlaps(candidates), self.related(candidates)
        lesk = total(overlaps)
        kept = lesk >= self._prune * candidates.highest(lesk)
        lesk_low, lesk_range = _span(candidates, lesk, kept)
        related_low, related_range = _span(candidates, related, kept)
        # A pruned candidate is below the lowest kept one by Lesk, so its average is negative.
        related = np.where(kept, related - related_low, 0) / related_range
        score = (((lesk - lesk_low) / lesk_range + related) / 2).round(9)
        evidence = {kind: part / lesk_range for kind, part in overlaps.items()} | {"neighbours": related}
        return Verdict(score, candidates.shares(np.where(kept, score + 0.5, 0)), evidence)


def _span(candidates: Candidates, scores: Scores, kept: NDArray[np.bool_]) -> tuple[Scores, Scores]:
    """The lowest score of a token's kept candidates, and their range, or 1 if they are all equal."""
    low = -candidates.highest(np.where(kept, -scores, -np.inf))
    width = candidates.highest(np.where(kept, scores, 0)) - low
    return low, np.where(width > 0, width, 1)
