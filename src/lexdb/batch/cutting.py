"""Cut files into tasks. The cuts depend on the inputs and the batch size alone, unless a pipe pauses."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain

import pyarrow as pa

from lexdb.batch.job import rejecter
from lexdb.corpus.inputs import Input, ReadOptions
from lexdb.corpus.opening import Opened, open_input
from lexdb.corpus.piece import Part, Passage
from lexdb.corpus.values import as_text
from lexdb.errors import LexdbError
from lexdb.store.snapshot import Snapshot
from lexdb.tagging.pipeline import BATCH_WORDS, Parts, Pipeline, Task, tasks
from lexdb.wsd.options import Options


class Cutter:
    def __init__(self, pipeline: Pipeline, options: ReadOptions, skip_errors: bool = False) -> None:
        self._pipeline, self._options, self._skip_errors = pipeline, options, skip_errors
        self._skipped: list[str] = []
        self._reject = rejecter(self._skipped, skip_errors)
        self._opened: Opened | None = None
        self._bytes_before = 0

    def tasks(self, inputs: Sequence[Input], batch_words: int = BATCH_WORDS) -> Iterator[Task]:
        """There is always one, so that bad options are noticed even when the input is empty."""
        task, total = None, sum(source.size or 0 for source in inputs)

        def size(count: int, words: float) -> float:
            """Aim at an even number of batches, the last smaller, so that no worker is left alone with it."""
            if not 0 < self._bytes_read < total or not count:
                return batch_words
            expected = words * total / self._bytes_read
            left = 2 * math.ceil(expected / (2 * batch_words) - 0.25) - count
            share = (expected - words) / (left - 0.3) if left > 1 else math.inf
            return min(max(share, batch_words / 2), batch_words * 1.25)

        for task in tasks(chain.from_iterable(map(self._file, inputs)), size):
            yield self._finished(task)
        if self._skipped or not task:
            yield self._finished(Task(task.lang if task else self._pipeline.language()))

    @property
    def _bytes_read(self) -> int:
        return self._bytes_before + (self._opened.bytes_read if self._opened else 0)

    def _finished(self, task: Task) -> Task:
        task.skipped, self._skipped[:] = self._skipped[:], []
        task.bytes_read = self._bytes_read
        return task

    def _file(self, source: Input) -> Parts:
        last = None
        try:
            with open_input(source, self._options) as self._opened:
                for each in self._parts(self._opened):
                    last = each[1] if each else last
                    yield each
        except LexdbError as error:
            if not self._skip_errors:
                raise
            self._reject(f"{error.message} Skipped {_what_follows(last)}.")
        self._opened = None
        self._bytes_before += source.size or 0

    def _parts(self, file: Opened) -> Parts:
        file.check_columns()
        if file.is_analysed:
            return self._pipeline.blocks(file.blocks())
        return self._pipeline.passages(file.documents(self._reject, self._skip_errors), file.name)


def token_tables(
    snapshot: Snapshot, lang: str | None, inputs: Sequence[Input], options: ReadOptions
) -> Iterator[tuple[str, pa.Table]]:
    """Read and analyse files without tagging them: the language and the tokens of each batch."""
    pipeline = Pipeline(snapshot, Options(retag=True), lang)
    return ((task.lang, pipeline.analyse(task).tokens) for task in Cutter(pipeline, options).tasks(inputs))


def _what_follows(part: Part | None) -> str:
    if part is None:
        return "the whole file"
    sentences = part.spans if isinstance(part, Passage) else part.sources
    place = f"sentence {part.first_sentence + len(sentences) - 1} of " if sentences else ""
    return f"the rest of the file, after {place}{as_text(part.doc)}"
