"""Check, compare and publish wordnets."""

import os
import warnings
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from lexdb.api.base import Base
from lexdb.api.sources import ingest_request
from lexdb.errors import InputError, NotLoadedError

if TYPE_CHECKING:
    from lexdb.explore.diff import Diff
    from lexdb.explore.table import Table


class Building(Base):
    def validate(
        self,
        source: str | os.PathLike[str],
        lang: str | None = None,
        as_: str | None = None,
        encoding: str | None = None,
        columns: str | Mapping[str, str] | None = None,
    ) -> "Table":
        """The faults of a file, which is not loaded, or of a loaded wordnet. The options are `ingest`'s.

        A row has `code`, `severity` (`error` or `warning`), `id`, `file`, `line` and `message`.

        >>> "error" in db.validate("tiny-en")["severity"]
        False
        """
        from lexdb.explore.table import Table
        from lexdb.ingest.validating import check_source, findings, unreadable
        from lexdb.store.inventory import lexicons

        name, snapshot = os.fspath(source), self.snapshot() if self.path.exists() else None
        # As for ingest, a path comes before a name. A folder may well be named after its wordnet.
        if snapshot and name in lexicons(snapshot) and not Path(name).is_file():
            with snapshot.cursor() as cursor:
                return Table(findings(cursor, [name]))
        request = ingest_request([name], lang, columns, as_=as_, encoding=encoding)
        try:
            return Table(check_source(request, snapshot, self.threads))
        except InputError as error:
            if not Path(name).expanduser().exists():
                raise
            return Table(unreadable(name, error))

    def export(
        self,
        lexicon: str,
        output: str | os.PathLike[str],
        label: str | None = None,
        version: str | None = None,
        license: str | None = None,
        email: str | None = None,
        url: str | None = None,
        citation: str | None = None,
        warn: Callable[[str], None] = warnings.warn,
    ) -> None:
        """Write a wordnet as WN-LMF (`.xml`), a tab file (`.tab`) or a table (`.csv`, `.tsv`).

        A further ending such as `.gz` compresses it. `label` and the rest replace what the wordnet says of
        itself. `warn` is told of anything that the file lacks.

        >>> import tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     db.export("tiny-italian-it", f"{folder}/it.tab")
        ...     Path(folder, "it.tab").read_text("utf-8").splitlines()[1].split()
        ['00001740-n', 'ita:lemma', 'entità']
        """
        from lexdb.export.exporting import export

        self._require_wordnets(lexicon)
        given = {"label": label, "version": version, "license": license, "email": email}
        given |= {"url": url, "citation": citation}
        metadata = {name: str(value) for name, value in given.items() if value is not None}
        with self.snapshot().cursor() as cursor:
            export(cursor, lexicon, Path(output).expanduser(), metadata, warn)

    def diff(self, old: str, new: str) -> "Diff":
        """What the wordnet `new` adds to, removes from and changes in `old`: a `summary`, and its `rows`.

        >>> summary, rows = db.diff("tiny-en", "tiny-italian-it")
        >>> [row["new"] for row in rows if row["label"] == "cat" and row["kind"] == "word"]
        [None, 'gatto']
        """
        from lexdb.explore.diff import diff

        self._require_wordnets(old, new)
        return diff(self.snapshot(), old, new)

    def worksheet(
        self,
        lang: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
        lacks: str | None = None,
        limit: int | None = None,
    ) -> "Table":
        """What `missing` lists for one wordnet, as a table to fill in and then ingest.

        >>> db.worksheet("it", lacks="word", limit=1).columns[:5]
        ['synset', 'lemma', 'pos', 'definition', 'example']
        """
        from lexdb.explore.coverage import Coverage

        return Coverage(self.snapshot(), lang, pos, lexicon).worksheet(lacks, limit)

    def _require_wordnets(self, *names: str) -> None:
        from lexdb.store.catalogue import listed
        from lexdb.store.inventory import lexicons

        loaded = lexicons(self.snapshot())
        for name in names:
            if name not in loaded:
                advice = " To load a file, run: lexdb ingest FILE --id NAME" if Path(name).exists() else ""
                raise NotLoadedError(f"There is no wordnet {name}. Loaded: {listed(loaded)}.{advice}")
