"""Vectors in the database: whole NumPy arrays, since a product with one is far quicker than a join."""

import io
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lexdb.store.built import schema
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection

Matrix = NDArray[np.float32]
# Pairs are multiplied this many at a time, so that their vectors stay in the processor's cache.
CHUNK = 2048


class Pairs(NamedTuple):
    """Which contexts to compare with which concepts."""

    concepts: NDArray[np.int64]
    concept: NDArray[np.int64]  # for each pair, its place in `concepts`
    context: NDArray[np.int64]  # for each pair, its row among the contexts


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
    places = keys.searchsorted(wanted)
    known = keys.searchsorted(wanted, side="right") > places
    found = np.zeros((len(wanted), rows.shape[1]), rows.dtype)
    found[known] = rows[places[known]]
    return found


def cosines(
    pairs: Pairs, contexts: Matrix, concepts: NDArray[Any], vectors: NDArray[np.int8]
) -> NDArray[np.float64]:
    """`contexts` has unit rows, and `vectors` a row for each of `concepts`. Other concepts score 0."""
    senses = rows_of(pairs.concepts, concepts, vectors).astype(np.float32)
    products = np.empty(len(pairs.concept))
    for start in range(0, len(products), CHUNK):
        part = slice(start, start + CHUNK)
        products[part] = np.einsum(
            "ij,ij->i", senses.take(pairs.concept[part], 0), contexts.take(pairs.context[part], 0)
        )
    return products / scale(vectors.shape[1])
