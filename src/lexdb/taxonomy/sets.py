"""A set of numbers for each node, and what the sets of two nodes share.

The same code compares one pair of nodes, given as two numbers, and many pairs, given as two arrays.
"""

from typing import Any, NamedTuple

import numpy as np

from lexdb.store.runs import Numbers, runs

OneOrMany = Any  # a number, or an array with one for each pair


class Shared(NamedTuple):
    """What pairs of sets share, pair after pair: the members, and their values in either set."""

    members: Numbers
    in_a: Numbers
    in_b: Numbers
    starts: Numbers | None  # of each pair's; None if there is one pair

    def sizes(self) -> OneOrMany:
        return len(self.members) if self.starts is None else np.diff(self.starts, append=len(self.members))

    def last(self, values: Numbers) -> OneOrMany:
        return values[-1] if self.starts is None else values[self.starts + self.sizes() - 1]

    def least(self, values: Numbers) -> OneOrMany:
        return min(values.tolist()) if self.starts is None else np.minimum.reduceat(values, self.starts)

    def greatest(self, values: Numbers) -> OneOrMany:
        return max(values.tolist()) if self.starts is None else np.maximum.reduceat(values, self.starts)

    def place_of_greatest(self, integers: Numbers) -> OneOrMany:
        if self.starts is None:
            return integers.argmax()
        return self.greatest(integers * len(integers) + np.arange(len(integers))) % len(integers)


class Sets:
    """Each member has a value. `nodes` and, for each of them, `members` must be in ascending order."""

    def __init__(self, count: int, nodes: Numbers, members: Numbers, values: Numbers | None = None) -> None:
        self.sizes = np.bincount(nodes, minlength=count)
        self.starts = np.append(0, self.sizes.cumsum())
        self.members = members.astype(np.int32)
        self.values = self.members[:0] if values is None else values.astype(np.int32)
        self._start_at = self.starts.data

    def __getitem__(self, node: int) -> slice:
        return slice(self._start_at[node], self._start_at[node + 1])

    def places(self, nodes: Numbers) -> tuple[Numbers, Numbers]:
        """For each member of these nodes' sets, which of the nodes has it, and its place in `members`."""
        return runs(self.starts.take(nodes), self.sizes.take(nodes))

    def shared(self, a: OneOrMany, b: OneOrMany) -> Shared:
        """This needs all sets to end with the same member, so that any two share one."""
        if not isinstance(a, np.ndarray):
            x, y = self[a], self[b]
            in_a, in_b = _matching(self.members[x], self.members[y])
            return Shared(self.members[x][in_a], self.values[x][in_a], self.values[y][in_b], None)
        (a_pair, of_a), (b_pair, of_b) = self.places(a), self.places(b)
        a_members = self.members.take(of_a)
        in_a, in_b = _matching(a_pair << 32 | a_members, b_pair << 32 | self.members.take(of_b))
        members = a_members.take(in_a)
        starts = np.append(0, np.flatnonzero(members == self.members[-1]) + 1)[:-1]
        return Shared(members, self.values.take(of_a.take(in_a)), self.values.take(of_b.take(in_b)), starts)


def _matching(a: Numbers, b: Numbers) -> tuple[Numbers, Numbers]:
    """The places of the numbers that two ascending arrays share. None of `a` may be above all of `b`."""
    in_b = b.searchsorted(a)
    (in_a,) = (b.take(in_b) == a).nonzero()
    return in_a, in_b.take(in_a)


def where(condition: OneOrMany, then: OneOrMany, otherwise: OneOrMany) -> OneOrMany:
    """NumPy's, which for one pair would take longer than all the rest."""
    if isinstance(condition, np.ndarray):
        return np.where(condition, then, otherwise)
    return then if condition else otherwise
