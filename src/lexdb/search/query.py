"""What is searched for, and which tokens match it."""

from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import pyarrow as pa

from lexdb.errors import OptionError
from lexdb.store.memory import Reader
from lexdb.store.runs import Numbers, firsts
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql


@dataclass(frozen=True)
class Query:
    meant: tuple[int, ...]  # the concepts that were named
    exact: bool  # whether to leave out their hyponyms and instances
    threshold: float

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise OptionError(f"--threshold must be between 0 and 1, not {self.threshold}.")

    def concepts(self, snapshot: Snapshot) -> Numbers:
        """All that fall under it."""
        recent = snapshot.cached("queries", lambda: lru_cache(32)(partial(_concepts, Reader.of(snapshot))))
        return recent(self.meant, self.exact)

    def matches(
        self, snapshot: Snapshot, first: Numbers, concepts: Numbers, confidences: Numbers
    ) -> pa.Table:
        """Of tokens' senses, best first, where `first` marks each token's best: two columns for those rows.

        `match` is the summed confidence of the senses under the query, and `matched` the likeliest of them.
        """
        token = first.cumsum() - 1
        (under,) = np.isin(concepts, self.concepts(snapshot)).nonzero()
        sums = np.bincount(token[under], confidences[under], len(first)).clip(max=1).round(4)[token]
        likeliest = under[firsts(token[under])]
        matched = np.zeros(len(first), np.int64)
        matched[token[likeliest]] = concepts[likeliest]
        missed = ~first | (sums < self.threshold) | (sums == 0)
        return pa.table(
            {"match": pa.array(sums, mask=missed), "matched": pa.array(matched[token], mask=missed)}
        )


def _concepts(reader: Reader, meant: tuple[int, ...], exact: bool) -> Numbers:
    return reader.arrays(sql("search/concepts"), meant=list(meant), exact=exact)[0]
