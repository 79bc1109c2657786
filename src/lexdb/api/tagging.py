"""Tag texts and corpora."""

import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypedDict, Unpack

from lexdb.api.base import Base
from lexdb.errors import LexdbError

if TYPE_CHECKING:
    import pyarrow as pa

    from lexdb.batch.job import Job
    from lexdb.batch.output import Progress
    from lexdb.batch.results import Tagged


class TagOptions(TypedDict, total=False):
    """What every tagging call takes. Each is the option of `lexdb tag` of that name; `settings` is --set."""

    settings: Mapping[str, object] | None
    weights: str | os.PathLike[str] | None
    lexicon: str | None
    top: int
    min_confidence: float
    explain: bool
    definitions: bool
    analyser: str | None


class Tagging(Base):
    def tag(
        self, text: str, lang: str | None = None, method: str = "fusion", **options: Unpack[TagOptions]
    ) -> "Tagged":
        """Tag one text. Its senses come with their definitions."""
        from lexdb.batch.results import Tagged

        options = {"definitions": True, **options}
        (json,) = self.tag_json([text], self.text_language(text, lang), method, **options)
        return Tagged(json, _job(method, options).layout)

    def tag_many(
        self,
        texts: Iterable[str],
        lang: str | None = None,
        method: str = "fusion",
        **options: Unpack[TagOptions],
    ) -> Iterator["Tagged"]:
        """Tag any number of texts, reading them a batch at a time. Each one's `doc` is its index."""
        from lexdb.batch.results import Tagged
        from lexdb.batch.tables import json_arrays

        if isinstance(texts, str):
            raise LexdbError("tag_many takes several texts. For one, call tag.")
        job = _job(method, options)
        documents = ((str(index), _checked(text)) for index, text in enumerate(texts))
        return (Tagged(json, job.layout) for json in json_arrays(self.snapshot(), job, lang, documents))

    def tag_json(
        self,
        texts: Sequence[str],
        lang: str | None = None,
        method: str = "fusion",
        **options: Unpack[TagOptions],
    ) -> list[bytes]:
        """Each text's sentences as a JSON array. Short texts share an engine call. No language is checked."""
        from lexdb.batch.tables import json_arrays

        documents = (("text", _checked(text)) for text in texts)
        return list(
            json_arrays(self.snapshot(), _job(method, options), self.text_language("", lang), documents)
        )

    def text_language(self, text: str, lang: str | None = None) -> str:
        """`lang`, else the only loaded language, else English. Fails if a default is plainly wrong."""
        from lexdb.text.language_check import text_language

        return text_language(self.snapshot(), lang, _checked(text))

    def tag_table(
        self,
        table: Any,
        lang: str | None = None,
        method: str = "fusion",
        *,
        column: str = "text",
        id_column: str | None = None,
        keep: Sequence[str] = (),
        **options: Unpack[TagOptions],
    ) -> "pa.Table":
        """Tag a column of a pandas, Polars or Arrow table, and give a row per tagged word."""
        from lexdb.batch.cutting import Reading
        from lexdb.batch.tables import as_arrow, tag_table
        from lexdb.corpus.rows import Columns

        columns = Columns.of(column, id_column, keep)
        table = as_arrow(table, columns)
        job = _job(method, options, format="parquet", carried=columns.carried([table.schema]))
        return tag_table(self.snapshot(), job, Reading(lang, columns=columns), table, "row")

    def tag_dask(
        self,
        frame: Any,
        lang: str | None = None,
        method: str = "fusion",
        *,
        column: str = "text",
        id_column: str | None = None,
        keep: Sequence[str] = (),
        **options: Unpack[TagOptions],
    ) -> Any:
        """`tag_table` for a Dask DataFrame: a lazy frame, whose partitions the workers read and tag."""
        from lexdb.batch.cluster import tag_frame
        from lexdb.batch.cutting import Reading
        from lexdb.batch.job import FileVersion
        from lexdb.corpus.rows import Columns

        self.tag_json([], lang, method, **options)  # bad options fail here, and not on the workers
        reading = Reading(lang, columns=Columns.of(column, id_column, keep))
        return tag_frame(_job(method, options, format="parquet"), FileVersion.of(self.path), reading, frame)

    def tag_files(
        self,
        *inputs: str | os.PathLike[str],
        text: str | None = None,
        output: str | os.PathLike[str] | IO[bytes] | None = None,
        format: str | None = None,
        lang: str | None = None,
        method: str = "fusion",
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
        warn: Callable[[str], None] = warnings.warn,
        **options: Unpack[TagOptions],
    ) -> "Progress":
        """Do what `lexdb tag` does: tag files, folders, `-` or `text`, to `output` or standard output.

        `report` is told the progress at the start and after each batch, and `warn` all that is left out.
        """
        from lexdb.batch.cutting import BATCH_WORDS, Reading
        from lexdb.batch.run import Run, with_output
        from lexdb.corpus.inputs import Input, column_types, find_inputs
        from lexdb.corpus.rows import Columns

        if not inputs and text is None:
            raise LexdbError("Name at least one file or folder to tag.")
        sources = [] if text is None else [Input("text", text=_checked(text))]
        sources += find_inputs(inputs, warn)
        target = Path(output) if isinstance(output, str | os.PathLike) else output or sys.stdout.buffer
        columns = Columns.of(column, id_column, keep)
        reading = Reading(
            lang, input_format, encoding, columns, BATCH_WORDS if batch_words is None else batch_words
        )
        job = _job(
            method, options, carried=columns.carried([column_types(each, input_format) for each in sources])
        )
        snapshot = (self if self.threads == 1 else Base(self.path, threads=1)).snapshot()
        run = Run(snapshot, sources, reading, with_output(job, target, format, skip_errors))
        return run.write(target, resume, workers, scheduler, report, warn)


def _job(method: str, options: TagOptions, **layout: Any) -> "Job":
    from lexdb.batch.job import Job
    from lexdb.corpus.layout import Layout
    from lexdb.wsd.options import Options

    given: dict[str, Any] = dict(options)
    analyser, weights, settings = (given.pop(name, None) for name in ("analyser", "weights", "settings"))
    pairs = tuple(sorted((name, str(value)) for name, value in (settings or {}).items()))
    engine = Options(method, pairs, weights and Path(weights), **given)
    wanted = {"rank": engine.top > 1, "definition": engine.definitions, "evidence": False}
    return Job(
        engine,
        analyser,
        Layout(requested=tuple(name for name in wanted if wanted[name] or engine.explain), **layout),
    )


def _checked(text: object) -> str:
    if not isinstance(text, str):
        raise LexdbError(f"A text must be a string, not {type(text).__name__}.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise LexdbError(
            f"The text is not valid Unicode at offset {error.start}. Check how it was decoded."
        ) from error
    return text
