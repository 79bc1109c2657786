"""Why each candidate scored as it did."""

from typing import Any

import pyarrow as pa

from lexdb.wsd.candidates import Candidates, Rows
from lexdb.wsd.method import Verdict

EVIDENCE = pa.list_(
    pa.struct([("kind", pa.string()), ("share", pa.float64()), ("words", pa.list_(pa.string()))])
)


def explain(candidates: Candidates, verdict: Verdict, rows: Rows) -> list[list[dict[str, Any]]]:
    """For each of `rows`, the kinds of evidence that bear on it, strongest first.

    A kind's share is how far it moves the candidate from the average of its token's candidates, as a
    fraction of what all kinds do. It is negative where the kind speaks against the candidate.
    """
    sizes = candidates.spread(candidates.sizes)
    leads = {
        kind: (part - candidates.total(part) / sizes).round(9) for kind, part in verdict.evidence.items()
    }
    whole = sum(abs(lead) for lead in leads.values()) + 1e-12
    shares = {kind: (lead / whole).round(3).tolist() for kind, lead in leads.items()}

    def evidence(row: int) -> list[dict[str, Any]]:
        kinds = [
            {
                "kind": kind,
                "share": share[row],
                "words": list(dict.fromkeys(candidates.words[kind].get(row, ()))),
            }
            for kind, share in shares.items()
            if share[row]
        ]
        return sorted(kinds, key=lambda kind: -kind["share"])

    return [evidence(row) for row in rows.tolist()]
