"""The cosine between a token's context and each of its senses, in a vector space."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexdb.derive.matrices import Matrix, scale, unit
from lexdb.wsd.candidates import Candidates, Scores

# Candidates are multiplied this many at a time, so that their vectors stay in the processor's cache.
CHUNK = 2048


def near_terms(candidates: Candidates, terms: int) -> sparse.csr_array:
    """The table `near` as a matrix with a row per target."""
    near = candidates.cursor.execute("SELECT token, term, weight FROM near").fetchnumpy()
    rows = candidates.target_of_token[near["token"]]
    return sparse.csr_array(
        (near["weight"].astype(np.float32), (rows, near["term"])), (len(candidates.targets), terms)
    )


def pooled(near: sparse.csr_array, term_vectors: NDArray[np.int8]) -> Matrix:
    """Each target's context as the weighted sum of its terms' vectors."""
    used = np.flatnonzero(np.bincount(near.indices, minlength=1))
    columns = np.empty(near.shape[1], np.int32)
    columns[used] = np.arange(len(used))
    narrow = sparse.csr_array((near.data, columns[near.indices], near.indptr), (near.shape[0], len(used)))
    return unit(narrow @ term_vectors[used].astype(np.float32))


def rows_of(wanted: NDArray[Any], keys: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    """For each wanted key, its row among the sorted `keys`, or else zeros."""
    places = keys.searchsorted(wanted)
    known = keys.searchsorted(wanted, side="right") > places
    found = np.zeros((len(wanted), rows.shape[1]), rows.dtype)
    found[known] = rows[places[known]]
    return found


def cosines(
    candidates: Candidates, contexts: Matrix, concepts: NDArray[Any], vectors: NDArray[np.int8]
) -> Scores:
    """`contexts` has a unit row per target, and `vectors` one for each of `concepts`. Others score 0."""
    senses = rows_of(candidates.choices["concept"].to_numpy(), concepts, vectors).astype(np.float32)
    target = candidates.target_of_token[candidates.token]
    products = np.empty(len(candidates))
    for start in range(0, len(candidates), CHUNK):
        part = slice(start, start + CHUNK)
        products[part] = np.einsum(
            "ij,ij->i", senses.take(candidates.choice[part], 0), contexts.take(target[part], 0)
        )
    return products / scale(vectors.shape[1])
