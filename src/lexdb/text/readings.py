"""Readings: the words that a token may be, each with its probability, and the columns that they become."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexdb.text.tokeniser import Floats, Ints
from lexdb.text.tokens import READING

POS_OF_UPOS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UPOS_OF_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}

# A less likely reading is not worth the engine's time.
MIN_READING = 0.08
# An answer adds to F1 only if its chance is above half of F1. So a token whose readings have less
# than this between them is left without any.
MIN_TOTAL = 0.4


class Reading(NamedTuple):
    key: str
    pos: str
    probability: float


class Analysis(NamedTuple):
    """A form under one tag: the token table's columns, and its readings if that tag is right."""

    key: str
    upos: str | None
    pos: str | None
    readings: tuple[Reading, ...] = ()


class Rivals:
    """Gathers the analyses that compete for each token of a batch."""

    def __init__(self, analyses: Sequence[Analysis], chosen: Ints) -> None:
        """`chosen` is the place of the analysis that describes each token if it ends up with no reading."""
        self.analyses, self._chosen = list(analyses), chosen.copy()
        # Each token's chance of being a word at all, rather than part of a longer one that was not joined.
        self.alone = np.ones(len(chosen), np.float32)
        none = np.zeros(0, np.int64)
        self._token, self._analysis, self._particle, self._chance = none, none, none, np.zeros(0)

    @classmethod
    def certain(cls, analyses: Sequence[Analysis], chosen: Ints) -> "Rivals":
        rivals = cls(analyses, chosen)
        rivals.add(np.arange(len(chosen)), chosen, np.ones(len(chosen), np.float32))
        return rivals

    def add(self, tokens: Ints, analysis: Ints, chance: Floats, particle: Ints | None = None) -> None:
        self._token = np.append(self._token, tokens)
        self._analysis = np.append(self._analysis, analysis)
        self._chance = np.append(self._chance, chance)
        self._particle = np.append(self._particle, np.full(len(tokens), -1) if particle is None else particle)

    def places(self, analyses: Sequence[Analysis]) -> Ints:
        """Take in more analyses."""
        self.analyses += analyses
        return np.arange(len(self.analyses) - len(analyses), len(self.analyses))

    def scale(self, factors: Floats) -> None:
        """Multiply the chances of all that each token has so far."""
        self._chance *= factors[self._token]

    def replace(self, tokens: Ints, analysis: Ints) -> None:
        """Give some tokens one analysis in place of all that they have."""
        factors = np.ones(len(self._chosen), np.float32)
        factors[tokens] = 0
        self.scale(factors)
        self._chosen[tokens] = analysis
        self.add(tokens, analysis, np.ones(len(tokens), np.float32))

    def columns(self, kept: Ints) -> dict[str, pa.Array]:
        """`key`, `readings`, `upos` and `pos` of the tokens that are kept."""
        keys, tags, poses, lists = zip(*self.analyses, Analysis("", None, None), strict=True)
        lemmas, classes, probabilities = zip(*chain.from_iterable(lists), Reading("", "", 0), strict=True)
        sizes = np.fromiter(map(len, lists), np.int64, len(lists))
        counts = sizes[self._analysis]
        rival = np.repeat(np.arange(len(counts)), counts)
        reading = np.arange(len(rival)) + (sizes.cumsum()[self._analysis] - counts.cumsum())[rival]
        probability = self._chance[rival] * np.array(probabilities)[reading]
        rows = np.full(len(self._chosen), len(kept))  # the tokens that are dropped go past the end
        rows[kept] = np.arange(len(kept))
        row = rows[self._token[rival]]

        likely = probability >= MIN_READING
        totals = np.bincount(row, probability * likely, len(kept) + 1)
        order = np.flatnonzero(likely & (totals[row] >= MIN_TOTAL) & (row < len(kept)))
        order = order[np.argsort(2 * row[order] - probability[order], kind="stable")]
        rival, reading, row = rival[order], reading[order], row[order]
        offsets = np.append(0, np.bincount(row, minlength=len(kept)).cumsum())

        has_any = offsets[1:] > offsets[:-1]
        best = offsets[:-1][has_any]
        analysis = self._chosen[kept]
        analysis[has_any] = self._analysis[rival[best]]
        key = analysis.copy()
        key[has_any] = len(keys) + reading[best]
        strings = pa.array(keys + lemmas, pa.string())
        particle = self._particle[rival]
        fields = [
            strings.take(len(keys) + reading),
            pa.array(classes, pa.string()).take(reading),
            pa.array((probability[order] * self.alone[kept[row]]).astype(np.float32)),
            pa.array((rows[particle] - row).astype(np.int32), mask=particle < 0),
        ]
        readings = pa.StructArray.from_arrays(fields, fields=list(READING))
        return {
            "key": strings.take(key),
            "readings": pa.ListArray.from_arrays(offsets.astype(np.int32), readings),
            "upos": pa.array(tags, pa.string()).take(analysis),
            "pos": pa.array(poses, pa.string()).take(analysis),
        }
