"""Vectors in the database: whole NumPy arrays, since a product with one is far quicker than a join."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.store.built import schema
from lexdb.store.runs import Numbers
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection

Matrix = NDArray[np.float32]
# Contexts are rounded at this length. Their products with stored vectors are then whole numbers that a
# float32 holds exactly, so it does not matter in which order BLAS adds.
_CONTEXT_LENGTH = np.float32(16_000)


@dataclass(frozen=True)
class Pairs:
    """Which contexts to compare with which concepts. A context's pairs are one run of `concepts`."""

    concepts: NDArray[np.int64]
    concept: NDArray[np.int64]  # for each pair, its place in `concepts`
    context: NDArray[np.int64]  # for each pair, its row among the contexts

    @cached_property
    def by_shape(self) -> list[tuple[Numbers, Numbers, Numbers]]:
        """For runs of one length that have as many contexts: their places in `concepts` (run, place),
        their contexts (run, context), and their pairs (run, context, place).
        """
        starts = np.flatnonzero(np.diff(self.context, prepend=-1))
        sizes, first = np.diff(starts, append=len(self.context)), self.concept[starts]
        shape = sizes << 32 | np.bincount(first)[first]
        order = np.lexsort((first, shape))
        groups = []
        for group in np.split(order, np.flatnonzero(np.diff(shape[order])) + 1) if len(order) else ():
            size, count = divmod(int(shape[group[0]]), 1 << 32)
            pairs = starts[group].reshape(-1, count, 1) + np.arange(size)
            groups.append((self.concept[pairs[:, 0]], self.context[pairs[:, :, 0]], pairs))
        return groups


def save(connection: Connection, name: str, array: NDArray[Any]) -> None:
    file = io.BytesIO()
    np.save(file, array)
    connection.execute("INSERT INTO matrices VALUES (?, ?)", [name, file.getvalue()])


def read(connection: Connection, stage: str, lang: str) -> dict[str, NDArray[Any]]:
    """All that a stage saved."""
    rows = connection.sql(f"SELECT name, npy FROM {schema(stage, lang)}.matrices").to_arrow_table()
    return {name.as_py(): _array(npy.as_buffer()) for name, npy in zip(*rows.columns, strict=True)}


def _array(npy: pa.Buffer) -> NDArray[Any]:
    """What `np.load` gives, without its copies."""
    np.lib.format.read_magic(file := pa.BufferReader(npy))
    shape, by_column, kind = np.lib.format.read_array_header_1_0(file)
    array = np.frombuffer(npy, kind, offset=file.tell()).reshape(shape, order="F" if by_column else "C")
    return np.require(array, requirements="A")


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
    vectors -= vectors.sum(axis=0) / np.maximum(present.sum(), 1) * present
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
    places, order = np.empty(len(wanted), np.int64), wanted.argsort()
    places[order] = keys.searchsorted(wanted[order])  # several times as quick in order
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
    senses = np.stack([rows_of(pairs.concepts, *each) for each in sets], axis=1)
    found = np.empty((len(pairs.context), len(sets)), np.float32)
    for places, rows, own_pairs in pairs.by_shape:  # a word's senses meet all its contexts at once
        own = senses.take(places, 0).reshape(len(places), -1, contexts.shape[1]).astype(np.float32)
        around = contexts.take(rows, 0)
        around *= _CONTEXT_LENGTH
        found[own_pairs] = (np.rint(around, out=around) @ own.mT).reshape(*own_pairs.shape, -1)
    return np.divide(found.T, scale(contexts.shape[1]) * float(_CONTEXT_LENGTH), dtype=np.float64, order="C")
