"""Lists of different lengths, laid end to end in one array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]


def runs(starts: Numbers, sizes: Numbers) -> tuple[Numbers, Numbers]:
    """Every place in the runs with these starts and sizes: which run it is in, and the place.

    >>> runs(np.array([7, 0, 3]), np.array([2, 0, 1]))
    (array([0, 0, 2]), array([7, 8, 3]))
    """
    which = np.arange(len(sizes)).repeat(sizes)
    return which, (starts - sizes.cumsum() + sizes).take(which) + np.arange(len(which))


def firsts(ordered: Numbers) -> Numbers:
    """Whether each is the first of a run of equal numbers."""
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first
