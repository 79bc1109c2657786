"""The loaded concepts, numbered from 0 so that they index arrays."""

from bisect import bisect_left

import numpy as np

from lexdb.errors import NotFoundError
from lexdb.store.memory import Reader
from lexdb.store.runs import Numbers
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql

NOUN, VERB = 1, 2


class Nodes:
    def __init__(self, reader: Reader) -> None:
        concepts, pos = reader.arrays(sql("taxonomy/concepts"))
        order = concepts.argsort(kind="stable")
        self.concepts, self.pos, self.count = concepts[order], pos[order], len(order)
        self._concept_at = self.concepts.data

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Nodes":
        return snapshot.cached("nodes", lambda: cls(Reader.of(snapshot)))

    def __getitem__(self, concept: int) -> int:
        if concept <= self.count and self._concept_at[concept - 1] == concept:
            return concept - 1  # WordNet 3.0's are numbered from 1 without gaps
        node = bisect_left(self._concept_at, concept)
        if node == self.count or self._concept_at[node] != concept:
            raise NotFoundError(f"No loaded wordnet has the concept {concept}.")
        return node

    def find(self, concepts: Numbers) -> Numbers:
        """Each concept's node, or -1 if it is not loaded."""
        nodes: Numbers = concepts.clip(1, self.count) - 1
        (elsewhere,) = (self.concepts[nodes] != concepts).nonzero()
        if len(elsewhere):
            places = self.concepts.searchsorted(concepts[elsewhere]).clip(max=self.count - 1)
            nodes[elsewhere] = np.where(self.concepts[places] == concepts[elsewhere], places, -1)
        return nodes
