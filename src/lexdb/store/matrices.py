"""Vectors in the database: whole NumPy arrays, since a product with one is far quicker than a join."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexdb.store.built import schema
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Pairs:
    """Which contexts to compare with which concepts. A context's pairs are one run of `concepts`."""

    concepts: NDArray[np.int64]
    concept: NDArray[np.int64]  # for each pair, its place in `concepts`
    context: NDArray[np.int64]  # for each pair, its row among the contexts

    @cached_property
    def by_run(self) -> tuple[NDArray[np.int64], NDArray[np.int64], list[list[int]]]:
        """The contexts and the pairs, sorted by run; and each run's start, length and number of contexts."""
        starts = np.flatnonzero(np.diff(self.context, prepend=-1))
        sizes, order = np.diff(starts, append=len(self.context)), self.concept[starts].argsort(kind="stable")
        starts, sizes = starts[order], sizes[order]
        firsts, places, counts = np.unique(self.concept[starts], return_index=True, return_counts=True)
        pairs = np.arange(len(self.context)) + (starts - sizes.cumsum() + sizes).repeat(sizes)
        return self.context[starts], pairs, np.column_stack([firsts, sizes[places], counts]).tolist()


def save(connection: Connection, name: str, array: NDArray[Any]) -> None:
    file = io.BytesIO()
    np.save(file, array)
    connection.execute("INSERT INTO matrices VALUES (?, ?)", [name, file.getvalue()])


def read(connection: Connection, stage: str, lang: str) -> dict[str, NDArray[Any]]:
    """All that a stage saved."""
    rows = connection.execute(f"SELECT name, npy FROM {schema(stage, lang)}.matrices").fetchall()
    return {name: np.load(io.BytesIO(npy)) for name, npy in rows}


def load(snapshot: Snapshot, stage: str, lang: str) -> dict[str, NDArray[Any]]:
    """`read`, once per version of the database."""
    with snapshot.cursor() as cursor:
        return snapshot.cached(("matrices", stage, lang), lambda: read(cursor, stage, lang))


def unit(vectors: Matrix) -> Matrix:
    """Each row at length 1. A row of zeros stays one."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, 1e-12)[:, None], np.float32)


def centred(vectors: Matrix) -> Matrix:
    """Unit rows without the direction that they all share, which says nothing about meaning."""
    vectors = unit(vectors)
    present = vectors.any(axis=1, keepdims=True)
    vectors -= vectors.sum(axis=0) / max(present.sum(), 1) * present
    return unit(vectors)


def scale(dimensions: int) -> float:
    """The length of a stored unit vector: a typical element is 32, a quarter of a byte's range."""
    return min(32 * dimensions**0.5, 1000.0)


def as_bytes(vectors: Matrix) -> NDArray[np.int8]:
    return (vectors * np.float32(scale(vectors.shape[1]))).round().clip(-127, 127).astype(np.int8)


def rows_of(wanted: NDArray[Any], keys: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    """For each wanted key, its row among the sorted `keys`, or else zeros."""
    if not len(keys):
        return np.zeros((len(wanted), rows.shape[1]), rows.dtype)
    places = keys.searchsorted(wanted)
    found = rows.take(places, 0, mode="clip")
    found[keys.take(places, mode="clip") != wanted] = 0
    return found


def cosines(
    pairs: Pairs, contexts: Matrix, concepts: NDArray[Any], vectors: NDArray[np.int8]
) -> NDArray[np.float64]:
    """`contexts` has unit rows, and `vectors` a row for each of `concepts`. Other concepts score 0."""
    return np.asarray(cosines_with_each(pairs, contexts, [(concepts, vectors)])[0])


def cosines_with_each(
    pairs: Pairs, contexts: Matrix, sets: Sequence[tuple[NDArray[Any], NDArray[np.int8]]]
) -> NDArray[np.float64]:
    """A row of `cosines` for each set of concepts and their vectors."""
    dimensions = contexts.shape[1]
    senses = np.stack([rows_of(pairs.concepts, *each) for each in sets], axis=1).reshape(-1, dimensions)
    context_order, pair_order, runs = pairs.by_run
    products, done = [np.zeros(0, np.float32)], 0
    # A word's senses meet all its contexts at once. Unlike BLAS, einsum rounds alike in every batch.
    for first, size, count in runs:
        own = senses[first * len(sets) : (first + size) * len(sets)].astype(np.float32)
        products.append(
            np.einsum("cd,sd->cs", contexts.take(context_order[done : done + count], 0), own).ravel()
        )
        done += count
    found = np.empty((len(sets), len(pair_order)))
    found[:, pair_order] = np.concatenate(products).reshape(-1, len(sets)).T
    return found / scale(dimensions)
