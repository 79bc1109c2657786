"""The one engine: a token table in, a table of senses out."""

from typing import Any

import numpy as np
import pyarrow as pa

from lexdb.errors import OptionError
from lexdb.store.inventory import chosen_language
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection
from lexdb.wsd import papers
from lexdb.wsd.baselines import FirstSense, Random
from lexdb.wsd.candidates import Candidates, Rows
from lexdb.wsd.corrections import corrected
from lexdb.wsd.explanation import EVIDENCE, explain
from lexdb.wsd.fusion.method import Fusion
from lexdb.wsd.method import Method, Verdict
from lexdb.wsd.options import Options
from lexdb.wsd.senses import Senses

METHODS: dict[str, type[Method]] = {
    "fusion": Fusion,
    "first-sense": FirstSense,
    "random": Random,
    **papers.METHODS,
}
SENSE_FIELDS = ["lemma", "pos", "concept", "lexicon", "synset", "ili", "pwn30", "sense_key"]


class Engine:
    """A method set up for one language and one version of the database. Threads may share it.

    It is cheap to make, since the snapshot caches what it loads.
    """

    def __init__(self, snapshot: Snapshot, lang: str, options: Options) -> None:
        if options.method not in METHODS:
            raise OptionError(f"There is no method {options.method}. Choose from: {', '.join(METHODS)}.")
        self.snapshot, self.lang, self.options = snapshot, lang, options
        chosen_language(snapshot, lang, options.lexicon)
        self.method = METHODS[options.method](snapshot, lang, options)
        self.signature = self.method.signature | {"lexicon": options.lexicon}
        self.tuned_on = self.method.tuned_on
        self.notices = self.method.notices
        self.reader = self.method.reader

    def senses(self, tokens: pa.Table, must_fit: bool = False) -> pa.Table:
        """The best senses of each target, in order of token and rank. A token with none has no row.

        If one of its senses `must_fit` each target, their confidences add up to 1.
        """
        with self.snapshot.cursor() as cursor:
            candidates = self.candidates(cursor, tokens, must_fit)
            empty = np.zeros(0)
            verdict = self.method.judge(candidates) if len(candidates) else Verdict(empty, empty)
            if not self.method.weighs_readings:
                _, chance, share = candidates.rivalries()
                verdict.confidence *= chance * share
            if must_fit and len(candidates):
                verdict.confidence = candidates.shares(
                    verdict.confidence if verdict.if_any_fits is None else verdict.if_any_fits
                )
            else:
                verdict.confidence = verdict.confidence.round(4)
            rows, ranks = _without_particles(candidates, *self._choose(candidates, verdict))
            described = self._senses.table.select([*SENSE_FIELDS, "supersense"])
            chosen = described.take(candidates.sense[candidates.choice[rows]])
            token, particle = candidates.token[rows], candidates.particle[rows]
            columns: dict[str, Any] = {
                "token": token.astype(np.int32),
                "rank": ranks.astype(np.int32),
                **{name: chosen[name] for name in SENSE_FIELDS},
                "confidence": verdict.confidence[rows],
                "supersense": chosen["supersense"],
                "particle": pa.array((token + particle).astype(np.int32), mask=particle == 0),
            }
            if self.options.definitions or self.options.explain:
                columns["definition"] = self._senses.definitions(chosen)
            if self.options.explain:
                columns["evidence"] = pa.array(explain(candidates, verdict, rows), EVIDENCE)
        if self.options.retag:
            return pa.table(columns)
        define = self._senses.definitions
        return corrected(self.snapshot, self.lang, self.options, tokens, pa.table(columns), define)

    def candidates(self, cursor: Connection, tokens: pa.Table, all_readings: bool = False) -> Candidates:
        return Candidates(
            cursor,
            self._senses,
            self.lang,
            tokens,
            self.options.explain,
            all_readings or self.method.weighs_readings,
        )

    @property
    def _senses(self) -> Senses:
        return Senses.of(self.snapshot, self.lang, self.options.lexicon)

    def _choose(self, candidates: Candidates, verdict: Verdict) -> tuple[Rows, Rows]:
        """The rows of the candidates to return, and their ranks."""
        at_random = self.method.parameters["ties"] == "random"
        if self.options.top == 1 and not self.options.explain and not at_random:
            best = np.flatnonzero(verdict.score == candidates.highest(verdict.score))
            rows = best[best.searchsorted(candidates.starts)]
            ranks = np.ones(len(rows), np.int64)
        else:
            seed = self.method.parameters["seed"]
            ties = candidates.evidence("random", seed=seed) if at_random else candidates.slot
            rows, ranks = np.lexsort((ties, -verdict.score, candidates.token)), candidates.slot + 1
        first = np.arange(len(rows)) - ranks + 1
        best_confidence = verdict.confidence[rows[first]]
        keep = (best_confidence > 0) & (best_confidence >= self.options.min_confidence)
        if not self.options.explain:
            keep &= ranks <= self.options.top
        return rows[keep], ranks[keep]


def _without_particles(candidates: Candidates, rows: Rows, ranks: Rows) -> tuple[Rows, Rows]:
    """The particle of a verb whose best sense is split has no sense of its own."""
    token, particle = candidates.token[rows], candidates.particle[rows]
    kept = ~np.isin(token, (token + particle)[(ranks == 1) & (particle != 0)])
    return rows[kept], ranks[kept]
