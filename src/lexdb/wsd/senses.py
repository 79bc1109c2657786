"""A language's senses in memory, and which of them a reading has."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lexdb.store.built import Built
from lexdb.store.indexed import Indexed
from lexdb.store.memory import Reader, Shelf
from lexdb.store.runs import Numbers
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.store.statements import statement

SEPARATOR = "\n"  # which no key holds


class Senses:
    """`table` has a row per sense (db/tag/senses.sql). Beside another language's, English's follow."""

    def __init__(self, snapshot: Snapshot, lang: str, lexicon: str | None) -> None:
        borrows = lang != "en" and not lexicon and Built.of(snapshot).has("words", "en")
        with snapshot.cursor() as cursor:
            order = "ORDER BY key, pos, rank" if lexicon else ""
            tables = [
                cursor.sql(
                    statement(sql("tag/senses"), each).text + order, params={"lexicon": lexicon}
                ).to_arrow_table(1 << 20)
                for each in ([lang, "en"] if borrows else [lang])
            ]
            concepts, supersenses = cursor.sql(sql("tag/supersenses")).to_arrow_table().columns
        table, self._own = pa.concat_tables(tables).combine_chunks(), len(tables[0])
        self.table = table.append_column(
            "supersense", supersenses.take(pc.index_in(table["concept"], concepts))
        )
        self.counted_share = np.mean(tables[0]["count"].to_numpy() > 0) if self._own else 0
        self._index = Indexed(pa.table({"reading": spelt(table["key"], table["pos"])}))
        self._definitions = Shelf[int, dict[str, str]](
            Reader.of(snapshot), sql("tag/definitions"), dict, lang=lang
        )

    @classmethod
    def of(cls, snapshot: Snapshot, lang: str, lexicon: str | None) -> "Senses":
        return snapshot.cached(("senses to tag with", lang, lexicon), lambda: cls(snapshot, lang, lexicon))

    def find(self, readings: pa.Array) -> tuple[Numbers, Numbers, Numbers]:
        """For each sense of these readings, in order: which reading has it, its row, and if it is borrowed.

        A sense that a glossary says is `always` meant is its reading's only one.
        """
        which, rows = self._index.find(readings.to_pylist())
        rows = np.sort(which << 32 | rows) & 0xFFFFFFFF
        is_borrowed, always = rows >= self._own, self.column("always", rows)
        run = 2 * which + is_borrowed
        kept = always | (np.bincount(run, always)[run] == 0)
        return which[kept], rows[kept], is_borrowed[kept]

    def column(self, name: str, rows: Numbers) -> NDArray[Any]:
        return np.asarray(self.table[name].take(rows))

    def definitions(self, senses: pa.Table) -> pa.Array:
        """For each `concept`, that of its `lexicon` if it has one."""
        concepts, lexicons = senses["concept"].to_pylist(), senses["lexicon"].to_pylist()
        found = map(self._definitions.many(concepts).__getitem__, concepts)
        texts = (
            (by_lexicon.get(own) or by_lexicon[min(by_lexicon)]) if by_lexicon else None
            for by_lexicon, own in zip(found, lexicons, strict=True)
        )
        return pa.array(texts, pa.string())


def spelt(keys: pa.Array, pos: pa.Array) -> pa.Array:
    """Readings as strings."""
    return pc.binary_join_element_wise(keys, pos, SEPARATOR)
