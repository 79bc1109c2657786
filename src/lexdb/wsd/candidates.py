"""The candidate senses of a batch of tokens, in SQL and in NumPy."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.store.matrices import Pairs
from lexdb.store.sql import Connection
from lexdb.store.statements import Workspace
from lexdb.wsd.queries import Columns, Query, query, run_together
from lexdb.wsd.senses import Senses
from lexdb.wsd.words import POS, Words

Scores = NDArray[np.float64]
Rows = NDArray[np.int64]

FEW_TOKENS = 2000
_TOKEN_COLUMNS = ["block", "sentence", "text", "key", "upos", "pos"]
_CHOICE_COLUMNS = [
    *("key", "key_hash", "pos", "concept", "capitalised", "frame_set"),
    *("count", "familiarity", "member", "synonyms", "always", "in_glossary"),
]


class Candidates:
    """Every pair of a target token and one of its senses, in order of token and then of sense.

    SQL sees them as `{tokens}` and `{choices}` (db/tag/), which join on `word`.
    Python sees arrays with an element per candidate.
    """

    def __init__(
        self,
        cursor: Connection,
        senses: Senses,
        lang: str,
        tokens: pa.Table,
        explain: bool,
        all_readings: bool,
    ) -> None:
        self.lang, self.tokens, self.explain = lang, tokens, explain
        self.words: dict[str, dict[int, list[str]]] = defaultdict(dict)  # by kind of evidence and candidate
        self.workspace = Workspace(cursor)
        self._fetched: dict[Query, Columns] = {}
        self._cache: dict[Hashable, Any] = {}

        self._words = words = Words(tokens, senses, all_readings)
        word, counts, first_choice = words.of_token, words.sizes, words.first_choice
        self.sense = words.sense
        self.choices = senses.table.select(_CHOICE_COLUMNS).take(self.sense)
        # An element per target that has senses:
        is_target = np.asarray(tokens["target"]) & (word >= 0)
        self.targets: Rows = np.flatnonzero(is_target & (counts[word] > 0))
        self.sizes: Rows = counts[word[self.targets]]
        self.starts: Rows = self.sizes.cumsum() - self.sizes
        # An element per candidate:
        self.target: Rows = self.spread(np.arange(len(self.targets)))
        self.token: Rows = self.spread(self.targets)
        self.slot: Rows = np.arange(len(self.token)) - self.spread(self.starts)
        self.choice: Rows = self.spread(first_choice[word[self.targets]]) + self.slot
        self.reading: Rows = words.first_reading[self.token] + words.reading[self.choice]
        # An element per token:
        self.target_of_token = np.zeros(len(tokens), np.int64)
        self.target_of_token[self.targets] = np.arange(len(self.targets))
        ambiguous, block = self.targets[self.sizes > 1], tokens["block"].to_numpy()
        self._first_use = _first_uses(block, word, ambiguous)

        token, sentence = np.arange(len(tokens)), tokens["sentence"].to_numpy()
        numbers = {"token": token, "place": token - sentence.searchsorted(sentence), "word": word}
        first_use = pa.array(self._first_use.astype(np.int32), mask=self._first_use < 0)
        given = _with(tokens.select(_TOKEN_COLUMNS), numbers, target=is_target, first_use=first_use)
        cursor.register("given_tokens", given)
        choice, owner = np.arange(len(self.sense)), np.arange(len(counts)).repeat(counts)
        numbers = {"choice": choice, "word": owner, "slot": choice - first_choice[owner]}
        blocks = np.zeros(len(counts), np.uint64)
        np.bitwise_or.at(blocks, word[ambiguous], np.uint64(1) << (block[ambiguous] & 63).astype(np.uint64))
        cursor.register("given_choices", _with(self.choices, numbers, blocks=blocks[owner]))

    def __len__(self) -> int:
        return len(self.token)

    @cached_property
    def pairs(self) -> Pairs:
        """Each candidate's concept and target, for comparing vectors."""
        return Pairs(self.choices["concept"].to_numpy(), self.choice, self.target)

    def fetch_together(self, queries: tuple[Query, ...]) -> None:
        """Say which queries `fetch` will be asked for. With few tokens, planning them is most of the work."""
        if len(self.tokens) <= FEW_TOKENS and not self.explain:
            self._fetched = run_together(self.workspace, queries)

    def fetch(self, query: Query, parameters: object = None) -> Columns:
        if query in self._fetched:
            return dict(self._fetched[query])
        wanted = query.explaining if self.explain else query.scoring
        return self.workspace.run(wanted, parameters).fetchnumpy()

    def evidence(self, name: str, kind: str | None = None, **parameters: object) -> Scores:
        """The column `score` of `db/evidence/<name>.sql`."""
        rows = self.fetch(query(name, self.lang, ("token", "slot", "score")), parameters)
        return self.scores(rows, kind or name)["score"]

    def scores(self, columns: Columns, kind: str, by_block: bool = False) -> dict[str, Scores]:
        """Each score column of a statement's result, with an element per candidate: 0 where it has no row.

        A row names a target's candidate by `token` and `slot`, or by `choice` that sense of every token.
        Two rows for one candidate add up. A column `words` lists the words behind the score, or the numbers
        of their tokens, which an explanation shows under `kind`. With `by_block`, a row for a word's first
        use in a block speaks for its other uses there too.
        """
        if "choice" in columns:
            rows = columns.pop("choice")
            return {name: _sums(rows, each, len(self.sense))[self.choice] for name, each in columns.items()}
        rows = self.starts[self.target_of_token[columns.pop("token")]] + columns.pop("slot")
        sources = self._at_first_use if by_block else slice(None)
        if "words" in columns:
            self._note_words(kind, rows, columns.pop("words"), sources)
        return {name: _sums(rows, each, len(self))[sources] for name, each in columns.items()}

    def cached[T](self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something once for this batch."""
        if key not in self._cache:
            self._cache[key] = build()
        return cast(T, self._cache[key])

    @cached_property
    def _at_first_use(self) -> Rows:
        """For each candidate, the same sense at its word's first use in the block."""
        first = np.where(self.sizes > 1, self._first_use[self.targets], self.targets)
        return np.asarray(self.spread(self.starts[self.target_of_token[first]]) + self.slot)

    def _note_words(self, kind: str, rows: Rows, lists: NDArray[Any], sources: Rows | slice) -> None:
        keys, named = self.tokens["key"].to_pylist(), defaultdict[int, list[str]](list)
        for row, words in zip(rows.tolist(), lists.tolist(), strict=True):
            if words is not None:
                named[row] += (keys[word] if isinstance(word, int) else word for word in words.tolist())
        for row, source in enumerate(np.arange(len(self))[sources].tolist()):
            if source in named:
                self.words[kind].setdefault(row, []).extend(named[source])

    @property
    def particle(self) -> Rows:
        """For each candidate, how many tokens on its verb's particle is, or 0."""
        return np.asarray(self._words.particle[self.reading])

    def rivalries(self) -> tuple[Rows, Scores, Scores]:
        """For each candidate: its rivalry's number, that rivalry's chance, and its reading's share of that.

        A token's readings of one part of speech are one rivalry, since the context may tell its lemmas apart.
        Where no tagger has told the part of speech, all of them are, and none has a lead.
        """
        words = self._words
        token = np.arange(len(self.tokens)).repeat(np.diff(words.first_reading, append=len(words.pos)))
        is_unclassed = words.is_unclassed[token]
        sort = np.where(is_unclassed, 0, np.where(words.particle, len(POS), words.pos))
        rivalry = token * (len(POS) + 1) + sort
        chance = np.bincount(rivalry, words.probability)[rivalry].clip(1e-9)
        share = np.where(is_unclassed, 1, words.probability.clip(1e-9) / chance)
        return rivalry[self.reading], chance[self.reading].clip(max=1), share[self.reading]

    def column(self, name: str) -> NDArray[Any]:
        """For each candidate, that column of db/tag/senses.sql."""
        return np.asarray(np.asarray(self.choices[name])[self.choice])

    def spread(self, values: NDArray[Any]) -> NDArray[Any]:
        """Repeat each target's value for each of its candidates."""
        return values.repeat(self.sizes)

    def total(self, scores: Scores) -> Scores:
        """For each candidate, the sum over its token's candidates."""
        return self.spread(np.add.reduceat(scores, self.starts))

    def highest(self, scores: Scores) -> Scores:
        """For each candidate, the maximum over its token's candidates."""
        return self.spread(np.maximum.reduceat(scores, self.starts))

    def shares(self, scores: Scores) -> Scores:
        """Non-negative scores as probabilities: equal ones where a token's scores are all 0."""
        scores = scores + (self.total(scores) == 0)
        return np.asarray(scores / self.total(scores))


def _first_uses(block: Rows, word: Rows, chosen: Rows) -> Rows:
    """For each chosen token, the first of them with its word in its block. For other tokens, -1."""
    pair = block[chosen].astype(np.int64) << 32 | word[chosen]
    _, first, inverse = np.unique(pair, return_index=True, return_inverse=True)
    uses = np.full(len(word), -1)
    uses[chosen] = chosen[first][inverse]
    return uses


def _with(table: pa.Table, numbers: dict[str, Rows], **others: Any) -> pa.Table:
    columns = dict(zip(table.column_names, table.columns, strict=True))
    return pa.table(columns | {name: values.astype(np.int32) for name, values in numbers.items()} | others)


def _sums(rows: NDArray[Any], values: NDArray[Any], size: int) -> Scores:
    return np.bincount(rows, np.ma.filled(values, 0), size).astype(np.float64, copy=False)
