"""McCarthy's predominant sense: the one most like the word's neighbours in the user's own text."""

from typing import Any, ClassVar

from lexdb.store.snapshot import Snapshot
from lexdb.wsd.candidates import Candidates
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.options import Options
from lexdb.wsd.papers import graph, neighbours
from lexdb.wsd.papers.base import one_of, run


class Predominant(Method):
    defaults: ClassVar[dict[str, Any]] = neighbours.DEFAULTS | graph.DEFAULTS | {"measure": "lesk"}

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        super().__init__(snapshot, lang, options)
        self._neighbours = neighbours.Neighbours(self, prefer_text=True)
        by_jcn = one_of(self, "measure", "lesk", "jcn") == "jcn"
        self._graph = graph.Graph(self, {"n": "jcn", "v": "jcn"} if by_jcn else {}, expand=True)

    def judge(self, candidates: Candidates) -> Verdict:
        self._neighbours.fill(candidates)
        run(candidates, "predominant/1_node_pairs")
        run(candidates, "predominant/2_nodes")
        self._graph.weigh(candidates)
        score = candidates.evidence("papers/predominant/score", "neighbours")
        return Verdict(score, candidates.shares(score), {"neighbours": score})
