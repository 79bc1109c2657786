"""What a trained encoder tells the analyser: each token's class, and which runs of tokens are multiwords."""

from collections.abc import Mapping

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.store.matrices import Matrix, unit
from lexdb.text.tokeniser import Ints


class EncoderOpinion:
    def __init__(self, words: NDArray[np.float16], head: Mapping[str, Matrix], knows_phrases: bool) -> None:
        self._words, self._head, self._knows_phrases = words, head, knows_phrases
        scores = self._scores(words)[:, :-1]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        self.classes: Matrix = odds / odds.sum(axis=1, keepdims=True)

    def joined(self, first: Ints, last: Ints) -> Matrix | None:
        return self._scores(self._means(first, last))[:, -1] if self._knows_phrases else None

    def vectors(self, first: Ints, last: Ints) -> pa.Array:
        return pa.FixedSizeListArray.from_arrays(self._means(first, last).ravel(), self._words.shape[1])

    def _means(self, first: Ints, last: Ints) -> NDArray[np.float16]:
        means = self._words[first]
        for row in np.flatnonzero(last > first).tolist():
            means[row] = self._words[first[row] : last[row] + 1].mean(axis=0)
        return means

    def _scores(self, words: NDArray[np.float16]) -> Matrix:
        # BLAS would round a row according to how many others there are.
        products = np.einsum("wd,cd->wc", unit(words.astype(np.float32)), self._head["readings"].T.copy())
        return np.asarray(products + self._head["readings_bias"])
