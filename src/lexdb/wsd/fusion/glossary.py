"""A sense from a user's glossary has no past uses, yet the user has said that it occurs."""

import numpy as np

from lexdb.wsd.candidates import Candidates, Scores

# The kinds of evidence that come from how a sense has been used.
FROM_PAST_USES = ("prior", "examples", "frames", "spread", "usages", "pairs")
# What it is given besides, chosen on benchmarks/glossaries/development.tsv. Pairs and an encoder favour the
# senses that they have seen in use. One that has learnt the counts, in place of `prior`, does so most.
LEAD, LEAD_BESIDE_PAIRS, LEAD_BESIDE_ENCODER, LEAD_BESIDE_LEARNT_COUNTS = -0.5, 0.0, 1.5, 3.5


def head_start(candidates: Candidates, kinds: dict[str, Scores], in_glossary: Scores) -> Scores:
    """What brings each glossary sense level with its best rival on past uses, so that the context decides."""
    past = sum((kinds[kind] for kind in FROM_PAST_USES if kind in kinds), np.zeros(len(candidates)))
    if "encoder" in kinds:
        lead = LEAD_BESIDE_ENCODER if "prior" in kinds else LEAD_BESIDE_LEARNT_COUNTS
    else:
        lead = LEAD_BESIDE_PAIRS if "pairs" in kinds else LEAD
    return np.where(in_glossary, candidates.highest(past) - past + lead, 0)
