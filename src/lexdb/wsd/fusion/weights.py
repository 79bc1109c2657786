"""The weights of fusion: one file that serves any mix of evidence."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from math import isfinite
from pathlib import Path

from lexdb.errors import LexdbError

# By condition, then by feature. A feature weighs the sum of its entries for the conditions that hold:
# "always", the word's part of speech, "with <kind of evidence>", and "uncounted" where there are no counts.
Table = dict[str, dict[str, float]]


def under(table: Table, conditions: Iterable[str]) -> Counter[str]:
    weights: Counter[str] = Counter()
    for condition in sorted(conditions):
        weights.update(table.get(condition, {}))
    return weights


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
        try:
            content = json.loads(path.read_bytes())
            return Weights(_table(content["senses"]), _table(content["fits"]), frozenset(content["tuned_on"]))
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise LexdbError(f"{path} is not a weights file. Make one with lexdb tune.") from error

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
