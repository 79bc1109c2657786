"""What has been learnt of a language: a file in models/, which scripts/train_analyser writes."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import numpy.typing as npt

type Arrays = Mapping[str, npt.NDArray[Any]]

_SAME_MODEL = {"no": "nb", "bs": "hr", "ms": "id"}


@cache
def model_of(lang: str) -> Arrays:
    """The language's arrays by name, or none if it has no model."""
    path = files("lexdb.text") / "models" / f"{_SAME_MODEL.get(lang, lang)}.npz"
    if not path.is_file():
        return {}
    with path.open("rb") as file:
        return dict(np.load(file))


def lines(model: Arrays, name: str) -> list[str]:
    """A list of strings, which the file keeps as one array of bytes."""
    return model[name].tobytes().decode().split("\n") if len(model.get(name, ())) else []


def table(model: Arrays, name: str) -> dict[str, str]:
    """A dictionary of strings, kept as a key and its value on alternate lines."""
    both = lines(model, name)
    return dict(zip(both[::2], both[1::2], strict=True))


class Linear:
    """A weight for each named feature. Scores are whole numbers, in UNITs of log odds."""

    UNIT = 64

    def __init__(self, weights: dict[str, int]) -> None:
        self._weight = weights.get

    @classmethod
    def of(cls, model: Arrays, name: str) -> "Linear | None":
        if name not in model:
            return None
        return cls(dict(zip(lines(model, f"{name}_features"), model[name].tolist(), strict=True)))

    def score(self, features: Iterable[str]) -> int:
        return sum(filter(None, map(self._weight, features)))

    @classmethod
    def chances(cls, scores: Sequence[int]) -> list[float]:
        """The probability of each of some rivals. What is left goes to none of them, which scores 0."""
        if len(scores) == 1:  # most often, and in half the time
            return [1 / (1 + math.exp(-scores[0] / cls.UNIT))]
        odds = [math.exp(score / cls.UNIT) for score in scores]
        total = 1 + sum(odds)
        return [each / total for each in odds]
