"""Fill the schema `analysed`: what the stored evidence means, given the wordnets that are loaded.

A source is redone when it or those wordnets change, so the order of ingests does not matter.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexdb.derive.stage import Build, Stage, WholeStage, sql_under
from lexdb.derive.tagging import LEMMA_FILES
from lexdb.store.sql import Connection, literal, sql
from lexdb.store.writing import Report

if TYPE_CHECKING:
    import pyarrow as pa

FOLDER = "derive/analysed"
TABLES = ("sense_names", "tagged_words", "domain_words")


class _Tables(WholeStage):
    """Empty, so that the views can be made before the analysis, which reads them."""

    def code(self) -> Iterator[str]:
        return sql_under(FOLDER)

    def build(self, connection: Connection, part: Build, report: Report) -> None:
        connection.execute(sql(f"{FOLDER}/tables"))


class _Sources(Stage):
    def code(self) -> Iterator[str]:
        return sql_under(FOLDER)

    def drop(self, connection: Connection, part: Build) -> None:
        for table in TABLES:
            connection.execute(f"DELETE FROM analysed.{table} WHERE source = ?", [part.source])
        texts = "SELECT source FROM stored.sources WHERE kind = 'text'"
        connection.execute(f"DELETE FROM analysed.vectors WHERE source NOT IN ({texts})")

    def build(self, connection: Connection, part: Build, report: Report) -> None:
        query = "SELECT source, kind FROM stored.sources WHERE source = ?"
        [(source, kind)] = connection.execute(query, [part.source]).fetchall()
        if kind in ("tagged", "gloss-tags"):
            _resolve_names(connection, source)
        if kind == "tagged":
            _analyse_tagged(connection, source, part.lang)
        if kind == "text":
            from lexdb.ingest.evidence.learning import learn

            learn(connection, source, part.lang, report)


ANALYSED_TABLES = _Tables("analysed tables")
ANALYSED = _Sources(
    "analysed", files=["ingest/analysing.py", "ingest/evidence/learning.py", "text/*.py", *LEMMA_FILES]
)


def insert(connection: Connection, table: str, source: str, rows: "pa.Table") -> None:
    connection.register("batch", rows)
    connection.execute(
        f"INSERT INTO analysed.{table} BY NAME SELECT {literal(source)} AS source, * FROM batch"
    )
    connection.unregister("batch")


def check_new_sources(connection: Connection, but: list[str]) -> None:
    """Fail if one cannot be learnt from here, or is plainly not in the language that was assumed for it."""
    for (source,) in connection.execute("SELECT source FROM stored.sources WHERE kind = 'text'").fetchall():
        if source not in but:
            from lexdb.ingest.evidence.neighbours import require_gensim

            require_gensim(f"Learning from the text {source}")
    for source, lang, sample in connection.execute(sql("ingest/samples"), {"earlier": but}).fetchall():
        from lexdb.text.language_check import check_language
        from lexdb.text.vocabulary import Vocabulary

        check_language(Vocabulary(connection, lang), sample, source)


def _resolve_names(connection: Connection, source: str) -> None:
    import pyarrow as pa

    from lexdb.store.names import concepts_named

    names = [name for (name,) in connection.execute(sql(f"{FOLDER}/names"), {"source": source}).fetchall()]
    if found := concepts_named(connection, names):
        rows = pa.table({"name": list(found), "concept": [concepts[0] for concepts in found.values()]})
        insert(connection, "sense_names", source, rows)
    connection.execute("DELETE FROM stored.problems WHERE source = ? AND code = 'unknown-sense'", [source])
    unknown = sorted(set(names) - set(found))
    connection.execute(sql(f"{FOLDER}/unknown_names"), {"source": source, "names": "\n".join(unknown)})


def _analyse_tagged(connection: Connection, source: str, lang: str) -> None:
    from lexdb.ingest.evidence.learning import analyser_for

    tokens = connection.sql(sql(f"{FOLDER}/tokens"), params={"source": source}).to_arrow_table()
    words = analyser_for(connection, lang).complete(tokens)
    insert(connection, "tagged_words", source, words.drop_columns(["lemma", "readings", "target"]))
