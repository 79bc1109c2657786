"""Run methods on a gold set."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any

import pyarrow as pa

from lexdb.corpus.gold import Gold
from lexdb.errors import OptionError
from lexdb.evaluate.answer_key import Answer, AnswerKey
from lexdb.evaluate.leaks import LeakGuard
from lexdb.evaluate.raw import analyse_raw
from lexdb.evaluate.results import Result
from lexdb.store.snapshot import Snapshot
from lexdb.text.analyser import Analyser
from lexdb.text.opinion import Reader
from lexdb.wsd.engine import METHODS, Engine
from lexdb.wsd.options import Options

# How far down a word's senses to look for one that the gold's inventory has.
MAX_FOREIGN_SENSES = 8


def variants(
    methods: Sequence[str], settings: Mapping[str, object], sweep: Mapping[str, Sequence[object]]
) -> dict[str, Options]:
    """Each method with each combination of swept values. A parameter goes to the methods that have it."""
    if empty := [name for name, values in sweep.items() if not values]:
        raise OptionError(f"--sweep {empty[0]} has no values. Give them as {empty[0]}=2,4,6.")
    owned = {method: set(METHODS[method].defaults if method in METHODS else ()) for method in methods}
    found = {}
    for method, values in product(methods, product(*sweep.values())):
        foreign = set().union(*owned.values()) - owned[method]
        chosen = {**settings, **dict(zip(sweep, values, strict=True))}
        pairs = tuple((name, str(value)) for name, value in chosen.items() if name not in foreign)
        found[" ".join([method, *map("=".join, pairs)])] = Options(method, pairs)
    return found


def _checksum(content: object) -> str:
    return hashlib.sha256(repr(content).encode()).hexdigest()


@dataclass
class Experiment:
    """One gold set, analysed once for all the methods that are compared on it."""

    snapshot: Snapshot
    gold: Gold
    key: AnswerKey
    name: str
    lang: str
    lexicon: str | None
    raw: bool
    analyser: str | None
    allow_seen: bool

    def run(self, name: str, options: Options) -> Result:
        tagger = self._tagger(options)
        if not self.allow_seen:
            self._guard.refuse_tuned(tagger.tuned_on)
            self._guard.refuse_learnt(tagger.method.learnt_from())
        return self._result(
            name, self._answers(tagger), tagger.signature | {"min_confidence": options.min_confidence}
        )

    def baseline(self) -> Result:
        signature = self._tagger(Options("first-sense")).signature | {"min_confidence": 0.0}
        return self._result("first-sense", self._first_senses, signature)

    def score_file(self, path: Path, encoding: str | None) -> Result:
        answers = self.key.read_answers(path, encoding)
        return self._result(path.name, answers, {"answers": _checksum(sorted(answers.items()))})

    def _result(self, name: str, answers: dict[str, Answer], signature: dict[str, Any]) -> Result:
        return Result(name, self.key.mark(answers, self._first_senses), signature | self._signature)

    def _tagger(self, options: Options) -> Engine:
        top = MAX_FOREIGN_SENSES if self.key.uses_offsets else options.top
        return Engine(self.snapshot, self.lang, replace(options, lexicon=self.lexicon, top=top))

    def _answers(self, tagger: Engine) -> dict[str, Answer]:
        tokens, places = self._tokens(tagger.reader if self.raw else None)
        ids = {places[row]: id for id, row in self.key.rows.items() if row in places}
        senses = tagger.senses(tokens)
        if self.key.uses_offsets:
            senses = senses.filter(senses["pwn30"].is_valid())
        answers: dict[str, Answer] = {}
        columns = senses.select(["token", "concept", "confidence"]).to_pydict().values()
        for token, concept, confidence in zip(*columns, strict=True):
            if id := ids.get(token):
                best = answers.get(id)
                answers[id] = best._replace(ambiguous=True) if best else Answer([concept], confidence)
        return answers

    @cached_property
    def _first_senses(self) -> dict[str, Answer]:
        return self._answers(self._tagger(Options("first-sense", top=2)))

    @cached_property
    def _tokens(self) -> Callable[[Reader | None], tuple[pa.Table, dict[int, int]]]:
        return cache(self._analyse)

    def _analyse(self, reader: Reader | None) -> tuple[pa.Table, dict[int, int]]:
        """The tokens to tag, and each gold token's place among them."""
        analyser = Analyser.of(self.snapshot, self.lang, self.analyser)
        if self.raw:
            return analyse_raw(self.gold.tokens, analyser, reader)
        return analyser.complete(self.gold.tokens), {row: row for row in self.key.rows.values()}

    @cached_property
    def _guard(self) -> LeakGuard:
        guard = LeakGuard(self.gold.tokens, self.name)
        guard.refuse_ingested(self.snapshot, self.lang)
        return guard

    @cached_property
    def _signature(self) -> dict[str, Any]:
        with self.snapshot.cursor() as cursor:
            sources = dict(cursor.execute("SELECT source, checksum FROM sources ORDER BY source").fetchall())
        return {
            "version": version("lexdb"),
            "gold": _checksum((self.gold.tokens.to_pydict(), sorted(self.gold.answers.items()))),
            "lang": self.lang,
            "analysis": (self.analyser or "built-in") if self.raw else "gold",
            "sources": sources,
        }
