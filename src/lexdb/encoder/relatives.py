"""What a concept's relatives say of it."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from lexdb.store.matrices import Matrix, unit


class Relatives:
    """`links` lead from a `concept` to an `other`. Only those among the sorted `concepts` count."""

    def __init__(self, concepts: NDArray[Any], links: Mapping[str, Any]) -> None:
        known = np.isin(links["concept"], concepts) & np.isin(links["other"], concepts)
        ends = tuple(concepts.searchsorted(links[end][known]) for end in ("concept", "other"))
        self._links = sparse.csr_array(
            (np.ones(known.sum(), np.float32), ends), (len(concepts), len(concepts))
        )

    def mean(self, vectors: Matrix) -> Matrix:
        """For each concept, the direction of its relatives' vectors, or zeros."""
        return unit(self._links @ vectors)
