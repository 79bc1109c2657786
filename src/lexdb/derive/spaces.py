"""Vector spaces of terms, and each profile's concepts placed in them."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from lexdb.store.built import Built, schema
from lexdb.store.matrices import Matrix, as_bytes, centred, save, unit
from lexdb.store.sql import Connection

PROFILES = ("glosses", "usages", "pairs")
TOPICS = 128


# BLAS threads only get in each other's way on matrices this narrow, and would change the rounding.
@threadpool_limits.wrap(1)  # type: ignore[untyped-decorator]
def build_spaces(connection: Connection, lang: str) -> None:
    """Save `<space>` (a row per term), `<profile>` (its concepts) and `<space> <profile>` (their rows)."""
    [(size,)] = connection.execute("SELECT count(*) FROM terms").fetchall()
    profiles = {}
    for name in PROFILES:
        if Built(connection).has(name, lang):
            rows = connection.execute(f"FROM {schema(name, lang)}.profile").fetchnumpy()
            concepts, starts = np.unique(rows["concept"], return_index=True)
            weights = rows["weight"].astype(np.float32) / 1000
            profiles[name] = sparse.csr_array(
                (weights, rows["term"], [*starts, len(weights)]), (len(concepts), size)
            )
            save(connection, name, concepts)
    spaces = {"topics": _topics(profiles["glosses"])} if lang == "en" and profiles["glosses"].nnz else {}
    given = connection.sql("FROM term_vectors").to_arrow_table()
    if len(given):
        vectors = given["vector"].combine_chunks().flatten().to_numpy().reshape(len(given), -1)
        spaces["vectors"] = np.zeros((size, vectors.shape[1]), np.float32)
        spaces["vectors"][given["term"].to_numpy()] = vectors
        spaces["vectors"] = centred(spaces["vectors"])
    for space, terms in spaces.items():
        save(connection, space, as_bytes(terms))
        for name, profile in profiles.items():
            save(connection, f"{space} {name}", as_bytes(centred(_product(profile, terms))))


def _topics(glosses: sparse.csr_array) -> Matrix:
    """Latent semantic analysis of the extended glosses, by two rounds of subspace iteration."""
    basis = np.random.default_rng(0).standard_normal((glosses.shape[0], TOPICS), np.float32)
    for _ in range(2):
        basis = _product(glosses, _orthonormal(_product(glosses.T, basis)))
    return unit(_product(glosses.T, centred(basis)))


def _product(left: sparse.sparray, right: Matrix) -> Matrix:
    """`left @ right` in two threads, each with half the columns. That changes no digit."""
    product = np.empty((left.shape[0], right.shape[1]), np.float32)

    def fill(columns: slice) -> None:
        product[:, columns] = left @ right[:, columns]

    with ThreadPoolExecutor(2) as pool:
        middle = right.shape[1] // 2
        list(pool.map(fill, [slice(middle), slice(middle, None)]))
    return product


def _orthonormal(columns: Matrix) -> Matrix:
    """A basis of the columns' span. Through their small Gram matrix this is many times quicker than QR."""
    values, rotation = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    kept = values > values.max(initial=0) * 1e-6
    basis: Matrix = columns @ (rotation * kept / np.sqrt(np.where(kept, values, 1))).astype(np.float32)
    return basis
