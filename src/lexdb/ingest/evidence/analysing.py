"""Fill the schema `analysed`: what the stored evidence means, given the wordnets that are loaded.

A source is redone when it or those wordnets change, so the order of ingests does not matter.
"""

import pyarrow as pa

from lexdb.store.names import concepts_named
from lexdb.store.schema import recipe
from lexdb.store.sql import Connection, literal, sql
from lexdb.store.writing import Report

FOLDER = "derive/analysed"
TABLES = ("builds", "sense_names", "tagged_words", "domain_words", "vectors")


def prepare(connection: Connection) -> None:
    """Create the tables, which the views need."""
    connection.execute(sql(f"{FOLDER}/tables"))


def analyse(connection: Connection, report: Report) -> None:
    wanted = set(connection.execute(sql(f"{FOLDER}/inputs"), {"recipe": recipe(FOLDER)}).fetchall())
    present = set(connection.execute("FROM analysed.builds").fetchall())
    for source, *_ in present - wanted:
        for table in TABLES:
            connection.execute(f"DELETE FROM analysed.{table} WHERE source = ?", [source])
    known = {source for source, *_ in present}
    for source, kind, lang, fingerprint in sorted(wanted - present):
        report(f"Analysing {source}")
        if source not in known:
            _check_language(connection, source, lang)
        if kind in ("tagged", "gloss-tags"):
            _resolve_names(connection, source)
        if kind == "tagged":
            _analyse_tagged(connection, source, lang)
        if kind == "text":
            from lexdb.ingest.evidence.learning import learn

            learn(connection, source, lang, report)
        connection.execute(
            "INSERT INTO analysed.builds VALUES (?, ?, ?, ?)", [source, kind, lang, fingerprint]
        )


def insert(connection: Connection, table: str, source: str, rows: pa.Table) -> None:
    connection.register("batch", rows)
    connection.execute(
        f"INSERT INTO analysed.{table} BY NAME SELECT {literal(source)} AS source, * FROM batch"
    )
    connection.unregister("batch")


def _check_language(connection: Connection, source: str, lang: str) -> None:
    query = "SELECT sample FROM stored.settings WHERE source = ? AND sample != ''"
    for (sample,) in connection.execute(query, [source]).fetchall():
        from lexdb.text.language_check import check_language
        from lexdb.text.vocabulary import Vocabulary

        check_language(Vocabulary(connection, lang), sample, source)


def _resolve_names(connection: Connection, source: str) -> None:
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
    insert(connection, "tagged_words", source, words.drop_columns(["lemma", "rival_key", "target"]))
