"""Fit the model of lexdb.text.segmenter."""

from collections.abc import Iterator

import numpy as np
import regex
from linear import Choice, fit_linear

from benchmarks.treebanks import Sentence
from lexdb.text.segmenter import boundary_features
from lexdb.text.tokeniser import UNSPACED
from lexdb.text.vocabulary import Vocabulary


def train_boundaries(vocabulary: Vocabulary, sentences: list[Sentence]) -> dict[str, np.ndarray]:
    return fit_linear("boundaries", _places(vocabulary, sentences), penalty=0.3)


def _places(vocabulary: Vocabulary, sentences: list[Sentence]) -> Iterator[Choice]:
    for sentence in sentences:
        starts = {word.start for word in sentence.words}
        for run in regex.finditer(f"[{UNSPACED}]+", sentence.text):
            for place, features in enumerate(boundary_features(vocabulary, run[0]), run.start() + 1):
                yield Choice([features], 0 if place in starts else None)
