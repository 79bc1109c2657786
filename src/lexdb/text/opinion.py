"""What a trained encoder makes of some tokens, and how that is weighed against the analyser's own view."""

import math
from collections.abc import Callable
from typing import Protocol

import numpy as np
import pyarrow as pa

from lexdb.text.pos_tagger import TAGS
from lexdb.text.tokeniser import Floats, Ints, Split

OWN, ENCODER = 0.7, 0.5  # the weights of their log chances of a tag
OWN_JOIN, ENCODER_JOIN = 0.7, 0.7  # and of their log odds of a multiword

CLASSES = ("noun", "verb", "adjective", "adverb", "name", "no sense")
_CLASSES_OF_TAG = {
    "NOUN": ["noun"],
    "PROPN": ["name"],
    "VERB": ["verb"],
    "COP": ["verb"],
    "ADJ": ["adjective"],
    "NUM": ["adjective", "no sense"],
    "ADV": ["adverb"],
    "PRT": ["adverb", "no sense"],
    "X": ["name", "no sense"],
}
# A row for each tag that a word can have, which PUNCT is not.
_SUMS = np.array([np.isin(CLASSES, _CLASSES_OF_TAG.get(tag, ["no sense"])) for tag in TAGS[:-1]], np.float32)
_LEAST = 1e-4  # chance, so that neither side has a veto


class Opinion(Protocol):
    """Of the tokens of a `Split`. A run of them is given by its first and last."""

    classes: Floats  # a row per token: the chance of each of CLASSES

    def joined(self, first: Ints, last: Ints) -> Floats | None:
        """The log odds that each run is one multiword. None outside English."""

    def vectors(self, first: Ints, last: Ints) -> pa.Array:
        """One for each run."""


type Reader = Callable[[Ints, Split], Opinion]  # from each sentence's block, and the tokens


def reweigh_tags(opinion: Opinion, scores: Floats, tokens: Ints) -> Floats:
    """From and to log chances up to a constant, with a row per tag and a column per token."""
    mixed = OWN * scores + ENCODER * np.log(_SUMS @ opinion.classes[tokens].T + _LEAST)
    return np.asarray(mixed, np.float32)


def reweigh_multiword(chance: float, joined: float) -> float:
    own = min(max(chance, _LEAST), 1 - _LEAST)
    return (1 + math.tanh((OWN_JOIN * math.log(own / (1 - own)) + ENCODER_JOIN * joined) / 2)) / 2
