"""Look words up, measure coverage and similarity, and run SQL."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from lexdb.api.base import Base
from lexdb.errors import OptionError

if TYPE_CHECKING:
    import sqlalchemy

    from lexdb.explore.coverage import CorpusCoverage
    from lexdb.explore.finder import Finder, Name
    from lexdb.explore.querying import Parameters
    from lexdb.explore.sides import Side
    from lexdb.explore.similarity import Closest, Comparison
    from lexdb.explore.synsets import Synset, Synsets
    from lexdb.explore.table import Table


class Exploring(Base):
    def lookup(
        self, query: str, lang: str | None = None, pos: str | None = None, lexicon: str | None = None
    ) -> "Synsets":
        """The senses of a word in any of its forms, in order; or the one that a sense name names.

        >>> db.lookup("cats")
        [Synset('cat', '02121620-n')]
        """
        from lexdb.explore.synsets import Synsets

        if lang in ("n", "v", "a", "s", "r") and not pos:  # where NLTK takes it; no language is called so
            lang, pos = None, lang
        finder = self._finder(lang, pos, lexicon)
        return Synsets.of(finder, finder.senses(query))

    def lookup_many(
        self,
        queries: Iterable[str],
        lang: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
        details: bool = False,
    ) -> "Table":
        """A row per query and sense. `details` adds definitions, examples and lemmas in every language."""
        from lexdb.explore.bulk import senses_table
        from lexdb.explore.table import Table

        if isinstance(queries, str):
            raise OptionError("lookup_many takes several words. For one, call lookup.")
        return Table(senses_table(self._finder(lang, pos, lexicon), list(queries), details))

    def synset(self, name: "Name", lang: str | None = None, lexicon: str | None = None) -> "Synset":
        """The synset of a name such as dog.n.01 or 02084071-n, of a concept's number, or of a tagged token.

        >>> db.synset("dog.n.01"), db.synset("n02084071", "it")
        (Synset('dog', '02084071-n'), Synset('cane', '02084071-n'))
        """
        from lexdb.explore.synsets import Synset

        finder = self._finder(lang, None, lexicon)
        return Synset(finder, *finder.one(name))

    def all_synsets(
        self, pos: str | None = None, lang: str | None = None, lexicon: str | None = None
    ) -> "Synsets":
        """Every synset of a language or of one wordnet, each concept once."""
        from lexdb.explore.synsets import Synset, Synsets

        finder = self._finder(lang, pos, lexicon)
        rows = finder.rows("all_synsets", english=finder.facts().lineages.english)
        return Synsets([Synset(finder, concept, lexicon=its_lexicon) for concept, its_lexicon in rows])

    def words(self, pos: str | None = None, lang: str | None = None, lexicon: str | None = None) -> list[str]:
        """Every word of a language or of one wordnet, in lower case and in order."""
        return [key for (key,) in self._finder(lang, pos, lexicon).rows("all_words")]

    def morphy(self, word: str, pos: str | None = None, lang: str | None = None) -> str | None:
        """The first word that a form may be, in lower case, or None.

        >>> db.morphy("Geese"), db.morphy("geese", "v")
        ('goose', None)
        """
        return self._finder(lang, pos).lemma_of(word)

    def near_spellings(
        self, word: str, lang: str | None = None, pos: str | None = None, lexicon: str | None = None
    ) -> list[str]:
        """Up to five words that are spelt almost so, likeliest first."""
        return self._finder(lang, pos, lexicon).near_spellings(word)

    def languages_of(self, word: str, inflected: bool = True) -> list[str]:
        """The loaded languages that have this word, or if `inflected` a word that it is a form of."""
        return self._finder().languages_of(word, inflected)

    def neighbours(
        self, word: str, lang: str | None = None, pos: str | None = None, top: int = 10
    ) -> "Table":
        """The words whose vectors are nearest, in each set of vectors that is loaded for the language."""
        from lexdb.explore.neighbours import neighbours

        return neighbours(self.snapshot(), word, lang, pos, top)

    def similarity(
        self,
        a: "Side",
        b: "Side",
        measure: str = "path",
        lang: str | None = None,
        pos: str | None = None,
        ic: str | None = None,
        lexicon: str | None = None,
    ) -> float | None:
        """How alike two senses are, or two words at their closest. None if they cannot be compared.

        >>> db.similarity("dog.n.01", "cats", "wup")
        0.8
        """
        return self.closest(a, b, measure, lang, pos, ic, lexicon).score

    def closest(
        self,
        a: "Side",
        b: "Side",
        measure: str = "path",
        lang: str | None = None,
        pos: str | None = None,
        ic: str | None = None,
        lexicon: str | None = None,
    ) -> "Closest":
        """The `score` that `similarity` gives, and the two concepts that have it."""
        return self._comparison(measure, lang, pos, ic, lexicon).one(a, b)

    def similarity_many(
        self,
        pairs: Iterable[Sequence["Side"]],
        measure: str = "path",
        lang: str | None = None,
        pos: str | None = None,
        ic: str | None = None,
        strict: bool = False,
        lexicon: str | None = None,
    ) -> "Table":
        """A row per pair. `lang="it,en"` gives each side its language. `ic` names the information content.

        A word or name that is not found has a null concept, or if `strict` is an error.
        """
        return self._comparison(measure, lang, pos, ic, lexicon).many(list(pairs), strict)

    def coverage(
        self, lang: str | None = None, pos: str | None = None, lexicon: str | None = None
    ) -> "Table":
        """By wordnet and part of speech, how many synsets have a gloss or an example, and how long."""
        from lexdb.explore.coverage import Coverage

        return Coverage(self.snapshot(), lang, pos, lexicon).of_glosses()

    def missing(
        self,
        lang: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
        lacks: str | None = None,
        limit: int | None = None,
    ) -> "Table":
        """Where wordnets lack a `"gloss"` or a `"word"`, commonest first: `limit` of each per wordnet."""
        from lexdb.explore.coverage import Coverage

        return Coverage(self.snapshot(), lang, pos, lexicon).missing(lacks, limit)

    def corpus_coverage(
        self,
        *inputs: str | os.PathLike[str],
        lang: str | None = None,
        pos: str | None = None,
        lexicon: str | None = None,
        input_format: str | None = None,
        encoding: str | None = None,
        column: str = "text",
        warn: Callable[[str], None] = warnings.warn,
    ) -> "CorpusCoverage":
        """How many of these files' content words each wordnet has. They are read as `tag` reads them."""
        from lexdb.batch.cutting import token_tables
        from lexdb.corpus.inputs import ReadOptions, find_inputs
        from lexdb.corpus.rows import Columns
        from lexdb.explore.coverage import Coverage

        snapshot, reading = self.snapshot(), ReadOptions(input_format, encoding, Columns(column))
        coverage = Coverage(snapshot, lang, pos, lexicon)
        return coverage.of_corpus(token_tables(snapshot, coverage.lang, find_inputs(inputs, warn), reading))

    def sql(self, query: str, parameters: "Parameters" = None, **tables: Any) -> "Table":
        """Run SQL that cannot change the database. It may read local files, and `tables` by their names."""
        from lexdb.explore.querying import reading
        from lexdb.explore.table import Table

        with reading(self.snapshot(), query, parameters, tables) as rows:
            return Table(rows.read_all())

    def export_sql(
        self, query: str, output: str | os.PathLike[str] | IO[bytes] | None = None, format: str | None = None
    ) -> None:
        """Stream a result to a file or to standard output. The format defaults to the file's extension."""
        from lexdb.explore.querying import export

        target = Path(output) if isinstance(output, str | os.PathLike) else output or sys.stdout.buffer
        export(self.snapshot(), query, target, format)

    def locked_sql(
        self, query: str, max_rows: int = 10_000, max_mb: int = 64, memory_mb: int = 512
    ) -> "Table":
        """Run one SELECT that cannot reach files or change settings. Call it in a process you can kill."""
        from lexdb.explore.locked import run_locked

        self._require_file()
        return run_locked(self.path, query, max_rows, max_mb, memory_mb, self.threads or 1)

    def schema(self) -> "Table":
        """A row per column of the views and of the user's own tables, with its type and comment."""
        from lexdb.store.sql import sql

        return self.sql(sql("explore/schema"))

    def engine(self) -> "sqlalchemy.Engine":
        """A read-only SQLAlchemy engine. Each of its connections sees the newest version of the file."""
        import sqlalchemy
        from duckdb_engine import ConnectionWrapper

        from lexdb.store.snapshot import attach

        def connect() -> ConnectionWrapper:
            return ConnectionWrapper(attach(self.snapshot().path, "READ_ONLY", self.threads))

        return sqlalchemy.create_engine("duckdb://", creator=connect, poolclass=sqlalchemy.NullPool)

    def _comparison(
        self, measure: str, lang: str | None, pos: str | None, ic: str | None, lexicon: str | None
    ) -> "Comparison":
        from lexdb.explore.similarity import Comparison

        return Comparison.of(self.snapshot, measure, lang, pos, ic, lexicon)

    def _finder(
        self, lang: str | None = None, pos: str | None = None, lexicon: str | None = None
    ) -> "Finder":
        from lexdb.explore.finder import Finder

        return Finder(self.snapshot, lang, pos, lexicon)
