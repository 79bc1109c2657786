"""Put sources into the stored tables."""

import hashlib
from collections import Counter, deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

import pyarrow as pa

from lexdb.derive.concepts import align
from lexdb.errors import InputError, OptionError
from lexdb.ingest.fetching import fetch, shown
from lexdb.ingest.formats import SELF_CONTAINED, Group, recognise, refusal
from lexdb.ingest.loaded import Loaded
from lexdb.ingest.source import Batch, File, Request, Source
from lexdb.ingest.words import as_json
from lexdb.languages import among
from lexdb.store.catalogue import delete_source, listed
from lexdb.store.sql import Connection, identifier, literal
from lexdb.store.writing import Report

MAX_PENDING_BATCHES = 8
METADATA = ("kind", "lang", "version", "label", "license", "url", "citation", "extends")
CONTENT = ("senses", "glosses", "examples", "relations")


class Loader:
    """One ingest. It notes what became of each source, and what it did not read."""

    def __init__(self, connection: Connection, request: Request, scratch: Path, report: Report) -> None:
        self.connection, self.scratch, self.report = connection, scratch, report
        self._loaded = request.loaded or Loaded(connection, self._align)
        self.request = replace(request, loaded=self._loaded)
        self.statuses: dict[str, str] = {}  # added, replaced or unchanged
        self._others: dict[str, File] = {}  # the files that no format took, by name
        self._cited: set[str] = set()
        self._unpicked: list[str] = []
        self._languages: set[str] = set()
        self._checksums: dict[str, str] = {}
        self._is_aligned = False

    def load(self) -> None:
        """Load everything at the paths, addresses and names of the request."""
        named = self.request.named
        # Several files of text are one corpus to learn from.
        places = [named] if named and self.request.as_ == "text" else [(one,) for one in named]
        recognised = [self._recognise(locations) for locations in places]
        for groups in sorted(recognised, key=lambda groups: groups[-1][0] not in SELF_CONTAINED):
            langs = {lang for _, lang, _ in self._loaded.wordnets()}
            self.request = replace(self.request, default_lang=langs.pop() if len(langs) == 1 else "en")
            found = self._read(groups, self.request.langs)
            picked = {among(lang, found) for lang in self.request.langs}
            # A pick may be a language by another name, as no is nb. And --lang picks from the
            # multilingual source, not from the English one named beside it.
            if len(found) == 1 and len(places) > 1 and picked and found.isdisjoint(picked):
                self._read(groups, ())
            elif renamed := picked - set(self.request.langs):
                self._read(groups, tuple(renamed))
            self._languages |= found
        missing = [lang for lang in self.request.langs if among(lang, self._languages) not in self._languages]
        if self._languages and missing:
            raise OptionError(
                f"Nothing here is in {listed(missing)}. "
                f"Change --lang to some of: {listed(self._languages, 40)}."
            )

    @property
    def ignored(self) -> list[str]:
        """The files that were not read."""
        return [name for name in self._others if name not in self._cited]

    @property
    def passed_over(self) -> list[str]:
        """The sources in languages that were not asked for."""
        return [name for name in dict.fromkeys(self._unpicked) if name not in self.statuses]

    def _align(self) -> None:
        if not self._is_aligned:
            align(self.connection)
            self._is_aligned = True

    def _recognise(self, locations: tuple[str, ...]) -> list[Group]:
        files = []
        for location in locations:
            self.report(f"Opening {shown(location)}")
            files += fetch(location, self.scratch, self.report)
        if not any(file.path.stat().st_size for file in files):
            raise InputError(f"{shown(location)} is empty. Check the path, or get a fresh copy.")
        groups, others = recognise(files, self.request)
        if not groups:
            raise refusal(shown(location), files)
        self._others |= {file.name: file for file in others}
        return groups

    def _read(self, groups: list[Group], langs: tuple[str, ...]) -> set[str]:
        """Add the sources in those languages, or all if none is given. Give the languages that there were."""
        found = set()
        for format, files in groups:
            origin, checksum, ids = _origin(files), _checksum(files, self.request), set()
            for source in format.read(files, self.request):
                if source.id in ids:
                    raise InputError(f"{origin} has two lexicons with the id {source.id}. Rename one.")
                ids.add(source.id)
                found |= {source.lang} if source.lang else set()
                if source.lang and langs and source.lang not in langs:
                    self._unpicked.append(source.id)
                else:
                    source.citation = source.citation or self._citation(files[0])
                    self.add(source, format.name, origin, checksum)
        return found

    def _citation(self, file: File) -> str | None:
        """OMW, NLTK and wn keep it beside the wordnet."""
        if not (beside := self._others.get(f"{file.name.rpartition('/')[0]}/citation.bib")):
            return None
        self._cited.add(beside.name)
        return beside.head.strip()

    def add(self, source: Source, format: str, origin: str, checksum: str) -> None:
        name, checksum = self.request.id or self._name(source, origin), source.checksum or checksum
        if source.kind != "wordnet" and not source.checksum:
            options = checksum, self.request.neighbours, self.request.vocabulary, self.request.column
            checksum = hashlib.sha256(repr(options).encode()).hexdigest()
        if depends_on := source.depends_on():
            checksum = hashlib.sha256(repr((checksum, depends_on)).encode()).hexdigest()
        if self._checksums.setdefault(name, checksum) != checksum or (
            self.request.id and name in self.statuses
        ):
            raise OptionError(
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
        rows = self._insert_all(name, source.batches)
        if source.kind == "wordnet":
            self._check_content(name, source, format, origin, rows)
        if skipped := source.skipped:
            self._insert("skipped", name, pa.table({"what": list(skipped), "count": list(skipped.values())}))
        row = {column: getattr(source, column) for column in METADATA}
        row |= {
            "format": format,
            "origin": origin,
            "checksum": checksum,
            "attributes": as_json(source.attributes),
        }
        self._insert("sources", name, pa.Table.from_pylist([row]))
        self._is_aligned = False

    def _name(self, source: Source, origin: str) -> str:
        """Two varieties of a language, such as fas and prs, have one tag, but must not have one id."""
        query = "SELECT attributes ->> 'language' FROM stored.sources WHERE source = ? AND origin <> ?"
        taken = source.other_id and self.connection.execute(query, [source.id, origin]).fetchone()
        codes = {code.lower() for code in (taken[0] or "", source.attributes["language"])} if taken else set()
        return source.other_id if source.other_id and sum(len(code) > 2 for code in codes) == 2 else source.id

    def _status(self, name: str, source: Source, origin: str, checksum: str) -> str:
        query = "SELECT kind, lang, label, origin, checksum, attributes, citation FROM stored.sources"
        if not (earlier := self.connection.execute(f"{query} WHERE source = ?", [name]).fetchone()):
            return "added"
        kind, lang, label, earlier_origin, earlier_checksum, attributes, citation = earlier
        if (kind, lang) == (source.kind, source.lang):
            if checksum == earlier_checksum:
                # An older lexdb kept less of the same file.
                gains = (source.attributes and not attributes) or (source.citation and not citation)
                return "replaced" if gains and kind == "wordnet" else "unchanged"
            if self.request.id or origin == earlier_origin or (source.self_named and label == source.label):
                return "replaced"
        raise OptionError(
            f"{origin} would replace a different source called {name}: {label}, from {earlier_origin}. "
            f"To keep both, give this one another --id. To replace it, first run: lexdb remove {name}"
        )

    def _check_content(self, name: str, source: Source, format: str, origin: str, rows: Counter[str]) -> None:
        """WN-LMF may list bare synsets, for their ILIs, or be an extension that only names its base."""
        if any(map(rows.get, CONTENT)) or (format == "wn-lmf" and (source.extends or rows["synsets"])):
            return
        query = "SELECT concat(' Line ' || line || ': ', message, '.') FROM stored.problems WHERE source = ?"
        [first] = self.connection.execute(f"{query} ORDER BY line", [name]).fetchone() or [""]
        raise InputError(f"{origin} gives {name} no word, gloss or relation, so nothing was loaded.{first}")

    def _insert_all(self, name: str, batches: Iterable[Batch]) -> Counter[str]:
        """DuckDB writes one batch while Python reads the next. Give the number of rows of each table."""
        counts: Counter[str] = Counter()
        with ThreadPoolExecutor(1) as writer:
            pending: deque[Future[None]] = deque()
            for table, rows in batches:
                counts[table] += len(rows)
                pending.append(writer.submit(self._insert, table, name, rows))
                if len(pending) > MAX_PENDING_BATCHES:
                    pending.popleft().result()
            for insert in pending:
                insert.result()
        return counts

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
