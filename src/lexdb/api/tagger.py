"""The tagger: options that are set up once, with the tagging calls as methods."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypedDict

from lexdb.api.base import Base
from lexdb.errors import OptionError
from lexdb.wsd.options import Options

if TYPE_CHECKING:
    import pyarrow as pa

    from lexdb.batch.output import Progress
    from lexdb.batch.run import Run
    from lexdb.explore.synsets import Synsets
    from lexdb.tagging.disambiguating import Word
    from lexdb.tagging.pipeline import Pipeline
    from lexdb.tagging.tagged import Tagged

type Text = str | Sequence[str]  # or its tokens


def _warn(notice: str) -> None:
    warnings.warn(notice.removeprefix("warning: "), stacklevel=1)


class Tagger:
    """What `db.tagger` gives. It follows later ingests, threads may share it, and it can be pickled."""

    def __init__(self, database: Base, lang: str | None, options: Options, defines: bool = True) -> None:
        """With `defines`, a lone text's senses have their definitions, whatever `options` say."""
        self.database, self.lang, self.options, self._defines = database, lang, options, defines
        self._pipelines: dict[Options, Pipeline] = {}
        self._warn = cache(_warn)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.database, self.lang, self.options, self._defines)

    def pipeline(self, options: Options | None = None) -> "Pipeline":
        """On the newest version of the database."""
        from lexdb.tagging.pipeline import Pipeline

        options, snapshot = options or self.options, self.database.snapshot()
        pipeline = self._pipelines.get(options)
        if not pipeline or pipeline.snapshot is not snapshot:
            pipeline = self._pipelines[options] = Pipeline(snapshot, options, self.lang, self._warn)
        return pipeline

    def check(self) -> "Tagger":
        """Fail now if the options do not suit the database."""
        pipeline = self.pipeline()
        pipeline.engine(pipeline.language())
        return self

    def tag(self, text: Text) -> "Tagged":
        """Tag one text, or a list of tokens."""
        from lexdb.tagging.texts import as_objects, document

        options = replace(self.options, definitions=True) if self._defines else None
        return next(as_objects(self.pipeline(options), [document("text", text)]))

    __call__ = tag

    def tag_many(self, texts: Iterable[Text | None]) -> Iterator["Tagged"]:
        """Tag any number of texts, a batch at a time. A gap, such as None or NaN, has no sentences."""
        from lexdb.tagging.texts import as_objects, labelled

        return as_objects(self.pipeline(), labelled(texts))

    def disambiguate(
        self,
        text_or_tokens: Text,
        word: "Word",
        pos: str | None = None,
        lemma: str | None = None,
        candidates: Iterable[Any] | None = None,
    ) -> "Synsets":
        """One word's senses, best first, each with a `confidence`."""
        asked = {"text": text_or_tokens, "word": word, "pos": pos, "lemma": lemma, "candidates": candidates}
        return self.disambiguate_many([asked])[0]

    def disambiguate_many(self, questions: Iterable[Mapping[str, Any]]) -> "list[Synsets]":
        """`disambiguate` for a dict of its arguments each, in batches. The first is `text` or `tokens`."""
        from lexdb.api.disambiguating import disambiguate

        return disambiguate(self.database, self.options, self.pipeline, questions)

    def tag_json(self, texts: Sequence[str]) -> list[bytes]:
        """Each text's sentences as a JSON array. Short texts share an engine call."""
        from lexdb.tagging.texts import as_json

        return list(as_json(self.check().pipeline(), texts))

    def text_language(self, text: str) -> str:
        """The tagger's language, else the only loaded one, else English. Fails if that is plainly wrong."""
        from lexdb.tagging.texts import checked

        return self.pipeline().language(checked(text))

    def tag_table(
        self, table: Any, *, column: str = "text", id_column: str | None = None, keep: Sequence[str] = ()
    ) -> "pa.Table":
        """Tag a column of a pandas, Polars or Arrow table, or a lone column. Gives a row per tagged word."""
        from lexdb.corpus.rows import Columns
        from lexdb.tagging.frames import as_arrow, tag_table

        columns = Columns.of(column, id_column, keep)
        table = as_arrow(table, columns)
        carried = columns.types(table.schema, table.to_batches())
        return tag_table(self.check().pipeline(), table, columns, carried, "row")

    def tag_dask(
        self, frame: Any, *, column: str = "text", id_column: str | None = None, keep: Sequence[str] = ()
    ) -> Any:
        """`tag_table` for a Dask DataFrame: a lazy frame, whose partitions the workers read and tag."""
        from lexdb.batch.cluster import tag_frame
        from lexdb.corpus.rows import Columns

        self.check()  # here, and not on the workers
        return tag_frame(
            self.database.path, self.options, self.lang, Columns.of(column, id_column, keep), frame
        )

    def tag_files(
        self,
        *inputs: str | os.PathLike[str],
        text: str | None = None,
        output: str | os.PathLike[str] | IO[bytes] | None = None,
        format: str | None = None,
        input_format: str | None = None,
        encoding: str | None = None,
        column: str = "text",
        id_column: str | None = None,
        keep: Sequence[str] = (),
        workers: int | None = None,
        scheduler: str | None = None,
        batch_words: int | None = None,
        resume: bool = False,
        skip_errors: bool = False,
        report: Callable[["Progress"], None] = lambda _: None,
        warn: Callable[[str], None] = _warn,
    ) -> "Progress":
        """Do what `lexdb tag` does: tag files, folders, `-` or `text`, to `output` or standard output.

        `report` is told the progress at the start and after each batch, and `warn` all that is left out.
        """
        from lexdb.batch.run import Run, job_for
        from lexdb.corpus.inputs import Input, ReadOptions, find_inputs
        from lexdb.corpus.rows import Columns
        from lexdb.tagging.texts import checked

        if not inputs and text is None:
            raise OptionError("Name at least one file or folder to tag.")
        sources = [*([] if text is None else [Input("text", text=checked(text))]), *find_inputs(inputs, warn)]
        target = Path(output) if isinstance(output, str | os.PathLike) else output or sys.stdout.buffer
        reading = ReadOptions(input_format, encoding, Columns.of(column, id_column, keep))
        job = job_for(target, format, self.options, reading.carried(sources), skip_errors)
        run = Run(
            self.database.snapshot(), self.database.threads, self.lang, sources, reading, batch_words, job
        )
        return self._adapted(run).write(target, resume, workers, scheduler, report, warn)

    def _adapted(self, run: "Run") -> "Run":
        """A search changes what is done with the inputs."""
        return run


class FileKeywords(TypedDict, total=False):
    """The keywords of `Tagger.tag_files`."""

    text: str | None
    output: str | os.PathLike[str] | IO[bytes] | None
    format: str | None
    input_format: str | None
    encoding: str | None
    column: str
    id_column: str | None
    keep: Sequence[str]
    workers: int | None
    scheduler: str | None
    batch_words: int | None
    resume: bool
    skip_errors: bool
    report: Callable[["Progress"], None]
    warn: Callable[[str], None]


_databases: dict[tuple[Path, int | None], Base] = {}


def _unpickled(database: Base, lang: str | None, options: Options, defines: bool) -> Tagger:
    """A pool sends its workers the tagger with every task, and they should load the models only once."""
    return Tagger(_databases.setdefault((database.path, database.threads), database), lang, options, defines)
