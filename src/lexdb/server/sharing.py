"""What a shared server shows: the wordnets, and nothing else of the owner's.

SQL runs on a copy of the views listed here, so no catalogue, macro or error message can tell of the rest.
"""

import json
import re
import tempfile
import threading
import weakref
from pathlib import Path
from typing import Any

import duckdb
import orjson

import lexdb
from lexdb.explore.table import Table
from lexdb.server.limits import Refusal
from lexdb.server.readonly import ReadOnly
from lexdb.store.location import db_option
from lexdb.store.snapshot import Snapshot, attach
from lexdb.store.sql import identifier, literal, sql

_WHOLE_VIEWS = (
    *("lexicons", "concepts", "ancestors", "synsets", "senses", "forms", "glosses", "examples"),
    *("relations", "sense_relations", "pronunciations", "gloss_coverage"),
)
VIEWS = {view: sql(f"views/{view}") for view in _WHOLE_VIEWS} | {
    view: sql(f"shared/{view}") for view in ("sources", "problems")
}
# The words behind any other kind of evidence may come from the owner's text or corrections.
WORDNET_EVIDENCE = ("glosses", "examples")
WITHHELD = "A shared server shows wordnets only. Its owner can share the rest with: lexdb serve --share-all"


class WordnetsOnly(ReadOnly):
    def neighbours(self, *_: Any, **__: Any) -> Table:
        raise Refusal(403, WITHHELD)

    def schema(self) -> Table:
        query = f"FROM (\n{sql('explore/schema')}\n) WHERE list_contains(?, view) AND view_comment NOT NULL"
        return self.sql(query, [list(VIEWS)])


class PublicCopy:
    """The `VIEWS` as the tables of a temporary file, made anew when the database has changed."""

    def __init__(self, database: lexdb.Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._folder = tempfile.TemporaryDirectory(prefix="lexdb-")
        self._copied: weakref.WeakSet[Snapshot] = weakref.WeakSet()
        self.path = Path(self._folder.name, "lexdb.duckdb")

    def update(self) -> None:
        with self._lock:
            if (snapshot := self._database.snapshot()) not in self._copied:
                try:
                    self._write(draft := self.path.with_stem("draft"))
                except duckdb.IOException as error:
                    raise Refusal(503, "The server has no room for its copy of the wordnets.") from error
                draft.replace(self.path)
                self._copied.add(snapshot)

    def close(self) -> None:
        self._folder.cleanup()

    def _write(self, draft: Path) -> None:
        draft.unlink(missing_ok=True)
        columns = self._database.schema().to_dicts()
        with attach(self._database.path, "READ_ONLY") as connection:
            connection.execute(f"ATTACH {literal(str(draft))} AS copy (RECOVERY_MODE no_wal_writes)")
            for view, query in VIEWS.items():
                connection.execute(f"CREATE TABLE copy.{view} AS\n{query}")
            for row in columns:
                name = f"copy.{row['view']}.{identifier(row['column'])}"
                connection.execute(f"COMMENT ON COLUMN {name} IS {literal(row['comment'] or '')}")
            connection.execute("CHECKPOINT copy")


def without_private_words(answer: bytes, method: str) -> bytes:
    """JSON with explanations anywhere in it. The papers' methods mix corpora into their glosses."""
    shown = WORDNET_EVIDENCE if method == "fusion" else ()

    def hide(value: Any) -> Any:
        return value | {"words": []} if "share" in value and value["kind"] not in shown else value

    return orjson.dumps(json.loads(answer, object_hook=hide))


def without_private_names(message: str, database: lexdb.Database, weights: Path | None) -> str:
    """An error's message, without the owner's paths, nor the names that other sources take from them."""

    def private_names() -> list[str]:
        return database.sql(sql("shared/private_names"))["name"]

    try:
        names = database.snapshot().cached("private names", private_names)
    except Refusal as refusal:
        return refusal.message
    except (lexdb.LexdbError, OSError):
        return "The database is missing or cannot be read. Its owner can check it with: lexdb list"
    paths = [str(path) for path in (database.path, weights) if path]
    pattern = "|".join(map(re.escape, sorted([*names, *paths], key=len, reverse=True)))
    message = message.replace(db_option(database.path), "")
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", "(private)", message)
