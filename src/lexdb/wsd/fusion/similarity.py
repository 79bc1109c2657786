"""The cosine between a token's context and each of its senses, in a vector space."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexdb.store.matrices import Matrix, unit
from lexdb.wsd.candidates import Candidates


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
