"""Maximum likelihood for the log-linear model, by Newton's method."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from lexdb.tuning.examples import Examples
from lexdb.wsd.candidates import Scores
from lexdb.wsd.fusion.weights import Table, under

ROUNDS = 30
CONVERGED = 0.5  # in log likelihood


def fit(
    groups: Sequence[Examples],
    start: Table,
    stiffness: float,
    conditional_stiffness: float,
    is_free: Callable[[str, str], bool] = lambda *_: True,
) -> Table:
    """The likeliest weights near `start`.

    A stiffness is about how many examples it takes to move a weight: the first for those that always
    hold, the second for the adjustments that a condition makes to them. Only the weights move of
    which `is_free(condition, feature)` holds.
    """
    keys = sorted(
        {(condition, name) for group in groups for condition in group.conditions for name in group.names}
    )
    centre = np.array([start.get(condition, {}).get(name, 0.0) for condition, name in keys])
    free = np.flatnonzero([is_free(*key) for key in keys])
    variance = _variances(groups)
    penalty = np.array(
        [
            variance[name] * (stiffness if condition == "always" else conditional_stiffness)
            for condition, name in keys
        ]
    )
    # Each group's weights are sums of the parameters.
    sums = [
        np.array(
            [
                [name == column and condition in group.conditions for condition, name in keys]
                for column in group.names
            ],
            float,
        )
        for group in groups
    ]

    def measure(parameters: Scores) -> tuple[float, Scores, NDArray[np.float64]]:
        gap = parameters - centre
        loss, gradient, curvature = float(penalty @ gap**2 / 2), penalty * gap, np.diag(penalty)
        for group, to_group in zip(groups, sums, strict=True):
            own_loss, own_gradient, own_curvature = _derivatives(group, to_group @ parameters)
            loss += group.importance * own_loss
            gradient += group.importance * to_group.T @ own_gradient
            curvature += group.importance * to_group.T @ own_curvature @ to_group
        return loss, gradient, curvature

    parameters, length = centre, 1.0
    loss, gradient, curvature = measure(parameters)
    for _ in range(ROUNDS):
        step = np.zeros(len(keys))
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)], gradient[free])
        if gradient @ step < CONVERGED:
            break
        trial = measure(parameters - length * step)
        if trial[0] < loss:
            parameters, length, (loss, gradient, curvature) = parameters - length * step, 1.0, trial
        else:
            length /= 2

    table = {condition: dict(weights) for condition, weights in start.items()}
    for (condition, name), weight in zip(keys, parameters.round(4).tolist(), strict=True):
        if weight or name in table.get(condition, {}):
            table.setdefault(condition, {})[name] = weight
    return table


def hits(groups: Sequence[Examples], table: Table) -> NDArray[np.bool_]:
    """For each choice, whether the first of its best options is right."""
    found = [np.zeros(0, bool)]
    for group in groups:
        weights = under(table, group.conditions)
        scores, starts = group.values @ [weights[name] for name in group.names], _starts(group)
        best = np.flatnonzero(scores == np.maximum.reduceat(scores, starts).repeat(group.sizes))
        found.append(group.right[best[best.searchsorted(starts)]])
    return np.concatenate(found)


def _starts(group: Examples) -> NDArray[np.int64]:
    return np.asarray(group.sizes.cumsum() - group.sizes)


def _variances(groups: Sequence[Examples]) -> dict[str, float]:
    """How much each feature differs between the options of a choice, where it is in use."""
    squares: dict[str, list[float]] = {}
    for group in groups:
        gaps = group.values - group.values[_starts(group)].repeat(group.sizes, axis=0)
        for name, square in zip(group.names, (gaps**2).mean(axis=0).tolist(), strict=True):
            squares.setdefault(name, []).append(square)
    return {name: float(np.mean(values)) + 1e-6 for name, values in squares.items()}


def _derivatives(group: Examples, weights: Scores) -> tuple[float, Scores, NDArray[np.float64]]:
    """The negative log likelihood of the right options, its gradient, and its expected curvature."""
    starts, sizes = _starts(group), group.sizes
    scores = group.values @ weights
    odds = np.exp(np.maximum(scores - np.maximum.reduceat(scores, starts).repeat(sizes), -50))
    chance = odds / np.add.reduceat(odds, starts).repeat(sizes)
    chance_right = np.add.reduceat(chance * group.right, starts)
    wanted = chance * group.right / chance_right.repeat(sizes)
    weighted = group.values * chance[:, None]
    means = np.add.reduceat(weighted, starts)
    return (
        -np.log(chance_right).sum(),
        (chance - wanted) @ group.values,
        weighted.T @ group.values - means.T @ means,
    )
