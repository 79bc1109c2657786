"""The hypernym links of a wordnet, and the ancestors and depths that follow from them."""

from functools import cached_property
from math import nan
from typing import NamedTuple

import numpy as np

from lexdb.errors import InputError
from lexdb.store.lineage import Lineage, Lineages
from lexdb.store.memory import Reader
from lexdb.store.runs import Numbers, firsts
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.taxonomy.nodes import Nodes
from lexdb.taxonomy.sets import OneOrMany, Sets, where

MAX_PATHS = 100_000  # from one concept to the roots; WordNet has up to 12


class Depths(NamedTuple):
    """The fewest and the most links from each node to a root."""

    least: Numbers
    most: Numbers


class Hierarchy:
    """Each part is built when it is first needed. Its lists hold concepts, and its arrays hold nodes."""

    def __init__(self, reader: Reader, nodes: Nodes, lineage: Lineage) -> None:
        self.reader, self.nodes, self.lineage = reader, nodes, lineage
        self.root = nodes.count  # a virtual one above all the others, at which verbs meet
        statement = f"WITH overruled AS ({sql('taxonomy/overruled')})\n{sql('taxonomy/links')}"
        lower, upper = map(nodes.find, reader.arrays(statement, lineage=list(lineage)))
        loaded = (lower >= 0) & (upper >= 0)
        self._lower, self._upper = _sorted(lower[loaded], upper[loaded])
        self._parents = Sets(nodes.count, self._lower, self._upper)
        self.hypernyms = _Linked(nodes, self._parents)

    @classmethod
    def of(cls, snapshot: Snapshot, *lexicons: str) -> "Hierarchy":
        """The hierarchy in which these wordnets' concepts are compared."""

        def find() -> Hierarchy:
            lineage = Lineages.of(snapshot).of_hierarchy(lexicons)
            return snapshot.cached(
                ("hierarchy", lineage), lambda: cls(Reader.of(snapshot), Nodes.of(snapshot), lineage)
            )

        return snapshot.cached(("hierarchy of", lexicons), find)

    @cached_property
    def hyponyms(self) -> "_Linked":
        return _Linked(self.nodes, Sets(self.nodes.count, *_sorted(self._upper, self._lower)))

    def paths(self, concept: int) -> list[list[int]]:
        """Each way down from a root. In a cycle, a path starts where it would repeat itself."""
        paths, growing = [], [[concept]]
        while growing:
            path = growing.pop()
            while len(above := self.hypernyms[path[-1]]) == 1 and above[0] not in path:
                path.append(above[0])
            if longer := [[*path, each] for each in reversed(above) if each not in path]:
                growing += longer
            else:
                paths.append(path[::-1])
            if len(paths) > MAX_PATHS:
                raise InputError(f"The concept {concept} has over {MAX_PATHS:,} hypernym paths.")
        return paths

    def roots(self, concept: int) -> list[int]:
        above = self.ancestors.members[self.ancestors[self.nodes[concept]]][:-1]
        return self._concepts(above[self.depths.most[above] == 0])

    def common(self, a: int, b: int) -> list[int]:
        return self._concepts(self.ancestors.shared(self.nodes[a], self.nodes[b]).members[:-1])

    def lowest_common(self, a: int, b: int, by_least_depth: bool) -> list[int]:
        common = self.ancestors.shared(self.nodes[a], self.nodes[b]).members[:-1]
        depths = (self.depths.least if by_least_depth else self.depths.most)[common]
        return self._concepts(common[depths == max(depths.tolist(), default=0)])

    def way(self, a: int, b: int) -> list[int]:
        """The concepts after `a` on a shortest path to `b`."""
        common = self.ancestors.shared(self.nodes[a], self.nodes[b])
        if common.sizes() == 1:
            return []
        turn = int(self.nodes.concepts[common.members[(common.in_a + common.in_b).argmin()]])
        to_a, to_b = [turn], [turn]
        for way, end in ((to_a, a), (to_b, b)):
            reached = self.hypernyms.reach(end)
            while way[-1] != end:
                way.append(reached[way[-1]])
        return [*reversed(to_a), *to_b[1:]][1:]

    def distance(self, a: OneOrMany, b: OneOrMany, has_root: OneOrMany) -> OneOrMany:
        """The fewest links between nodes by way of a common ancestor, or of the virtual root; else NaN."""
        common = self.ancestors.shared(a, b)
        return where(has_root | (common.sizes() > 1), common.least(common.in_a + common.in_b), nan)

    @cached_property
    def ancestors(self) -> Sets:
        """For each node, itself and all above it, with the fewest links to each. The virtual root is last."""
        everyone = np.arange(self.nodes.count)
        # Only a fifth of the nodes are hypernyms. The others take over their ancestors in one step.
        trunk = self._climb(np.flatnonzero(np.bincount(self._upper)))
        link, places = trunk.places(self._upper)
        nodes, members, links = _nearest(
            np.concatenate([everyone, everyone, self._lower[link]]),
            np.concatenate([everyone, np.full_like(everyone, self.root), trunk.members[places]]),
            np.concatenate([np.zeros(2 * len(everyone), np.int32), trunk.values[places] + 1]),
        )
        ancestors = Sets(self.nodes.count, nodes, members, links)
        ancestors.values[ancestors.starts[1:] - 1] = np.maximum.reduceat(links, ancestors.starts[:-1]) + 1
        return ancestors

    @cached_property
    def depths(self) -> Depths:
        """Links that close a cycle are not followed."""
        link, places = self.ancestors.places(self._upper)
        cyclic = link[self.ancestors.members[places] == self._lower[link]]
        lower, upper = np.delete(self._lower, cyclic), np.delete(self._upper, cyclic)
        least, most = np.zeros((2, self.root + 1), np.int64)
        least[lower] = -1
        level, depth = least == 0, 0  # the nodes that some path of `depth` links joins to a root
        while len(below := lower[level[upper]]):
            depth += 1
            least[below[least[below] < 0]] = most[below] = depth
            level = np.zeros_like(level)
            level[below] = True
        return Depths(least, most)

    @cached_property
    def precedence(self) -> Numbers:
        """Of the nodes at a depth, the first by name has the highest number, and the virtual root has 0."""
        (concepts,) = self.reader.arrays(sql("taxonomy/by_name"), lineage=list(self.lineage))
        precedence = np.append(np.ones(self.root, np.int64), 0)
        precedence[self.nodes.find(concepts)] = np.arange(len(concepts) + 1, 1, -1)
        return precedence

    def _concepts(self, nodes: Numbers) -> list[int]:
        concepts: list[int] = self.nodes.concepts[nodes].tolist()
        return concepts

    def _climb(self, start: Numbers) -> Sets:
        """The ancestors of these nodes, breadth first, so that a cycle ends the walk."""
        level = seen = start << 32 | start
        levels = [level]
        while len(level):
            step, places = self._parents.places(level & _LOW_HALF)
            level = np.sort(level[step] & ~_LOW_HALF | self._parents.members[places])
            level = level[firsts(level) & (seen.take(seen.searchsorted(level), mode="clip") != level)]
            seen = np.sort(np.append(seen, level), kind="stable")
            levels.append(level)
        found = np.concatenate(levels)
        links = np.arange(len(levels)).repeat([*map(len, levels)])
        return Sets(self.nodes.count, *_nearest(found >> 32, found & _LOW_HALF, links))


