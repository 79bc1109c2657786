"""The units of a corpus. Documents are cut into parts, and some parts are analysed together as a piece."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

type Integers = NDArray[np.int64]
type Span = tuple[int, int]


class Word(NamedTuple):
    """A token of the caller's own."""

    start: int
    end: int
    lemma: str | None = None
    upos: str | None = None
    opens_sentence: bool = False  # where none of a document's words does, lexdb finds the sentences


class Origin(NamedTuple):
    """Where text that was taken out of markup came from, stretch by stretch."""

    source: str
    offset: int  # of `source` in the file
    edges: Integers  # where each stretch starts in the text, and then where the last ends
    starts: Integers  # in the file
    ends: Integers

    def offsets(self, start: Integers, end: Integers) -> tuple[Integers, Integers]:
        """A stretch that is not as long as its source, such as an entity, is taken whole."""
        is_verbatim = np.diff(self.edges) == self.ends - self.starts
        first, last = self.edges.searchsorted(start, "right") - 1, self.edges.searchsorted(end) - 1
        return (
            self.starts[first] + is_verbatim[first] * (start - self.edges[first]),
            self.ends[last] - is_verbatim[last] * (self.edges[last + 1] - end),
        )

    def between(self, start: int, end: int) -> "Origin":
        """As much as that part of the text needs."""
        first = min(int(self.edges.searchsorted(start, "right")), len(self.starts)) - 1
        stop = max(int(self.edges.searchsorted(end)), first + 1)
        starts, ends = self.starts[first:stop], self.ends[first:stop]
        offset = int(starts.min())
        source = self.source[offset - self.offset : int(ends.max()) - self.offset]
        return Origin(source, offset, self.edges[first : stop + 1], starts, ends)


class Document(NamedTuple):
    doc: Any  # its id
    chunks: Iterable[str]  # its text, which need not fit in memory
    kept: tuple[Any, ...] = ()  # the values of the columns that are carried to the output
    words: Sequence[Word] | None = None
    origin: Origin | None = None


class Passage(NamedTuple):
    """A part of raw text: a document, or some whole blocks of a long one."""

    doc: Any
    text: str
    kept: tuple[Any, ...] = ()
    first_sentence: int = 0
    offset: int = 0  # of `text` in the document
    spans: Sequence[Span] | None = None  # of its sentences, if they are known already
    is_last: bool = True  # of its document
    words: Sequence[Sequence[Word]] | None = None  # of each sentence
    origin: Origin | None = None

    @property
    def format(self) -> str:
        return "text" if self.words is None else "words"


class Block(NamedTuple):
    """A part of analysed text: one block of sentences, still as the file spells them."""

    doc: Any
    first_sentence: int
    file: str
    format: str
    lang: str | None  # that the file states
    lines: list[int]  # where each sentence starts
    sources: list[str]
    kept: tuple[Any, ...] = ()


type Part = Passage | Block


class Piece(NamedTuple):
    parts: Sequence[Part]
    sentences: pa.Table  # part (its index), sentence (its number in the document), text
    tokens: pa.Table  # the engine's token table, with lemma, and with start and end or id
    conllu: pa.Table | None = None  # the input's own lines: line, is_word

    @property
    def bounds(self) -> Integers:
        """The row of each sentence's first token, and then the number of tokens."""
        return bounds(self.tokens["sentence"].to_numpy(), len(self.sentences))

    def rows_in(self, best: pa.Table) -> pa.Array:
        """For each token, its row in a table of best senses, or null."""
        row = np.full(len(self.tokens), -1)
        row[best["token"].to_numpy()] = np.arange(len(best))
        return pa.array(row, mask=row < 0)


def bounds(groups: Integers, count: int) -> Integers:
    """Where each of `count` groups starts in an ascending array of group numbers, and then its length."""
    return np.searchsorted(groups, np.arange(count + 1))


def grouped(values: pa.Array, starts: Integers) -> pa.Array:
    """A list for each group of values."""
    return pa.LargeListArray.from_arrays(starts, values)


def whole(column: pa.Array | pa.ChunkedArray) -> pa.Array:
    if isinstance(column, pa.ChunkedArray):
        return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    return column


def concatenated(texts: pa.Array | pa.ChunkedArray) -> bytes:
    """The UTF-8 of all the strings of an array, one after another."""
    texts = whole(texts)
    if not len(texts):
        return b""
    _, offsets, data = texts.buffers()
    ends = np.frombuffer(offsets, np.int32)
    return bytes(data[int(ends[texts.offset]) : int(ends[texts.offset + len(texts)])])


def numbered_sentences(parts: Sequence[Part], counts: Sequence[int]) -> pa.Table:
    """The `sentences`, without their text, of parts that have that many each."""
    part = np.repeat(np.arange(len(parts)), np.array(counts, dtype=np.int64))
    first = np.array([each.first_sentence for each in parts], dtype=np.int64)
    number = np.arange(len(part)) + (first - bounds(part, len(parts))[:-1])[part]
    return pa.table({"part": part, "sentence": number})
