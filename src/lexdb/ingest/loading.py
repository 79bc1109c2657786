"""Put sources into the stored tables, and take them out."""

import hashlib
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import pyarrow as pa

from lexdb.errors import LexdbError
from lexdb.ingest.fetching import fetch, shown
from lexdb.ingest.formats import Group, recognise
from lexdb.ingest.source import Batch, File, Request, Source
from lexdb.store.catalogue import delete_source
from lexdb.store.sql import Connection, identifier, literal
from lexdb.store.writing import Report

MAX_PENDING_BATCHES = 8
METADATA = ("kind", "lang", "version", "label", "license", "url", "citation", "extends")


class Loader:
    """One ingest. It notes what became of each source, and what it did not read."""

    def __init__(self, connection: Connection, request: Request, scratch: Path, report: Report) -> None:
        self.connection, self.request, self.scratch, self.report = connection, request, scratch, report
        self.statuses: dict[str, str] = {}  # added, replaced or unchanged
        self.ignored: list[str] = []  # files that no format took
        self._unpicked: list[str] = []
        self._languages: set[str] = set()
        self._checksums: dict[str, str] = {}

    def load(self) -> None:
        """Load everything at the paths, addresses and names of the request."""
        named = self.request.named
        # Several files of text are one corpus to learn from.
        for locations in [named] if named and self.request.as_ == "text" else [(one,) for one in named]:
            groups = self._recognise(locations)
            found = self._read(groups, self.request.langs)
            # --lang picks from the multilingual source, not from the English one named beside it.
            alone = len(found) == 1 and len(locations) < len(named)
            if alone and self.request.langs and found.isdisjoint(self.request.langs):
                self._read(groups, ())
            self._languages |= found
        if self._languages and (missing := set(self.request.langs) - self._languages):
            raise LexdbError(
                f"Nothing here is in {', '.join(sorted(missing))}. "
                f"Change --lang to some of: {', '.join(sorted(self._languages))}."
            )

    def _recognise(self, locations: tuple[str, ...]) -> list[Group]:
        files = []
        for location in locations:
            self.report(f"Opening {shown(location)}")
            files += fetch(location, self.scratch, self.report)
        query = "SELECT DISTINCT lang FROM stored.sources WHERE kind = 'wordnet'"
        loaded = self.connection.execute(query).fetchall()
        self.request = replace(self.request, default_lang=loaded[0][0] if len(loaded) == 1 else "en")
        groups, others = recognise(files, self.request)
        if not any(file.path.stat().st_size for file in files):
            raise LexdbError(f"{shown(location)} is empty. Check the path, or get a fresh copy.")
        if not groups:
            raise LexdbError(
                f"{shown(location)} holds nothing that lexdb recognises. It reads WN-LMF, WNDB folders, "
                "OMW tab files (offset, type, text), ILI maps, vectors and tagged corpora. "
                "For plain text to learn from, add --as text."
            )
        self.ignored += [file.name for file in others]
        return groups

    def _read(self, groups: list[Group], langs: tuple[str, ...]) -> set[str]:
        """Add the sources in those languages, or all if none is given. Give the languages that there were."""
        found = set()
        for format, files in groups:
            origin, checksum, ids = _origin(files), _checksum(files, self.request), set()
            for source in format.read(files, self.request):
                if source.id in ids:
                    raise LexdbError(f"{origin} has two lexicons with the id {source.id}. Rename one.")
                ids.add(source.id)
                found |= {source.lang} if source.lang else set()
                if source.lang and langs and source.lang not in langs:
                    self._unpicked.append(source.id)
                else:
                    self.add(source, format.name, origin, checksum)
        return found

    @property
    def passed_over(self) -> list[str]:
        """The sources in languages that were not asked for."""
        return [name for name in self._unpicked if name not in self.statuses]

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
        self._insert_all(name, source.batches)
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

    def _insert_all(self, name: str, batches: Iterable[Batch]) -> None:
        """DuckDB writes one batch while Python reads the next."""
        with ThreadPoolExecutor(1) as writer:
            pending: deque[Future[None]] = deque()
            for table, rows in batches:
                pending.append(writer.submit(self._insert, table, name, rows))
                if len(pending) > MAX_PENDING_BATCHES:
                    pending.popleft().result()
            for insert in pending:
                insert.result()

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