_LOW_HALF = (1 << 32) - 1


class _Linked(dict[int, list[int]]):
    """The concepts that each concept has a link to."""

    def __init__(self, nodes: Nodes, sets: Sets) -> None:
        self._nodes, self._sets, self._concepts = nodes, sets, nodes.concepts[sets.members].data

    def __missing__(self, concept: int) -> list[int]:
        linked: list[int] = self._concepts[self._sets[self._nodes[concept]]].tolist()
        self[concept] = linked
        return linked

    def reach(self, concept: int) -> dict[int, int]:
        """Itself and all that links lead to from it, nearest first, each with the one before it."""
        reached, level = {concept: concept}, [concept]
        while level:
            new = {each: last for last in level for each in self[last] if each not in reached}
            level = sorted(new)
            reached |= {each: new[each] for each in level}
        return reached


def _sorted(nodes: Numbers, members: Numbers) -> tuple[Numbers, Numbers]:
    keys = np.sort(nodes << 32 | members)
    keys = keys[firsts(keys)]
    return keys >> 32, keys & _LOW_HALF


def _nearest(nodes: Numbers, members: Numbers, links: Numbers) -> tuple[Numbers, Numbers, Numbers]:
    """Each pair of node and member once, in order, with its fewest links. One key sorts quickest."""
    keys = np.sort(nodes << 38 | members.astype(np.int64) << 13 | links)
    keys = keys[firsts(keys >> 13)]
    return keys >> 38, keys >> 13 & (1 << 25) - 1, keys & (1 << 13) - 1
