"""The methods that ignore the context."""

import numpy as np

from lexdb.wsd.candidates import Candidates
from lexdb.wsd.method import Method, Verdict


class FirstSense(Method):
    def judge(self, candidates: Candidates) -> Verdict:
        score = 1 / (candidates.slot + 1.0)
        return Verdict(score, candidates.shares(score), {"sense order": score})


class Random(Method):
    def judge(self, candidates: Candidates) -> Verdict:
        score = candidates.evidence("random", seed=self.parameters["seed"])
        return Verdict(score, candidates.shares(np.ones(len(candidates))))
