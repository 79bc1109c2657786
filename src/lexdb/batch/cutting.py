"""Cut inputs into tasks. The cuts depend on the inputs and the batch size alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from lexdb.batch.job import Job, Task
from lexdb.corpus import conllu, raganato
from lexdb.corpus.blocks import blocks
from lexdb.corpus.inputs import Input, Opened, open_input
from lexdb.corpus.passages import Document, passages
from lexdb.corpus.piece import Part, Passage
from lexdb.corpus.rows import Columns
from lexdb.errors import LexdbError
from lexdb.store.snapshot import Snapshot
from lexdb.text.analyser import Analyser
from lexdb.text.language_check import SAMPLE_CHARS, text_language
from lexdb.wsd.engine import Engine

# The engine has a fixed cost per call, and its memory grows with the batch.
BATCH_WORDS = 80_000


@dataclass(frozen=True)
class Reading:
    """How to read the inputs."""

    lang: str | None = None
    format: str | None = None
    encoding: str | None = None
    columns: Columns = field(default_factory=Columns)
    batch_words: int = BATCH_WORDS


class Cutter:
    def __init__(self, snapshot: Snapshot, job: Job, reading: Reading) -> None:
        self._snapshot, self._job, self._reading = snapshot, job, reading
        self._skipped: list[str] = []
        self._reject = job.rejecter(self._skipped)
        self._opened: Opened | None = None
        self._bytes_before = 0
        self._usable: set[str] = set()

    def files(self, inputs: Iterable[Input]) -> Iterator[Task]:
        return self._tasks(chain.from_iterable(map(self._file, inputs)))

    def documents(self, documents: Iterable[Document], name: str) -> Iterator[Task]:
        return self._tasks(self._raw(documents, name))

    def _tasks(self, parts: Iterable[tuple[str, str, Part]]) -> Iterator[Task]:
        task, words = None, 0
        for lang, format, part in parts:
            if task and (words >= self._reading.batch_words or (lang, format) != (task.lang, task.format)):
                yield self._finished(task)
                task, words = None, 0
            task = task or Task(lang, format)
            task.parts.append(part)
            words += _estimated_words(part)
        if task or self._skipped:
            yield self._finished(task or Task(self._language()))

    def _finished(self, task: Task) -> Task:
        task.skipped, self._skipped[:] = self._skipped[:], []
        task.bytes_read = self._bytes_before + (self._opened.bytes_read if self._opened else 0)
        return task

    def _file(self, source: Input) -> Iterator[tuple[str, str, Part]]:
        reading, last = self._reading, None
        try:
            with open_input(source, reading.format, reading.encoding, reading.columns) as self._opened:
                for lang, format, last in self._parts(self._opened):
                    yield lang, format, last
        except (LexdbError, OSError) as error:
            if not self._job.skip_errors:
                raise
            self._reject(f"{getattr(error, 'message', error)} Skipped {_what_follows(last)}.")
        self._opened = None
        self._bytes_before += source.size or 0

    def _parts(self, file: Opened) -> Iterator[tuple[str, str, Part]]:
        columns, name = self._reading.columns, file.name
        if file.format in ("text", "xml", "conllu") and columns != Columns():
            raise LexdbError(
                f"{name} is read as {file.format}, which has no columns. Name its --input-format."
            )
        if file.format in ("xml", "conllu"):
            return self._analysed(file)
        return self._raw(file.documents(columns, self._reject, self._job.skip_errors), name)

    def _raw(self, documents: Iterable[Document], name: str) -> Iterator[tuple[str, str, Part]]:
        lang = self._language()
        analyser = Analyser.of(self._snapshot, lang, self._job.analyser)
        parts = chain.from_iterable(passages(document, analyser) for document in documents)
        head = _head(parts)
        self._language(None, "\n".join(part.text for part in head), name)
        return ((lang, "text", part) for part in chain(head, parts))

    def _analysed(self, file: Opened) -> Iterator[tuple[str, str, Part]]:
        outline = raganato.Outline(file.name)
        sources = (
            outline.sentences(file.text())
            if file.format == "xml"
            else conllu.sentences(file.text(), file.name)
        )
        parts = blocks(sources, file.name)
        for first in parts:
            sample = (raganato if file.format == "xml" else conllu).words("".join(first.sources))
            lang = self._language(outline.lang, sample, file.name)
            yield from ((lang, file.format, part) for part in chain([first], parts))

    def _language(self, stated: str | None = None, sample: str = "", name: str = "") -> str:
        lang = text_language(self._snapshot, self._reading.lang or stated, sample, name)
        if lang not in self._usable:
            Engine(self._snapshot, lang, self._job.options)  # which says what the database lacks
            self._usable.add(lang)
        return lang


def _what_follows(part: Part | None) -> str:
    if part is None:
        return "the whole file"
    sentences = part.spans if isinstance(part, Passage) else part.sources
    place = f"sentence {part.first_sentence + len(sentences) - 1} of " if sentences else ""
    return f"the rest of the file, after {place}{part.doc}"


def _head(parts: Iterator[Passage]) -> list[Passage]:
    """Enough of an input's start to tell its language."""
    head, size = [], 0
    for part in parts:
        head.append(part)
        if (size := size + len(part.text) + 1) >= SAMPLE_CHARS:
            break
    return head


def _estimated_words(part: Part) -> int:
    if not isinstance(part, Passage):
        return 1 + sum(map(len, part.sources)) // 50
    # Kept values are repeated for every word, so long ones make a word count for more.
    kept = sum(len(value) for value in part.kept if isinstance(value, str)) if part.kept else 0
    return (1 + len(part.text.encode()) // 5) * (1 + kept // 1000)
