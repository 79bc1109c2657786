"""Tag texts that are in memory, and give each its own result."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any, TypeVar

import pyarrow as pa

from lexdb.corpus import objects
from lexdb.corpus.layout import Layout
from lexdb.corpus.piece import Document, Passage, Piece, bounds, concatenated
from lexdb.errors import InputError
from lexdb.tagging.pipeline import Pipeline, tasks
from lexdb.tagging.tagged import Tagged

T = TypeVar("T")


def checked(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"A text must be a string, not {type(text).__name__}.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"The text is not valid Unicode at offset {error.start}. Check how it was decoded."
        ) from error
    return text


def as_objects(pipeline: Pipeline, texts: Iterable[tuple[str, Any]]) -> Iterator[Tagged]:
    """`texts` are pairs of a `doc` and a text."""
    layout = Layout(requested=pipeline.options.requested)
    fields: list[str] = []

    def sentences(piece: Piece, senses: pa.Table) -> Callable[[slice], list[objects.Sentence]]:
        fields[:] = senses.column_names[2:]
        return objects.sentences(piece, senses, layout.is_ranked).__getitem__

    for doc, passages in _by_document(pipeline, texts, sentences):
        yield Tagged(doc, [sentence for passage in passages for sentence in passage], layout, fields)


def as_json(pipeline: Pipeline, texts: Iterable[tuple[str, Any]]) -> Iterator[bytes]:
    """Each text's sentences as a JSON array."""
    layout = Layout(requested=pipeline.options.requested)

    def sentences(piece: Piece, senses: pa.Table) -> Callable[[slice], bytes]:
        lines = layout.json_lines(piece, senses)
        return lambda rows: concatenated(lines[rows])

    for _, passages in _by_document(pipeline, texts, sentences):
        yield b"[" + b"".join(passages)[:-1].replace(b"\n", b",") + b"]"


def _by_document(
    pipeline: Pipeline,
    texts: Iterable[tuple[str, Any]],
    sentences: Callable[[Piece, pa.Table], Callable[[slice], T]],
) -> Iterator[tuple[str, list[T]]]:
    """Each text's `doc`, and the sentences of each of its passages, which may lie in several tasks."""
    documents = (Document(doc, [checked(text)]) for doc, text in texts)
    passages: list[T] = []
    for task in tasks(pipeline.passages(documents, "The text")):
        piece, senses = pipeline.tag(task)
        between = sentences(piece, senses)
        starts = bounds(piece.sentences["part"].to_numpy(), len(task.parts)).tolist()
        for part, (start, end) in zip(task.parts, pairwise(starts), strict=True):
            passages.append(between(slice(start, end)))
            if isinstance(part, Passage) and part.is_last:
                yield part.doc, passages
                passages = []


def labelled(texts: Any) -> Iterator[tuple[str, Any]]:
    """Each text with its index, which for pandas is its label. A gap is an empty text."""
    if isinstance(texts, str) or len(getattr(texts, "shape", ())) > 1:
        raise InputError("tag_many takes several texts. For one, call tag, and for a table, tag_table.")
    texts = texts.to_pylist() if isinstance(texts, pa.Array | pa.ChunkedArray) else texts
    pairs = texts.items() if hasattr(texts, "iloc") else enumerate(texts)
    return ((str(label), "" if _is_gap(text) else text) for label, text in pairs)


def _is_gap(value: object) -> bool:
    """None, NaN, or pandas's NA."""
    return (
        value is None or (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"
    )
