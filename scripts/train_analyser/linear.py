"""Fit lexdb.text.model.Linear, and pack strings as that module reads them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from lexdb.text.model import Linear


class Choice(NamedTuple):
    rivals: list[list[str]]  # each one's features
    right: int | None  # None if none of them is
    weight: float = 1


def fit_linear(name: str, choices: Iterable[Choice], penalty: float = 1) -> dict[str, np.ndarray]:
    """Logistic regression among rivals, with a penalty on the squares of the weights."""
    ids: dict[str, int] = {}
    columns, ends, owner, is_right, weights = [], [0], [], [], []
    for choice in choices:
        for place, features in enumerate(choice.rivals):
            columns += [ids.setdefault(feature, len(ids)) for feature in features]
            ends.append(len(columns))
            owner.append(len(weights))
            is_right.append(place == choice.right)
        weights.append(choice.weight)
    matrix = csr_array((np.ones(len(columns)), columns, ends))
    owner, weights = np.array(owner), np.array(weights)
    wanted = np.array(is_right) * weights[owner]

    def loss(w: np.ndarray) -> tuple[float, np.ndarray]:
        scores = matrix @ w
        odds = np.exp(scores.clip(max=50))
        totals = 1 + np.bincount(owner, odds, len(weights))
        value = weights @ np.log(totals) - wanted @ scores + penalty * w @ w / 2
        return value, matrix.T @ (odds * (weights / totals)[owner] - wanted) + penalty * w

    fitted = minimize(loss, np.zeros(len(ids)), jac=True, method="L-BFGS-B", options={"maxiter": 200}).x
    rounded = np.rint(fitted * Linear.UNIT).astype(np.int16)
    kept = np.abs(fitted) > 0.08
    return {name: rounded[kept], f"{name}_features": pack(np.array(list(ids), object)[kept])}


def pack(lines: Iterable[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def pack_table(table: dict[str, str]) -> np.ndarray:
    return pack(line for pair in sorted(table.items()) for line in pair)
