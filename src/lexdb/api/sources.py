"""Load, list and remove sources."""

import os
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from lexdb.api.base import Base
from lexdb.errors import LexdbError
from lexdb.languages import language_tag

if TYPE_CHECKING:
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
        report: Callable[[str], None] = lambda _: None,
    ) -> "Summary":
        """Load files, folders, archives, addresses or names: all of them or, after an error, none.

        `lang` picks languages (`"it,ro"`) or names that of a source which states none. `id` names the one
        source. `as_` names the format. `encoder` adds a sentence encoder. Of vectors, the `neighbours`
        nearest to each of the first `vocabulary` words are kept. `column` holds a table's text.
        `report` is told of each step.
        """
        from lexdb.ingest.loading import Loader
        from lexdb.ingest.source import Request
        from lexdb.ingest.updating import is_current, updating
        from lexdb.store.catalogue import Summary
        from lexdb.store.writing import Unchanged, scratch_folder

        if not sources and not encoder:
            raise LexdbError("Name something to load, such as: lexdb ingest wordnet")
        if id is not None and not re.fullmatch(r"\w[\w.:+-]*", id):
            raise LexdbError(f"--id takes letters, digits and the marks . : + - _, not {id!r}.")
        if min(neighbours, vocabulary) < 1:
            raise LexdbError("--neighbours and --vocabulary must be 1 or more.")
        codes = lang.split(",") if isinstance(lang, str) else lang or ()
        langs = tuple(language_tag(code) for code in codes if code.strip())
        named = tuple(dict.fromkeys(os.fspath(source) for source in sources))
        request = Request(langs, id, as_, encoding, neighbours, vocabulary, column, named)
        with updating(self.path, report, self.threads) as connection:
            loader = Loader(connection, request, scratch_folder(self.path), report)
            loader.load()
            if encoder:
                from lexdb.ingest.evidence.encoder import encoder_source

                loader.add(encoder_source(encoder), "onnx", encoder, encoder)
            if set(loader.statuses.values()) == {"unchanged"} and is_current(connection):
                raise Unchanged
        loaded = [source for source in self.sources() if source.source in loader.statuses]
        return Summary(loaded, loader.statuses, loader.ignored, loader.passed_over)

    def sources(self) -> "list[SourceInfo]":
        """What is loaded, with versions, licences, counts and problems."""
        from lexdb.store.catalogue import list_sources

        with self.snapshot().cursor() as cursor:
            return list_sources(cursor)

    def remove(self, *ids: str, report: Callable[[str], None] = lambda _: None) -> None:
        """Take sources out, with all that was derived from them."""
        from lexdb.ingest.updating import updating
        from lexdb.store.catalogue import delete_source

        self._require_file()
        with updating(self.path, report, self.threads) as connection:
            loaded = [name for (name,) in connection.execute("SELECT source FROM stored.sources").fetchall()]
            for id in ids:
                if id not in loaded:
                    raise LexdbError(
                        f"No source is called {id}. Loaded: {', '.join(sorted(loaded)) or 'none'}."
                    )
                delete_source(connection, id)
