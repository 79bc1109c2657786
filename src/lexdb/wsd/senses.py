"""A language's senses in memory, and which of them a word may have."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.store.built import Built
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.store.statements import statement

CACHED_WORDS = 1 << 16


class Senses:
    """`table` has a row per sense (db/tag/senses.sql). Beside another language's, English's follow."""

    def __init__(self, snapshot: Snapshot, lang: str, lexicon: str | None) -> None:
        borrows = lang != "en" and not lexicon and Built.of(snapshot).has("words", "en")
        tables = [_read(snapshot, each, lexicon) for each in ([lang, "en"] if borrows else [lang])]
        self.table = pa.concat_tables(tables).combine_chunks()
        self._own, self._english = range(len(tables[0])), range(len(tables[0]), len(self.table))
        self._words = pc.binary_join_element_wise(self.table["key"], self.table["pos"], "\0").to_pylist()
        self._concept, self._familiarity, self._capitalised = (
            self.table[name].to_numpy() for name in ("concept", "familiarity", "capitalised")
        )
        self.counted_share = np.mean(tables[0]["count"].to_numpy() > 0) if self._own else 0
        self.of_word = lru_cache(CACHED_WORDS)(self._of_word)

    @classmethod
    def of(cls, snapshot: Snapshot, lang: str, lexicon: str | None) -> "Senses":
        return snapshot.cached(("senses to tag with", lang, lexicon), lambda: cls(snapshot, lang, lexicon))

    def _of_word(self, key: str, pos: str, other: str | None) -> Sequence[int]:
        """The rows of a word's senses, in order. `other` is a rival lemma, or the form if `pos` is `?`."""
        if pos != "?" and other is None:
            return self._rows(key, pos, self._own) or self._borrowed(key, pos, False)
        rival = pc.utf8_lower(other).as_py() if pos == "?" else other
        runs = [self._rows(each, p, self._own) for each in {key, rival} for p in pos.replace("?", "nvar")]
        return self._merged(runs) or self._borrowed(key, pos, other != rival)

    def _rows(self, key: str, pos: str, among: range) -> range:
        start = bisect_left(self._words, f"{key}\0{pos}", among.start, among.stop)
        return range(start, bisect_left(self._words, f"{key}\0{pos}\0", start, among.stop))

    def _merged(self, runs: list[range]) -> list[int]:
        """One order for the senses of several lemmas or parts of speech, with each concept once."""
        placed = sorted((place, row) for run in runs for place, row in enumerate(run))
        earliest = {self._concept[row]: (place, row) for place, row in reversed(placed)}
        order = (
            (place, -self._familiarity[row], self._words[row][-1], row) for place, row in earliest.values()
        )
        return [row for *_, row in sorted(order)]

    def _borrowed(self, key: str, pos: str, has_capital: bool) -> Sequence[int]:
        """English senses for the names and loan words that a language's wordnets lack.

        Other words that are spelled like English ones are too often false friends.
        """
        nouns = self._rows(key, "n", self._english)
        if pos == "?" and has_capital:
            return [row for row in nouns if self._capitalised[row]]
        return nouns if pos == "n" else ()


def _read(snapshot: Snapshot, lang: str, lexicon: str | None) -> pa.Table:
    query = statement(sql("tag/senses"), lang).text + ("ORDER BY key, pos, rank" if lexicon else "")
    with snapshot.cursor() as cursor:
        return cursor.sql(query, params={"lexicon": lexicon}).to_arrow_table()
