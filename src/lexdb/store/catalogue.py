"""What the database holds, source by source."""

from collections.abc import Collection
from dataclasses import dataclass, field

from lexdb.store.sql import Connection, literal, sql

LEXICON_TABLES = ("synsets", "senses", "forms", "glosses", "examples", "relations", "sense_relations")
UNCOUNTED = ("sources", "problems", "skipped", "counts", "frames", "settings", "entries", "details")


@dataclass
class SourceInfo:
    source: str
    kind: str
    lang: str | None
    version: str | None
    label: str
    license: str | None
    origin: str
    citation: str | None
    counts: dict[str, int] = field(default_factory=dict)  # of synsets, senses, glosses and so on
    skipped: dict[str, int] = field(default_factory=dict)  # what lexdb does not model
    problems: dict[str, int] = field(default_factory=dict)  # by code; the view `problems` lists them
    # File, line and message, by code. A problem that has none is only a remark for the source's editors.
    first_problems: dict[str, str] = field(default_factory=dict)

    @property
    def faults(self) -> dict[str, int]:
        """The problems that whoever loads the source should know of."""
        return {code: self.problems[code] for code in self.first_problems}


@dataclass
class Summary:
    """What an ingest did."""

    sources: list[SourceInfo]
    statuses: dict[str, str]  # added, replaced or unchanged, by source
    ignored: list[str]  # files in no format that lexdb reads, such as licences
    passed_over: list[str]  # sources in languages that were not asked for


def list_sources(connection: Connection) -> list[SourceInfo]:
    query = (
        "SELECT source, kind, lang, version, label, license, origin, citation FROM sources ORDER BY source"
    )
    sources = {row[0]: SourceInfo(*row) for row in connection.execute(query).fetchall()}
    for source, part, name, count, first in connection.execute(sql("ingest/summary")).fetchall():
        getattr(sources[source], part)[name] = count
        if first:
            sources[source].first_problems[name] = first
    others = set(_stored_tables(connection)) - {*LEXICON_TABLES, *UNCOUNTED}
    for table in [*LEXICON_TABLES, *sorted(others)]:
        owner = (
            f"lexicon, count(*) FROM aligned.{table}"
            if table in LEXICON_TABLES
            else f"source, count(*) FROM stored.{table}"
        )
        for source, count in connection.execute(f"SELECT {owner} GROUP BY ALL").fetchall():
            sources[source].counts[table] = count
    return list(sources.values())


def listed(names: Collection[str], most: int = 12) -> str:
    """For a message: the first names, and how many more there are."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(sorted(names)[:most]) + more or "none"


def delete_source(connection: Connection, source: str) -> None:
    for table in _stored_tables(connection):
        connection.execute(f"DELETE FROM stored.{table} WHERE source = {literal(source)}")


def _stored_tables(connection: Connection) -> list[str]:
    query = "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'stored' AND database_name = 'lexdb'"
    return sorted(name for (name,) in connection.execute(query).fetchall())
