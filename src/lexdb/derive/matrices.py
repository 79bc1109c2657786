"""Vectors in the database: whole NumPy arrays, since a product with one is far quicker than a join."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexdb.derive.built import schema
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection

Matrix = NDArray[np.float32]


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
