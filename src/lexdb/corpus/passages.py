"""Raw text: cut a document into passages, and analyse passages."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise

import numpy as np
import pyarrow as pa

from lexdb.corpus.piece import Document, Passage, Piece, numbered_sentences
from lexdb.errors import InputError
from lexdb.text.analyser import Analyser
from lexdb.text.opinion import Reader
from lexdb.text.tokens import BLOCK_SENTENCES

# A long document is split into sentences through a window of this many characters. No option
# changes it, so a document has the same sentences however it is read, batched or shared out.
WINDOW = 1 << 16
MAX_WINDOW = 1 << 23
_WORDS = pa.schema(
    {name: pa.int64() for name in ("sentence", "start", "end")} | {"lemma": pa.string(), "upos": pa.string()}
)


def passages(document: Document, analyser: Analyser) -> Iterator[Passage]:
    """Cut a document between blocks. A short one is one passage, and is not looked into."""
    if document.words is not None:
        return iter([whole(document, analyser)])
    parts = _cut(document, analyser)
    if origin := document.origin:
        return (
            each._replace(origin=origin.between(each.offset, each.offset + len(each.text))) for each in parts
        )
    return parts


def whole(document: Document, analyser: Analyser) -> Passage:
    """A document as one passage, however long it is."""
    text = "".join(document.chunks)
    if document.words is None:
        return Passage(document.doc, text, document.kept)
    starts = [word.start for word in document.words if word.opens_sentence]
    starts = starts or [start for start, _ in analyser.sentences(text)]
    words = (word for word in document.words if text[word.start : word.end].strip())
    sentences = [list(group) for _, group in groupby(words, lambda word: bisect_right(starts, word.start))]
    spans = [(sentence[0].start, sentence[-1].end) for sentence in sentences]
    return Passage(document.doc, text, document.kept, spans=spans, words=sentences)


def _cut(document: Document, analyser: Analyser) -> Iterator[Passage]:
    doc, chunks, kept, *_ = document
    text, offset, sentence, window = "", 0, 0, WINDOW
    for chunk in chunks:
        text, start = text + chunk, 0
        while len(text) - start > window:
            spans = analyser.sentences(text[start : start + window])
            # The window's edge may have changed where the last two sentences end.
            count = max(len(spans) - 2, 0) // BLOCK_SENTENCES * BLOCK_SENTENCES
            if count:
                length = spans[count][0]
                yield Passage(doc, text[start : start + length], kept, sentence, offset, spans[:count], False)
                start, offset, sentence, window = start + length, offset + length, sentence + count, WINDOW
            elif (window := window * 2) > MAX_WINDOW:
                raise InputError(
                    f"{doc}: the {MAX_WINDOW:,} characters from offset {offset} hold almost no sentences. "
                    "Check that it is text."
                )
        text = text[start:]
    yield Passage(doc, text, kept, sentence, offset)


def by_block(part: Passage, analyser: Analyser) -> Iterator[Passage]:
    """The smallest passages that give the same senses."""
    spans = analyser.sentences(part.text) if part.spans is None else part.spans
    firsts = range(0, len(spans) or 1, BLOCK_SENTENCES)
    cuts = [0, *(spans[first][0] for first in firsts[1:]), len(part.text)]
    for first, (cut, end) in zip(firsts, pairwise(cuts), strict=True):
        yield part._replace(
            text=part.text[cut:end],
            first_sentence=part.first_sentence + first,
            offset=part.offset + cut,
            spans=[(start - cut, stop - cut) for start, stop in spans[first : first + BLOCK_SENTENCES]],
            is_last=part.is_last and end == len(part.text),
        )


def analyse(parts: Sequence[Passage], analyser: Analyser, reader: Reader | None = None) -> Piece:
    texts, starts, counts = [], [], []
    for part in parts:
        spans = analyser.sentences(part.text) if part.spans is None else part.spans
        counts.append(len(spans))
        for start, end in spans:
            texts.append(part.text[start:end])
            starts.append(part.offset + start)
    sentences = numbered_sentences(parts, counts).append_column("text", pa.array(texts, pa.string()))
    block = np.cumsum(sentences["sentence"].to_numpy() % BLOCK_SENTENCES == 0, dtype=np.int32) - 1
    tokens = analyser.analyse(texts, _given_words(parts), reader and partial(reader, block.astype(np.int64)))
    sentence = tokens["sentence"].to_numpy()
    offset = np.array(starts, dtype=np.int64)[sentence]
    columns = dict(zip(tokens.column_names, tokens.columns, strict=True))
    columns |= {name: tokens[name].to_numpy() + offset for name in ("start", "end")}
    return Piece(parts, sentences, pa.table({"block": block[sentence]} | columns))


def _given_words(parts: Sequence[Passage]) -> pa.Table | None:
    if not parts or parts[0].words is None:
        return None
    rows = [
        (number, word.start - sentence[0].start, word.end - sentence[0].start, word.lemma, word.upos)
        for number, sentence in enumerate(sentence for part in parts for sentence in part.words or ())
        for word in sentence
    ]
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(_WORDS), schema=_WORDS)
