"""Scores, and how sure they are. Each takes a value per instance."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
import numpy.typing as npt

type Values = npt.NDArray[np.float64]

RESAMPLES = 10_000
CALIBRATION_BINS = 10


def per_cent(part: float, whole: float) -> float:
    return float(100 * part / whole) if whole else 0.0


def f1(credit: Values, answered: Values) -> float:
    """The harmonic mean of precision and recall. An unanswered instance counts against recall."""
    return per_cent(2 * credit.sum(), answered.sum() + len(credit))


def interval(credit: Values, answered: Values) -> tuple[float, float]:
    """The 95 per cent bootstrap interval of F1."""
    (scores,) = _resampled_f1([(credit, answered)])
    low, high = np.percentile(scores, [2.5, 97.5]).tolist()
    return low, high


def paired_p(first: tuple[Values, Values], second: tuple[Values, Values]) -> float:
    """Paired bootstrap test: the chance of so large a difference in F1, either way, if there were none."""
    first_scores, second_scores = _resampled_f1([first, second])
    observed = f1(*first) - f1(*second)
    as_large = np.abs(first_scores - second_scores - observed) >= abs(observed) - 1e-9
    return float((as_large.sum() + 1) / (RESAMPLES + 1))


def calibration_error(credit: Values, confidence: Values) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width weighted by their size."""
    bins = np.minimum(confidence * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)
    return float(np.abs(np.bincount(bins, credit - confidence)).sum() / len(credit))


def confident_half(credit: Values, confidence: Values) -> float:
    """The precision of the more confident half. Instances tied at the median count in proportion."""
    median = np.sort(confidence)[len(confidence) // 2]
    above, half = credit[confidence > median], len(credit) / 2
    return per_cent(above.sum() + (half - len(above)) * credit[confidence == median].mean(), half)


def _resampled_f1(systems: list[tuple[Values, Values]]) -> list[Values]:
    # Instances have only a few distinct outcomes, so a resample is just a count of each.
    table = np.column_stack([column for system in systems for column in system])
    outcomes, counts = np.unique(table, axis=0, return_counts=True)
    sums = np.random.default_rng(0).multinomial(len(table), counts / len(table), RESAMPLES) @ outcomes
    return [
        200 * sums[:, column] / (sums[:, column + 1] + len(table)) for column in range(0, sums.shape[1], 2)
    ]


def kappa(
    agreement: float, words: Sequence[Hashable], one: Sequence[Hashable], other: Sequence[Hashable]
) -> float | None:
    """Cohen's kappa of two labellings, with chance reckoned within each word. None if chance explains all."""
    uses, ours, theirs = Counter(words), *(Counter(zip(words, each, strict=True)) for each in (one, other))
    chance = sum(count * theirs[pair] / uses[pair[0]] for pair, count in ours.items()) / max(len(words), 1)
    return (agreement - chance) / (1 - chance) if words and chance < 1 - 1e-9 else None
