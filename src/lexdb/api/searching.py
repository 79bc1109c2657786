"""Search texts and corpora by meaning."""

import io
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import IO, TYPE_CHECKING, Any, overload

from lexdb.api.exploring import Exploring
from lexdb.api.tagger import Tagger
from lexdb.api.tagging import RunKeywords, Tagging
from lexdb.errors import NotFoundError, OptionError
from lexdb.wsd.options import Keywords

if TYPE_CHECKING:
    from lexdb.batch.output import Progress
    from lexdb.batch.run import Run
    from lexdb.explore.finder import Name
    from lexdb.explore.synsets import Synsets
    from lexdb.search.matches import Matches
    from lexdb.search.query import Query

type Wanted = Name | Sequence[Name]  # a word or a sense, or several
type File = str | os.PathLike[str]
THRESHOLD = 0.4  # chosen on SemCor by benchmarks/search.py
_NARROW = 2000  # concepts


class Searching(Exploring, Tagging):
    @overload
    def search(
        self, query: Wanted, *inputs: File, output: File | IO[bytes], **options: Any
    ) -> "Progress": ...
    @overload
    def search(self, query: Wanted, *inputs: File | Iterable[str | None], **options: Any) -> "Matches": ...
    def search(
        self,
        query: Wanted,
        *inputs: File | Iterable[str | None],
        query_lang: str | None = None,
        pos: str | None = None,
        exact: bool = False,
        threshold: float = THRESHOLD,
        lang: str | None = None,
        method: str = "fusion",
        **options: Any,
    ) -> "Matches | Progress":
        """The sentences that mention a meaning, or any kind of it. With `output`, they are written there.

        It takes the inputs and keywords of `tag_files`, or as its one input a list or column of texts.

        >>> db.search("animal", ["The dog barked.", "The river is wide."])
        0:0: The [dog] barked.
            dog: dog.n.01 ...
        """
        from lexdb.search.matches import Matches
        from lexdb.search.query import Query

        senses = self.query_senses(query, query_lang or lang, pos, is_text_lang=not query_lang)
        paths = [each for each in inputs if isinstance(each, str | os.PathLike)]
        are_texts = len(paths) < len(inputs)
        tagger, rest = self._tagger(lang, method, options, Keywords if are_texts else RunKeywords)
        searcher = _Searcher(tagger, Query(tuple(sense.concept for sense in senses), exact, threshold))
        if are_texts:
            if len(inputs) > 1:
                raise OptionError("Search either files or one list of texts.")
            return Matches(self._finder(), senses, searcher.in_texts(inputs[0]))
        if rest.get("output") is not None:
            return searcher.tag_files(*paths, **rest)
        if rest.get("format") not in (None, "jsonl"):
            raise OptionError("--format is for writing. Name a file or a binary stream with -o.")
        rest.update(output=(found := io.BytesIO()), format="jsonl")
        searcher.tag_files(*paths, **rest)
        return Matches(self._finder(), senses, found.getvalue())

    def query_senses(
        self, query: Wanted, lang: str | None = None, pos: str | None = None, is_text_lang: bool = True
    ) -> "Synsets":
        """What a search's query means: each word all its senses.

        A word that the text's language lacks is looked for in English, and then in the other languages.
        """
        from lexdb.explore.synsets import Synsets

        senses = Synsets()
        wanted: Sequence[Any] = query if isinstance(query, list | tuple) else [query]
        for each in wanted:
            senses += (
                self._senses(each, lang, pos, is_text_lang) if isinstance(each, str) else [self.synset(each)]
            )
        if not senses:
            raise OptionError("Name a word or a sense to search for.")
        return Synsets(dict.fromkeys(senses))

    def _senses(self, query: str, lang: str | None, pos: str | None, may_be_foreign: bool) -> "Synsets":
        from lexdb.explore.synsets import Synsets
        from lexdb.store.inventory import lexicons

        loaded = sorted({*lexicons(self.snapshot()).values()})
        usual = "en" if "en" in loaded else next(iter(loaded), None)
        for each in (lang or usual, usual) if may_be_foreign else (lang,):
            if senses := self.lookup(query, each, pos):
                return senses
        others = self.languages_of(query) if may_be_foreign else []
        if senses := Synsets(sense for each in others for sense in self.lookup(query, each, pos)):
            return senses
        near = self.near_spellings(query, lang, pos)
        advice = f"Did you mean {', '.join(near)}?" if near else "Check it with: lexdb lookup WORD"
        raise NotFoundError(f"The query {query!r} is neither a loaded word nor the name of a sense. {advice}")


class _Searcher(Tagger):
    def __init__(self, tagger: Tagger, query: "Query") -> None:
        super().__init__(tagger.database, tagger.lang, tagger.options)
        self._query = query

    def in_texts(self, texts: Any) -> bytes:
        from lexdb.batch.job import Job
        from lexdb.corpus.layout import Layout
        from lexdb.search.job import SearchJob
        from lexdb.tagging.pipeline import tasks
        from lexdb.tagging.texts import labelled

        pipeline = self.check().pipeline()
        job = SearchJob.like(Job(self.options, Layout(requested=self.options.requested)), self._query)
        cut = tasks(pipeline.passages(labelled(texts), "The text"))
        return b"".join(job.run(pipeline.snapshot, task).data for task in cut)

    def _adapted(self, run: "Run") -> "Run":
        from lexdb.search.job import SearchJob
        from lexdb.search.saved import SavedRun, is_saved
        from lexdb.tagging.pipeline import BATCH_WORDS

        run = replace(run, job=SearchJob.like(run.job, self._query))
        if not run.batch_words and len(self._query.concepts(run.snapshot)) < _NARROW:
            # Few of its blocks are tagged, and the engine has a fixed cost for each batch.
            run = replace(run, batch_words=4 * BATCH_WORDS)
        saved = [source for source in run.inputs if is_saved(source, run.reading)]
        if self.options.retag:  # only JSON Lines keep the text
            saved = [source for source in saved if run.reading.named_format(source) != "jsonl"]
        if saved and any(source.size != 0 and source not in saved for source in run.inputs):
            raise OptionError(f"{saved[0].name} is tagged already, unlike other inputs. Search them apart.")
        return SavedRun.like(replace(run, inputs=saved)) if saved else run
