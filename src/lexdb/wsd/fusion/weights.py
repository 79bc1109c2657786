"""The weights of fusion: one file that serves any mix of evidence."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from importlib.resources import files
from math import isfinite
from pathlib import Path

from lexdb.errors import InputError
from lexdb.wsd.fusion.kinds import FEATURES, FIT_BY_BEST, FIT_FEATURES, KINDS

CLASSES = ("n", "v", "a", "r", "?")

# By condition, then by feature. A feature weighs the sum of its entries for the conditions that hold:
# "always", the word's part of speech, "with <kind of evidence>", "uncounted" where there are no counts, and
# "repeated" where the ingested corpus is the one that the shipped evidence was learnt from.
Table = dict[str, dict[str, float]]


def under(table: Table, conditions: Iterable[str]) -> Counter[str]:
    weights: Counter[str] = Counter()
    for condition in sorted(conditions):
        weights.update(table.get(condition, {}))
    return weights


def added(*tables: Table) -> Table:
    total: dict[str, Counter[str]] = {}
    for table in tables:
        for condition, weights in table.items():
            total.setdefault(condition, Counter()).update(weights)
    return {condition: dict(weights) for condition, weights in total.items()}


@dataclass(frozen=True)
class Weights:
    senses: Table  # which sense is meant
    fits: Table  # whether any is
    tuned_on: frozenset[int] = frozenset()  # digests of the user's sentences, which eval will not score

    @staticmethod
    @cache
    def shipped() -> "Weights":
        return Weights.read(Path(str(files("lexdb.wsd.fusion") / "weights.json")))

    @staticmethod
    def read(path: Path) -> "Weights":
        return Weights.parse(path.read_bytes(), str(path))

    @staticmethod
    def parse(text: str | bytes, name: str) -> "Weights":
        try:
            content = json.loads(text)
            weights = Weights(
                _table(content["senses"]), _table(content["fits"]), frozenset(content["tuned_on"])
            )
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise InputError(f"{name} is not a weights file. Make one with lexdb tune.") from error
        _check_names(weights.senses, {feature.name for feature in FEATURES}, name)
        _check_names(weights.fits, {*FIT_FEATURES, *FIT_BY_BEST}, name)
        return weights

    @property
    def kinds(self) -> set[str]:
        """The kinds of evidence that have a weight."""
        weighed = {name for weights in self.senses.values() for name in weights}
        return {kind for feature in FEATURES if feature.name in weighed for kind in feature.kinds}

    def write(self, path: Path) -> None:
        content = {"senses": self.senses, "fits": self.fits, "tuned_on": sorted(self.tuned_on)}
        path.write_text(json.dumps(content, indent=1, sort_keys=True) + "\n", encoding="utf-8")

    @cached_property
    def checksum(self) -> str:
        return hashlib.sha256(json.dumps([self.senses, self.fits], sort_keys=True).encode()).hexdigest()[:16]


def _table(content: dict[str, dict[str, float]]) -> Table:
    if not all(isfinite(weight) for weights in content.values() for weight in weights.values()):
        raise ValueError
    return content


def _check_names(table: Table, features: set[str], name: str) -> None:
    """A misspelt name would weigh nothing."""
    conditions = {"always", "uncounted", "repeated", *CLASSES, *(f"with {kind}" for kind in KINDS)}
    used = {feature for weights in table.values() for feature in weights}
    for what, given, known in (("condition", {*table}, conditions), ("feature", used, features)):
        for unknown in sorted(given - known):
            nearest = get_close_matches(unknown, sorted(known), 1, 0)[0]
            raise InputError(f"{name}: there is no {what} {unknown!r}. The nearest is {nearest!r}.")
