"""Load, list and remove sources."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from lexdb.api.base import Base
from lexdb.errors import NotLoadedError, OptionError
from lexdb.languages import language_tag

if TYPE_CHECKING:
    from lexdb.ingest.source import Request
    from lexdb.store.catalogue import SourceInfo, Summary


class Sources(Base):
    def ingest(
        self,
        *sources: str | os.PathLike[str],
        lang: str | Sequence[str] | None = None,
        id: str | None = None,
        as_: str | None = None,
        encoding: str | None = None,
        encoder: str | None = None,
        neighbours: int = 50,
        vocabulary: int = 100_000,
        column: str = "text",
        columns: str | Mapping[str, str] | None = None,
        reviewed: bool = False,
        report: Callable[[str], None] = lambda _: None,
    ) -> "Summary":
        """Load files, folders, archives, addresses or names: all of them or, after an error, none.

        `lang` picks languages (`"it,ro"`) or names that of a source which states none. `id` names the one
        source. `as_` names the format. `encoder` adds a sentence encoder. Of vectors, the `neighbours`
        nearest to each of the first `vocabulary` words are kept. `column` holds a table's text.
        `columns` says which of a wordnet's table is which: `{"lemma": "Word"}`.
        `reviewed` says that every sense of a corrected file was checked. `report` is told of each step.
        """
        from lexdb.ingest.loading import Loader
        from lexdb.ingest.updating import is_current, updating
        from lexdb.store.catalogue import Summary
        from lexdb.store.writing import Unchanged, scratch_folder

        if not sources and not encoder:
            raise OptionError("Name something to load, such as: lexdb ingest wordnet")
        if id is not None and not re.fullmatch(r"\w[\w.:+-]*", id):
            raise OptionError(f"--id takes letters, digits and the marks . : + - _, not {id!r}.")
        if min(neighbours, vocabulary) < 1:
            raise OptionError("--neighbours and --vocabulary must be 1 or more.")
        options = {"neighbours": neighbours, "vocabulary": vocabulary, "column": column, "reviewed": reviewed}
        request = ingest_request(sources, lang, columns, id=id, as_=as_, encoding=encoding, **options)
        with updating(self.path, report, self.threads) as connection:
            loader = Loader(connection, request, scratch_folder(self.path), report)
            loader.load()
            if encoder:
                from lexdb.ingest.evidence.encoder import add_encoder

                add_encoder(loader, encoder)
            if set(loader.statuses.values()) == {"unchanged"} and is_current(connection):
                raise Unchanged
        loaded = [source for source in self.sources() if source.source in loader.statuses]
        return Summary(loaded, loader.statuses, loader.ignored, loader.passed_over)

    def sources(self) -> "list[SourceInfo]":
        """What is loaded, with versions, licences, counts and problems.

        >>> [(source.source, source.license) for source in db.sources()]
        [('tiny-en', 'MIT'), ('tiny-italian-it', 'MIT')]
        """
        from lexdb.store.catalogue import list_sources

        with self.snapshot().cursor() as cursor:
            return list_sources(cursor)

    def remove(self, *ids: str, report: Callable[[str], None] = lambda _: None) -> None:
        """Take sources out, with all that was derived from them."""
        from lexdb.ingest.updating import updating
        from lexdb.store.catalogue import delete_source, listed

        self._require_file()
        with updating(self.path, report, self.threads) as connection:
            loaded = [name for (name,) in connection.execute("SELECT source FROM stored.sources").fetchall()]
            for id in ids:
                if id not in loaded:
                    raise NotLoadedError(f"No source is called {id}. Loaded: {listed(loaded)}.")
                delete_source(connection, id)


def ingest_request(
    sources: Sequence[str | os.PathLike[str]],
    lang: str | Sequence[str] | None,
    columns: str | Mapping[str, str] | None,
    **options: Any,
) -> "Request":
    from lexdb.ingest.source import Request
    from lexdb.ingest.tables.spreadsheet import parse_columns

    codes = lang.split(",") if isinstance(lang, str) else lang or ()
    return Request(
        langs=tuple(language_tag(code) for code in codes if code.strip()),
        named=tuple(dict.fromkeys(os.fspath(source) for source in sources)),
        columns=parse_columns(columns or {}),
        **options,
    )
