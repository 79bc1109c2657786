"""What wordnets have and lack: glosses, words for common concepts, and the words of a corpus."""

from collections.abc import Iterable
from typing import NamedTuple

import pyarrow as pa

from lexdb.errors import NotLoadedError, OptionError
from lexdb.explore.parts_of_speech import pos_code
from lexdb.explore.table import Table
from lexdb.store.catalogue import listed
from lexdb.store.inventory import chosen_language, lexicons
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql


class CorpusCoverage(NamedTuple):
    shares: Table  # a row per wordnet
    missing: Table  # the content words that no wordnet has, commonest first


class Coverage:
    """Of every wordnet, or of those of one language, or of one."""

    def __init__(self, snapshot: Snapshot, lang: str | None, pos: str | None, lexicon: str | None) -> None:
        self._snapshot, self.lang = snapshot, chosen_language(snapshot, lang, lexicon)
        chosen = [
            name
            for name, own in lexicons(snapshot).items()
            if self.lang in (None, own) and lexicon in (None, name)
        ]
        if not chosen:
            raise NotLoadedError("No wordnet is loaded. Run: lexdb ingest wordnet")
        self._scope = {"lexicons": chosen, "pos": pos_code(pos)}

    def of_glosses(self) -> Table:
        return self._snapshot.cached(("coverage", repr(self._scope)), lambda: self._table("coverage"))

    def missing(self, lacks: str | None, limit: int | None) -> Table:
        if lacks not in (None, "gloss", "aligned gloss", "example", "word"):
            raise OptionError(
                f"What a wordnet lacks is a gloss, aligned gloss, example or word, not {lacks!r}."
            )
        return self._table("missing", lacks=lacks, limit=limit)

    def worksheet(self, lacks: str | None, limit: int | None) -> Table:
        """For the one chosen wordnet that extends no other that was chosen."""
        with self._snapshot.cursor() as cursor:
            query = "SELECT lexicon FROM lexicons WHERE lexicon IN $1 AND (extends IN $1) IS NOT TRUE"
            bases = [name for (name,) in cursor.execute(query, [self._scope["lexicons"]]).fetchall()]
            if len(bases) != 1:
                raise OptionError(f"A worksheet is for one wordnet. Choose --lexicon from: {listed(bases)}.")
            self._scope["lexicons"] = bases
            cursor.register("gaps", self.missing(lacks, limit).to_arrow())
            return Table(cursor.sql(sql("explore/worksheet")).to_arrow_table())

    def of_corpus(self, batches: Iterable[tuple[str, pa.Table]]) -> CorpusCoverage:
        """`batches` are token tables, each with its language."""
        with self._snapshot.cursor() as cursor:
            cursor.execute("CREATE TEMP TABLE counted (lang TEXT, key TEXT, pos TEXT, count BIGINT)")
            for lang, tokens in batches:
                cursor.register("tokens", tokens)
                count = "SELECT ?, key, pos, count(*) FROM tokens WHERE pos IS NOT NULL GROUP BY key, pos"
                cursor.execute(f"INSERT INTO counted {count}", [lang])
            cursor.execute(sql("explore/corpus_words"), self._scope)
            shares, missing = (
                Table(cursor.sql(sql(f"explore/corpus_{name}")).to_arrow_table())
                for name in ("coverage", "missing")
            )
        return CorpusCoverage(shares, missing)

    def _table(self, statement: str, **parameters: object) -> Table:
        with self._snapshot.cursor() as cursor:
            return Table(
                cursor.sql(sql(f"explore/{statement}"), params=self._scope | parameters).to_arrow_table()
            )
