"""The way of every text: documents are cut into tasks, and each task is analysed and given to the engine."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain
from typing import cast

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus import analysed, passages
from lexdb.corpus.corrected import with_corrections
from lexdb.corpus.piece import Block, Document, Part, Passage, Piece
from lexdb.corpus.values import as_text
from lexdb.files import Reject, stop
from lexdb.store.snapshot import Snapshot
from lexdb.text.analyser import Analyser
from lexdb.text.language_check import SAMPLE_CHARS, text_language
from lexdb.wsd.engine import Engine
from lexdb.wsd.options import Options
from lexdb.wsd.senses import Senses

# The engine has a fixed cost per call, and its memory grows with the batch.
BATCH_WORDS = 80_000
KEPT_BYTES = 250  # of kept values make each word count twice, since an output may repeat them for each

# Each part with its language. A None says that the next is not here yet.
type Parts = Iterator[tuple[str, Part] | None]


@dataclass
class Task:
    """One batch: parts of one language and format."""

    lang: str
    parts: list[Part] = field(default_factory=list)
    is_awaited: bool = False  # the input has paused after it
    skipped: list[str] = field(default_factory=list)  # bad records that were met while cutting it
    bytes_read: int = 0  # of all the inputs, when it was cut


class Pipeline:
    """Options set up on one version of the database. Threads may share it."""

    def __init__(
        self,
        snapshot: Snapshot,
        options: Options,
        lang: str | None = None,
        warn: Callable[[str], None] = lambda _: None,
        eager: bool = False,
    ) -> None:
        """An `eager` one loads all that tagging needs as soon as it knows a text's language."""
        self.snapshot, self.options, self._lang, self._warn = snapshot, options, lang, warn
        self._eager = eager
        self._engines: dict[str, Engine] = {}
        self._loaded: set[str] = set()

    def language(self, sample: str = "", name: str = "The text", stated: str | None = None) -> str:
        """The one that was asked for, else the stated one, else the default if the sample fits it."""
        return text_language(self.snapshot, self._lang or stated, sample, name)

    def analyser(self, lang: str) -> Analyser:
        return Analyser.of(self.snapshot, lang, self.options.analyser)

    def engine(self, lang: str) -> Engine:
        if lang not in self._engines:
            self._engines[lang] = self._recent_engine(lang)
            for notice in self._engines[lang].notices:
                self._warn(f"warning: {notice}")
        return self._engines[lang]

    def passages(self, documents: Iterable[Document | None], name: str, whole: bool = False) -> Parts:
        """Cut raw text, unless it is wanted `whole`. A default language is checked against its start."""
        lang = self.language()
        self._load(lang, ["a"])
        analyser = self.analyser(lang)
        cut = (lambda *given: [passages.whole(*given)]) if whole else self._cut
        parts = chain.from_iterable(cut(each, analyser) if each else [None] for each in documents)
        head = [] if self._lang else _head(parts)
        self.language("\n".join(part.text for part in head if part), name)
        return (part and (lang, part) for part in chain(head, parts))

    def blocks(self, blocks: Iterator[Block]) -> Parts:
        for first in blocks:
            lang = self.language(analysed.sample(first), first.file, first.lang)
            self._load(lang, [])
            yield from ((lang, block) for block in chain([first], blocks))

    def analyse(self, task: Task, reject: Reject = stop, advised: bool = False) -> Piece:
        """Where `advised`, a trained encoder has its say in the readings of raw text."""
        analyser = self.analyser(task.lang)
        if not task.parts or isinstance(task.parts[0], Passage):
            reader = self.engine(task.lang).reader if advised else None
            return passages.analyse(cast(list[Passage], task.parts), analyser, reader)
        piece = analysed.parse(cast(list[Block], task.parts), reject)
        if "claim" in piece.tokens.column_names and not self.options.retag:
            with self.snapshot.cursor() as cursor:
                piece = piece._replace(tokens=with_corrections(cursor, piece))
        return piece._replace(tokens=analyser.complete(piece.tokens))

    def tag(self, task: Task, reject: Reject = stop) -> tuple[Piece, pa.Table]:
        """The analysis, and the senses of its tokens."""
        piece = self.analyse(task, reject, advised=True)
        return piece, self.senses(task.lang, piece)

    def senses(self, lang: str, piece: Piece) -> pa.Table:
        senses = self.engine(lang).senses(piece.tokens)
        if senses["particle"].null_count < len(senses):  # outputs count tokens from the start of a sentence
            first = piece.bounds[piece.tokens["sentence"].to_numpy()[senses["token"].to_numpy()]]
            particle = pc.subtract(senses["particle"], first)
            senses = senses.set_column(senses.column_names.index("particle"), "particle", particle)
        return senses

    def _recent_engine(self, lang: str) -> Engine:
        """Setting one up takes a tenth of a short call. A weights file may change, so it is read anew."""
        make = partial(Engine, self.snapshot)
        recent = self.snapshot.cached("engines", lambda: lru_cache(maxsize=32)(make))
        return (make if self.options.weights else recent)(lang, self.options)

    def _load(self, lang: str, sample: list[str]) -> None:
        """The engine's loading is mostly DuckDB's work and the analyser's Python's, so they go on at once."""
        if self._eager and lang not in self._loaded:
            self._loaded.add(lang)
            with ThreadPoolExecutor(2) as beside:  # an error there comes again when the engine is used
                beside.submit(Senses.of, self.snapshot, lang, self.options.lexicon)
                beside.submit(self._recent_engine, lang)
                analyser = self.analyser(lang)
                if sample:
                    analyser.analyse(sample)  # which loads the models of raw text

    @staticmethod
    def _cut(document: Document, analyser: Analyser) -> Iterable[Passage | None]:
        for part in passages.passages(document, analyser):
            if part.kept and _estimated_words(part) > BATCH_WORDS:
                yield from passages.by_block(part, analyser)
            else:
                yield part


def tasks(parts: Parts, size: Callable[[int, float], float] = lambda *_: BATCH_WORDS) -> Iterator[Task]:
    """Gather parts into batches. `size` gives the next one's words, from the batches and words so far."""
    task, count, words, full = None, 0, 0.0, 0.0
    for each in parts:
        if task and (
            not each or words >= full or (each[0], each[1].format) != (task.lang, task.parts[0].format)
        ):
            task.is_awaited = not each
            yield task
            task, count = None, count + 1
        if each:
            if not task:
                task, full = Task(each[0]), words + size(count, words)
            task.parts.append(each[1])
            words += _estimated_words(each[1])
    if task:
        yield task


def _head(parts: Iterator[Passage | None]) -> list[Passage | None]:
    """Enough of an input's start to tell its language."""
    head, size = [], 0
    for part in parts:
        head.append(part)
        if not part or (size := size + len(part.text) + 1) >= SAMPLE_CHARS:
            break
    return head


def _estimated_words(part: Part) -> float:
    if isinstance(part, Block):
        return 1 + sum(map(len, part.sources)) // 50
    kept = sum(len(as_text(value) or "") for value in part.kept) if part.kept else 0
    return (1 + len(part.text.encode()) // 5) * (1 + kept // KEPT_BYTES)
