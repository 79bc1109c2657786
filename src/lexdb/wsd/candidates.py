"""The candidate senses of a batch of tokens, in SQL and in NumPy."""

from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.store.matrices import Pairs
from lexdb.store.sql import Connection, execute, sql

Scores = NDArray[np.float64]
Rows = NDArray[np.int64]


class Candidates:
    """Every pair of a target token and one of its senses, in order of token and then of sense.

    SQL sees them as the temporary tables `tokens` and `choices` (db/tag/), which join on `word`.
    Python sees arrays with an element per candidate.
    """

    def __init__(self, cursor: Connection, tokens: pa.Table, explain: bool) -> None:
        self.cursor = cursor
        self.tokens = tokens
        self.explain = explain
        self.words: dict[str, dict[int, list[str]]] = defaultdict(dict)  # by kind of evidence and candidate
        self.choices = cursor.sql("FROM choices").to_arrow_table().combine_chunks()

        targets = cursor.execute("SELECT token, word FROM tokens WHERE target ORDER BY token").fetchnumpy()
        words = self.choices["word"].to_numpy()
        first_choice = words.searchsorted(targets["word"])
        sizes = words.searchsorted(targets["word"], side="right") - first_choice
        found = sizes > 0
        # An element per target that has senses:
        self.targets: Rows = targets["token"][found].astype(np.int64)
        self.sizes: Rows = sizes[found]
        self.starts: Rows = self.sizes.cumsum() - self.sizes
        # An element per candidate:
        self.token: Rows = self.spread(self.targets)
        self.slot: Rows = np.arange(len(self.token)) - self.spread(self.starts)
        self.choice: Rows = self.spread(first_choice[found]) + self.slot

        self.target_of_token = np.zeros(len(tokens), np.int64)
        self.target_of_token[self.targets] = np.arange(len(self.targets))

    @property
    def pairs(self) -> Pairs:
        """Each candidate's concept and target, for comparing vectors."""
        return Pairs(self.choices["concept"].to_numpy(), self.choice, self.target_of_token[self.token])

    def __len__(self) -> int:
        return len(self.token)

    def evidence(self, name: str, kind: str | None = None, **parameters: object) -> dict[str, Scores]:
        """Run `db/evidence/<name>.sql` and give each of its score columns, 0 where it has no row.

        A row names a target's candidate by `token` and `slot`, or by `choice` that sense of every token.
        Two rows for one candidate add up.
        A column `words` lists the words behind the score, or the numbers of their tokens. It is computed
        only to explain, and shown under `kind`.
        """
        wanted = "*" if self.explain else "COLUMNS(lambda name: name != 'words')"
        query = f"SELECT {wanted} FROM (\n{sql(f'evidence/{name}')}\n)"
        columns = execute(self.cursor, query, parameters).fetchnumpy()
        if "choice" in columns:
            rows = columns.pop("choice")
            return {
                name: _place(rows, column, len(self.choices))[self.choice] for name, column in columns.items()
            }
        rows = self.starts[self.target_of_token[columns.pop("token")]] + columns.pop("slot")
        if "words" in columns:
            self._note_words(kind or name, rows, columns.pop("words"))
        return {name: _place(rows, column, len(self)) for name, column in columns.items()}

    def _note_words(self, kind: str, rows: Rows, lists: NDArray[Any]) -> None:
        keys = self.tokens["key"].to_pylist()
        for row, words in zip(rows.tolist(), lists.tolist(), strict=True):
            named = (
                keys[word] if isinstance(word, int) else word
                for word in ([] if words is None else words.tolist())
            )
            self.words[kind].setdefault(row, []).extend(named)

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


def _place(rows: NDArray[Any], values: NDArray[Any], size: int) -> Scores:
    return np.bincount(rows, np.ma.filled(values, 0), size).astype(np.float64, copy=False)
