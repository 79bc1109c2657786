"""Weigh the edges between the senses of pairs of words, by JCN, LCH or Lesk."""

from typing import Any

import pyarrow as pa

from lexdb.errors import NotLoadedError, OptionError
from lexdb.store.inventory import lexicons
from lexdb.taxonomy import measures as similarity
from lexdb.taxonomy.nodes import Nodes
from lexdb.wsd.candidates import Candidates
from lexdb.wsd.method import Method
from lexdb.wsd.papers import bags
from lexdb.wsd.papers.base import between, run, sources

# The values of each measure that count as 0 and as 1.
DEFAULTS: dict[str, Any] = bags.DEFAULTS | {"lesk_cap": 240, "jcn_low": 0.04, "jcn_high": 0.2, "ic": ""}


class Graph:
    def __init__(self, method: Method, measures: dict[str, str], expand: bool, sentences: int = 0) -> None:
        """`measures` names those for pairs of nouns and of verbs. All other pairs are weighed by Lesk."""
        self.bags = bags.Bags(method)
        self.measures = [*dict.fromkeys(measures.values()), "lesk"]
        self._by_pos, self._expand, self._sentences = measures, expand, sentences
        self._cap = between(method, "lesk_cap", 1, 1_000_000)
        self._ranges = {measure: _range(method, measure) for measure in measures.values()}
        self._snapshot = snapshot = method.snapshot
        of_language = [lexicon for lexicon, lang in lexicons(snapshot).items() if lang == method.lang]
        wordnets = (method.options.lexicon,) if method.options.lexicon else tuple(of_language)
        self._compare = {
            name: similarity.measure(
                snapshot, name, wordnets, _counts(method) if name == "jcn" else None, method.lang
            )
            for name in self._ranges
        }

    def weigh(self, candidates: Candidates) -> None:
        """Make the temporary table `edges` from `nodes` and `node_pairs`."""
        run(candidates, "graph/table")
        for measure, (low, high) in self._ranges.items():
            pos = [pos for pos, its_measure in self._by_pos.items() if its_measure == measure]
            run(candidates, "graph/sense_pairs", pos=pos)
            candidates.workspace.cursor.register("similarities", self._similarities(candidates, measure, low))
            run(candidates, "graph/taxonomic", measure=measure, low=low, high=high)
        run(candidates, "graph/related", expand=self._expand)
        self.bags.fill(candidates, "related", self._sentences)
        run(candidates, "graph/lesk", elsewhere=list(self._by_pos), cap=self._cap)

    def _similarities(self, candidates: Candidates, measure: str, low: float) -> pa.Table:
        """The scores above `low` of the concepts in `sense_pairs`."""
        pairs = candidates.workspace.cursor.sql("SELECT DISTINCT a, b FROM sense_pairs").to_arrow_table()
        a, b = (Nodes.of(self._snapshot).find(column.to_numpy()) for column in pairs.columns)
        scores = self._compare[measure](a, b)
        return pairs.append_column("score", [scores]).filter(scores > low)


def _range(method: Method, measure: str) -> tuple[float, float]:
    low, high = (between(method, f"{measure}_{end}", 0, 1000) for end in ("low", "high"))
    if low >= high:
        raise OptionError(f"--set {measure}_low ({low}) must be below {measure}_high ({high}).")
    return low, high


def _counts(method: Method) -> str | None:
    loaded = [source for source, kind, *_ in sources(method) if kind == "information-content"]
    if not loaded:
        raise NotLoadedError(
            f"{method.options.method} needs information content for JCN. Run: lexdb ingest wordnet_ic"
        )
    if (name := method.parameters["ic"]) and name not in loaded:
        raise OptionError(
            f"There is no information content {name}. Choose --set ic from: {', '.join(loaded)}."
        )
    return str(name) or None
