"""Word vectors as rows, each with its nearest neighbours by cosine."""

import sys
from collections.abc import Iterator, Sequence
from importlib.util import find_spec

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.errors import NotInstalledError
from lexdb.text.keys import word_key

Vectors = NDArray[np.float32]
Word = tuple[str, str | None]  # lemma and part of speech

BLOCK_CELLS = 1 << 24  # similarities held at once
GROUP = 32
BATCH_WORDS = 16384


def require_gensim(purpose: str) -> None:
    if not find_spec("gensim"):
        raise NotInstalledError(
            f"{purpose} needs gensim, which is not installed: it had no build for Python "
            f"{sys.version_info.major}.{sys.version_info.minor} when this lexdb was made. Do this step with "
            "Python 3.13, and the database then works here too. Or try: pip install gensim"
        )


def nearest(vectors: Vectors, count: int) -> tuple[NDArray[np.int32], Vectors]:
    """For each vector, the rows of the `count` nearest others and their cosines, nearest first."""
    size, count = len(vectors), min(count, len(vectors) - 1)
    rows, cosines = np.empty((size, count), np.int32), np.empty((size, count), np.float32)
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
    padded = np.pad(unit, ((0, -size % GROUP), (0, 0)))
    buffer = np.empty((min(size, max(BLOCK_CELLS // size, 1)), len(padded)), np.float32)
    for start in range(0, size if count else 0, len(buffer)):
        words = np.arange(start, min(start + len(buffer), size))
        block = np.matmul(unit[words], padded.T, out=buffer[: len(words)])
        block[:, size:] = block[words - start, words] = -np.inf
        rows[words], cosines[words] = _largest(block, count)
    return rows, cosines


def _largest(block: Vectors, count: int) -> tuple[NDArray[np.int64], Vectors]:
    """The largest values of a row lie in the groups with the largest maxima, so only those are sorted."""
    groups = block.shape[1] // GROUP
    maxima = block.reshape(len(block), GROUP, groups).max(axis=1)
    columns = (_top(maxima, count)[:, :, None] + groups * np.arange(GROUP)).reshape(len(block), -1)
    columns = np.take_along_axis(columns, _top(np.take_along_axis(block, columns, 1), count), 1)
    values = np.take_along_axis(block, columns, 1)
    order = np.lexsort((columns, -values))
    return np.take_along_axis(columns, order, 1), np.take_along_axis(values, order, 1)


def _top(values: Vectors, count: int) -> NDArray[np.int64]:
    first = max(values.shape[1] - count, 0)
    return np.argpartition(values, first, axis=1)[:, first:]


def vector_rows(words: Sequence[Word], vectors: Vectors, neighbours: int) -> Iterator[pa.Table]:
    """Batches for a `vectors` table. The words come commonest first."""
    rows, cosines = nearest(vectors, neighbours)
    keys = [word_key(lemma) for lemma, _ in words]
    preferred: dict[Word, int] = {}
    for row in sorted(range(len(words)), key=lambda row: words[row][0] != words[row][0].lower()):
        preferred.setdefault((keys[row], words[row][1]), row)
    columns = {
        "rank": np.arange(1, len(words) + 1),
        "lemma": [lemma for lemma, _ in words],
        "key": keys,
        "pos": pa.array([pos for _, pos in words], pa.string()),
        "preferred": np.isin(np.arange(len(words)), list(preferred.values())),
        "vector": _lists(vectors),
        "neighbours": _lists(rows + 1),
        "similarities": _lists(cosines),
    }
    table = pa.table(columns)
    return (table.slice(start, BATCH_WORDS) for start in range(0, len(words), BATCH_WORDS))


def _lists(matrix: NDArray[np.generic]) -> pa.Array:
    return pa.LargeListArray.from_arrays(np.arange(len(matrix) + 1) * matrix.shape[1], matrix.ravel())
