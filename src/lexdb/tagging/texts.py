"""Tag texts that are in memory, and give each its own result."""

import math
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import accumulate, groupby, pairwise, tee
from typing import Any

import pyarrow as pa

from lexdb.corpus import objects
from lexdb.corpus.layout import Layout
from lexdb.corpus.objects import Sentence, Token
from lexdb.corpus.piece import Document, Passage, Piece, Word, bounds, concatenated
from lexdb.errors import InputError
from lexdb.tagging.pipeline import Pipeline, tasks
from lexdb.tagging.tagged import Tagged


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


def document(doc: str, text: Any) -> Document:
    """A text, or a list of tokens, which is read as if a space stood between them."""
    if isinstance(text, str | bytes) or not isinstance(text, Collection) or isinstance(text, Mapping):
        return Document(doc, [checked(text)])
    tokens = list(map(checked, text))
    starts = accumulate((len(token) + 1 for token in tokens), initial=0)
    words = [Word(start, start + len(token)) for start, token in zip(starts, tokens, strict=False)]
    return Document(doc, [" ".join(tokens)], words=words)


def as_objects(pipeline: Pipeline, documents: Iterable[Document], joining: bool = False) -> Iterator[Tagged]:
    """Tokens of the caller's own stay as they are, unless `joining` those of a multiword."""
    layout = Layout(requested=pipeline.options.requested)
    fields: list[str] = []

    def sentences(piece: Piece, senses: pa.Table) -> Callable[[slice], list[Sentence]]:
        fields[:] = senses.column_names[2:]
        return objects.sentences(piece, senses, layout.is_ranked).__getitem__

    for given, passages in _by_document(pipeline, documents, sentences):
        found = [sentence for passage in passages for sentence in passage]
        yield Tagged(
            given.doc, found if joining or given.words is None else _unjoined(found, given), layout, fields
        )


def _unjoined(sentences: list[Sentence], given: Document) -> list[Sentence]:
    """With exactly the given tokens. The first of a multiword has its lemma and sense."""
    text, words = "".join(given.chunks), given.words or ()
    starts, result = [sentence.tokens[0].start for sentence in sentences[1:]], []
    for number, group in groupby(words, lambda word: bisect_right(starts, word.start)):
        sentence = sentences[number] if sentences else Sentence("", ())
        found, places = {token.start: token for token in sentence.tokens}, [word[:2] for word in group]
        index = {start: at for at, (start, _) in enumerate(places)}
        tokens = []
        for start, end in places:
            token = found.get(start) or Token("", start, end, None, None)
            particle = token.particle and index[sentence.tokens[token.particle].start]
            tokens.append(replace(token, text=text[start:end], end=end, particle=particle))
        result.append(Sentence(sentence.text, tuple(tokens)))
    return result


def as_json(pipeline: Pipeline, texts: Iterable[str]) -> Iterator[bytes]:
    """Each text's sentences as a JSON array."""
    layout = Layout(requested=pipeline.options.requested)

    def sentences(piece: Piece, senses: pa.Table) -> Callable[[slice], bytes]:
        lines = layout.json_lines(piece, senses)
        return lambda rows: concatenated(lines[rows])

    for _, passages in _by_document(
        pipeline, (Document("text", [checked(text)]) for text in texts), sentences
    ):
        yield b"[" + b"".join(passages)[:-1].replace(b"\n", b",") + b"]"


def _by_document[T](
    pipeline: Pipeline,
    documents: Iterable[Document],
    sentences: Callable[[Piece, pa.Table], Callable[[slice], T]],
) -> Iterator[tuple[Document, list[T]]]:
    """Each document, and the sentences of each of its passages, which may lie in several tasks."""
    documents, waiting = tee(documents)
    passages: list[T] = []
    for task in tasks(pipeline.passages(documents, "The text")):
        piece, senses = pipeline.tag(task)
        between = sentences(piece, senses)
        starts = bounds(piece.sentences["part"].to_numpy(), len(task.parts)).tolist()
        for part, (start, end) in zip(task.parts, pairwise(starts), strict=True):
            passages.append(between(slice(start, end)))
            if isinstance(part, Passage) and part.is_last:
                yield next(waiting), passages
                passages = []


def labelled(texts: Any) -> Iterator[Document]:
    """Each text with its index, which for pandas is its label. A gap is an empty text."""
    if isinstance(texts, str) or len(getattr(texts, "shape", ())) > 1:
        raise InputError("tag_many takes several texts. For one, call tag, and for a table, tag_table.")
    texts = texts.to_pylist() if isinstance(texts, pa.Array | pa.ChunkedArray) else texts
    pairs = texts.items() if hasattr(texts, "iloc") else enumerate(texts)
    return (document(str(label), "" if _is_gap(text) else text) for label, text in pairs)


def _is_gap(value: object) -> bool:
    """None, NaN, or pandas's NA."""
    return (
        value is None or (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"
    )
