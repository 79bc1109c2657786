"""Guo and Diab: the senses of nearby words are a graph, and the largest weighted in-degree wins."""

from typing import Any, ClassVar, NamedTuple

from lexdb.errors import NotLoadedError
from lexdb.store.snapshot import Snapshot
from lexdb.wsd.candidates import Candidates
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.options import Options
from lexdb.wsd.papers import graph
from lexdb.wsd.papers.base import between, one_of, run, total


class Condition(NamedTuple):
    verbs: str = "jcn"  # the measure for pairs of verbs
    expand: bool = False  # the context's sense brings the glosses of related synsets
    semcor: bool = False  # tagged sentences count as examples


CONDITIONS = {
    "sm07": Condition(verbs="lch"),
    "jcn-v": Condition(),
    "expandl": Condition(expand=True),
    "semcor": Condition(semcor=True),
    "expandl-semcor": Condition(expand=True, semcor=True),
}


class InDegree(Method):
    defaults: ClassVar[dict[str, Any]] = graph.DEFAULTS | {
        "condition": "jcn-v",
        "window": 6,
        "sentences": 30,
        "lch_low": 0.34,
        "lch_high": 3.33,
        "chains": 0.0,
    }

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        super().__init__(snapshot, lang, options)
        name = one_of(self, "condition", *CONDITIONS)
        condition = CONDITIONS[name]
        self._window = between(self, "window", 1, 100)
        self._chains = between(self, "chains", 0, 100)
        sentences = between(self, "sentences", 0, 1000) if condition.semcor else 0
        self._graph = graph.Graph(self, {"n": "jcn", "v": condition.verbs}, condition.expand, sentences)
        if condition.semcor and not self._graph.bags.attested:
            raise NotLoadedError(
                f"The condition {name} needs a sense-tagged corpus in {self.parameters['languages']}. "
                "For English, run: lexdb ingest semcor"
            )

    def judge(self, candidates: Candidates) -> Verdict:
        run(candidates, "indegree/1_nodes")
        run(candidates, "indegree/2_near", window=self._window)
        run(candidates, "indegree/3_node_pairs")
        self._graph.weigh(candidates)
        evidence = {
            measure: candidates.evidence("papers/indegree/score", measure, measure=measure)
            for measure in self._graph.measures
        }
        if self._chains:
            evidence["chains"] = self._chains * candidates.evidence("papers/indegree/chains", "chains")
        score = total(evidence)
        return Verdict(score, candidates.shares(score), evidence)
