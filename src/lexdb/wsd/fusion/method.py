"""Weigh the evidence."""

from collections import defaultdict
from typing import Any, ClassVar

import numpy as np

from lexdb.store.snapshot import Snapshot
from lexdb.wsd.candidates import Candidates, Scores
from lexdb.wsd.fusion.evidence import Evidence
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.options import Options

W = {"count": 0.9, "member": -0.2, "differs": -1.1, "agrees": 0.9, "neighbours": 0.14, "sentence": 0.8, "document": 0.6, "glosses": 4, "translated glosses": 2, "translated document": 1, "concept_count": 0.1}


class Fusion(Method):
    defaults: ClassVar[dict[str, Any]] = {"languages": "", "without": ""}

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        super().__init__(snapshot, lang, options)
        self.evidence = Evidence(snapshot, lang, list(dict.fromkeys([lang, "en"])), set())

    def judge(self, candidates: Candidates) -> Verdict:
        kinds: dict[str, Scores] = defaultdict(lambda: np.zeros(len(candidates)))
        for kind, column, values in self.evidence.gather(candidates):
            kinds[kind] += W.get(column, 0) * values
        score = np.sum(list(kinds.values()), axis=0)
        return Verdict(score, candidates.shares(np.exp(score - candidates.highest(score))), kinds)
