"""A language's senses in memory, and which of them a word may have."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.store.built import Built
from lexdb.store.memory import Reader, Shelf
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.store.statements import statement

CACHED_WORDS = 1 << 16
SEPARATOR = "\n"  # which no key holds


class Senses:
    """`table` has a row per sense (db/tag/senses.sql). Beside another language's, English's follow."""

    def __init__(self, snapshot: Snapshot, lang: str, lexicon: str | None) -> None:
        borrows = lang != "en" and not lexicon and Built.of(snapshot).has("words", "en")
        tables = [_read(snapshot, each, lexicon) for each in ([lang, "en"] if borrows else [lang])]
        self.table = _with_supersenses(snapshot, pa.concat_tables(tables).combine_chunks())
        self._definitions = Shelf[int, dict[str, str]](
            Reader.of(snapshot), sql("tag/definitions"), dict, lang=lang
        )
        self._own, self._english = range(len(tables[0])), range(len(tables[0]), len(self.table))
        self._readings = spelt(self.table["key"], self.table["pos"]).to_pylist()
        self._concept, self._familiarity, self._capitalised = (
            self.table[name].to_numpy().data for name in ("concept", "familiarity", "capitalised")
        )
        self._always = set(np.flatnonzero(self.table["always"]).tolist())
        self.counted_share = np.mean(tables[0]["count"].to_numpy() > 0) if self._own else 0
        self.of_word = lru_cache(CACHED_WORDS)(self._of_word)

    @classmethod
    def of(cls, snapshot: Snapshot, lang: str, lexicon: str | None) -> "Senses":
        return snapshot.cached(("senses to tag with", lang, lexicon), lambda: cls(snapshot, lang, lexicon))

    def definitions(self, senses: pa.Table) -> pa.Array:
        """For each `concept`, that of its `lexicon` if it has one."""
        concepts, lexicons = senses["concept"].to_pylist(), senses["lexicon"].to_pylist()
        found = map(self._definitions.many(concepts).__getitem__, concepts)
        texts = (
            (by_lexicon.get(own) or by_lexicon[min(by_lexicon)]) if by_lexicon else None
            for by_lexicon, own in zip(found, lexicons, strict=True)
        )
        return pa.array(texts, pa.string())

    def _of_word(self, word: str) -> tuple[Sequence[int], Sequence[int]]:
        """The rows of a word's senses, in order and with each concept once, and the reading of each.

        `word` is a token's part of speech or `?`, and then each of its readings as `spelt`.
        """
        pos, *readings = word.split(SEPARATOR)
        runs = [self._rows(reading, self._own) for reading in readings]
        if not any(runs):
            return self._borrowed(readings, only_names=pos == "?")
        if len(runs) == 1:
            return runs[0], [0] * len(runs[0])
        placed = [(place, row, reading) for reading, run in enumerate(runs) for place, row in enumerate(run)]
        if pos == "?":  # no reading is known to be likelier, so each one's first sense comes first
            placed.sort(key=lambda each: (each[0], -self._familiarity[each[1]]))
        earliest: dict[int, tuple[int, int]] = {}
        for _, row, reading in placed:
            earliest.setdefault(self._concept[row], (row, reading))
        rows, owners = zip(*earliest.values(), strict=True)
        return rows, owners

    def _rows(self, reading: str, among: range) -> Sequence[int]:
        start = end = bisect_left(self._readings, reading, among.start, among.stop)
        while end < among.stop and self._readings[end] == reading:
            end += 1
        rows = range(start, end)
        return sorted(self._always.intersection(rows)) or rows if self._always else rows

    def _borrowed(self, readings: list[str], only_names: bool) -> tuple[Sequence[int], Sequence[int]]:
        """English senses for the names and loan words that a language's wordnets lack.

        Other words that are spelled like English ones are too often false friends.
        """
        nouns = self._rows(readings[0], self._english) if readings[0].endswith("n") else ()
        rows = [row for row in nouns if self._capitalised[row] or not only_names]
        return rows, [0] * len(rows)


def spelt(keys: pa.Array, pos: pa.Array) -> pa.Array:
    """Readings as strings that sort as their keys and parts of speech do."""
    return pc.binary_join_element_wise(keys, pos, "\0")


def _with_supersenses(snapshot: Snapshot, senses: pa.Table) -> pa.Table:
    with snapshot.cursor() as cursor:
        concepts, names = cursor.sql(sql("tag/supersenses")).to_arrow_table().columns
    return senses.append_column("supersense", names.take(pc.index_in(senses["concept"], concepts)))


def _read(snapshot: Snapshot, lang: str, lexicon: str | None) -> pa.Table:
    query = statement(sql("tag/senses"), lang).text + ("ORDER BY key, pos, rank" if lexicon else "")
    with snapshot.cursor() as cursor:
        return cursor.sql(query, params={"lexicon": lexicon}).to_arrow_table(1 << 20)
