"""Put sources into the stored tables, and take them out."""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import pyarrow as pa

from lexdb.errors import LexdbError
from lexdb.ingest.fetching import fetch, shown
from lexdb.ingest.formats import recognise
from lexdb.ingest.source import File, Request, Source
from lexdb.store.catalogue import delete_source
from lexdb.store.sql import Connection, identifier, literal
from lexdb.store.writing import Report

METADATA = ("kind", "lang", "version", "label", "license", "url", "citation", "extends")


class Loader:
    """One ingest. It notes what became of each source, and what it did not read."""

    def __init__(self, connection: Connection, request: Request, scratch: Path, report: Report) -> None:
        self.connection, self.request, self.scratch, self.report = connection, request, scratch, report
        self.statuses: dict[str, str] = {}  # added, replaced or unchanged
        self.ignored: list[str] = []  # files that no format took
        self.passed_over: list[str] = []  # sources in other languages
        self._checksums: dict[str, str] = {}

    def load(self, location: str) -> None:
        """Load everything at a path, address or name."""
        self.report(f"Opening {shown(location)}")
        files, location = fetch(location, self.scratch, self.report), shown(location)
        loaded = self.connection.execute(
            "SELECT DISTINCT lang FROM stored.sources WHERE kind = 'wordnet'"
        ).fetchall()
        self.request = replace(self.request, default_lang=loaded[0][0] if len(loaded) == 1 else "en")
        groups, others = recognise(files, self.request)
        if not groups:
            raise LexdbError(
                f"{location} holds nothing that lexdb recognises. It reads WN-LMF, WNDB folders, OMW tab "
                "files, ILI maps, vectors and tagged corpora. For plain text to learn from, add --as text."
            )
        self.ignored += [file.name for file in others]
        languages = set()
        for format, group in groups:
            origin, checksum = _origin(group), _checksum(group, self.request)
            for source in format.read(group, self.request):
                languages.add(source.lang)
                if source.lang and self.request.langs and source.lang not in self.request.langs:
                    self.passed_over.append(source.id)
                else:
                    self.add(source, format.name, origin, checksum)
        if (
            self.request.langs
            and languages
            and None not in languages
            and languages.isdisjoint(self.request.langs)
        ):
            found = ", ".join(sorted(map(str, languages)))
            raise LexdbError(
                f"{location} has nothing in {', '.join(self.request.langs)}, only in: {found}. Change --lang."
            )

    def add(self, source: Source, format: str, origin: str, checksum: str) -> None:
        name, checksum = self.request.id or source.id, source.checksum or checksum
        if source.kind != "wordnet" and not source.checksum:
            options = checksum, self.request.neighbours, self.request.vocabulary, self.request.column
            checksum = hashlib.sha256(repr(options).encode()).hexdigest()
        if self._checksums.setdefault(name, checksum) != checksum or (
            self.request.id and name in self.statuses
        ):
            raise LexdbError(
                f"{origin}: two sources of this ingest would be called {name}. "
                "Ingest them one at a time, each with its own --id; --lang picks one of several languages."
            )
        status = self._status(name, source, origin, checksum)
        self.statuses.setdefault(name, status)
        if status == "unchanged":
            return
        self.report(f"Loading {name}")
        if status == "replaced":
            delete_source(self.connection, name)
        for table, rows in source.batches:
            self._insert(table, name, rows)
        skipped = source.skipped
        self._insert("skipped", name, pa.table({"what": list(skipped), "count": list(skipped.values())}))
        row = {column: getattr(source, column) for column in METADATA}
        self._insert(
            "sources",
            name,
            pa.Table.from_pylist([row | {"format": format, "origin": origin, "checksum": checksum}]),
        )

    def _status(self, name: str, source: Source, origin: str, checksum: str) -> str:
        query = (
            f"SELECT kind, lang, label, origin, checksum FROM stored.sources WHERE source = {literal(name)}"
        )
        if not (earlier := self.connection.execute(query).fetchone()):
            return "added"
        kind, lang, label, earlier_origin, earlier_checksum = earlier
        if (kind, lang) == (source.kind, source.lang):
            if checksum == earlier_checksum:
                return "unchanged"
            if self.request.id or origin == earlier_origin or (source.self_named and label == source.label):
                return "replaced"
        raise LexdbError(
            f"{origin} would replace a different source called {name}: {label}, from {earlier_origin}. "
            f"To keep both, give this one another --id. To replace it, first run: lexdb remove {name}"
        )

    def _insert(self, table: str, name: str, rows: pa.Table) -> None:
        self.connection.register("batch", rows)
        self.connection.execute(
            f"INSERT INTO stored.{identifier(table)} BY NAME SELECT {literal(name)} AS source, * FROM batch"
        )
        self.connection.unregister("batch")


def _origin(files: list[File]) -> str:
    """The file, or the folder of several."""
    levels = zip(*(file.name.split("/") for file in files), strict=False)
    return "/".join(level[0] for level in takewhile(lambda level: len(set(level)) == 1, levels))


def _checksum(files: Iterable[File], request: Request) -> str:
    digest = hashlib.sha256((request.encoding or "").encode())
    for file in sorted(files, key=lambda file: file.name):
        with file.path.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()
