"""What the formats that bring their own tokens share: cutting into blocks, and finding bad sentences."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.piece import Block, Piece, bounds, grouped, numbered_sentences, whole
from lexdb.errors import LexdbError
from lexdb.files import Reject
from lexdb.text.tokens import BLOCK_SENTENCES

MAX_SENTENCE_CHARACTERS = 1 << 22

# Tags of the older universal set, and WordNet's letters, as Universal Dependencies tags.
_UPOS = {".": "PUNCT", "PRT": "PART", "CONJ": "CCONJ", "_": None, "": None}
_UPOS |= {"N": "NOUN", "V": "VERB", "A": "ADJ", "S": "ADJ", "J": "ADJ", "R": "ADV"}


class Source(NamedTuple):
    """One sentence as the file spells it."""

    new_doc: str | None  # the document that it starts
    line: int
    text: str


class Parsed(NamedTuple):
    tokens: pa.Table  # sentence, text, lemma, upos, and for XML id and target
    texts: pa.Array | None = None  # of the sentences, null where the file gives none
    conllu: pa.Table | None = None


class BadSentence(Exception):
    def __init__(self, problem: str, line: int) -> None:
        self.problem, self.line = problem, line  # counted from 0 at the sentence's first line


def split_at(chunks: Iterable[str], end: re.Pattern[str], name: str) -> Iterator[str]:
    """`end.split` over a stream of text."""
    rest = ""
    for chunk in chunks:
        *records, rest = end.split(rest + chunk)
        yield from records
        if len(rest) > MAX_SENTENCE_CHARACTERS:
            raise LexdbError(
                f"{name}: no sentence ends within the limit of {MAX_SENTENCE_CHARACTERS:,} characters "
                f"after {rest[:60]!r}. Check the file's format."
            )
    yield rest


def blocks(sources: Iterable[Source], name: str) -> Iterator[Block]:
    block = Block(name, 0, name, [], [])
    for new_doc, line, text in sources:
        if new_doc is not None or len(block.lines) == BLOCK_SENTENCES:
            if block.lines:
                yield block
            first = block.first_sentence + BLOCK_SENTENCES if new_doc is None else 0
            block = Block(block.doc if new_doc is None else new_doc, first, name, [], [])
        block.lines.append(line)
        block.sources.append(text)
    if block.lines:
        yield block


def load(parts: Sequence[Block], parse: Callable[[list[str]], Parsed], reject: Reject) -> Piece:
    """Parse all the sentences at once. Only if that fails are they parsed singly, to find the bad ones."""
    sources = [source for part in parts for source in part.sources]
    good = np.ones(len(sources), dtype=bool)
    try:
        parsed = parse(sources)
    except BadSentence:
        places = [(part.file, line) for part in parts for line in part.lines]
        for index, (file, line) in enumerate(places):
            try:
                parse([sources[index]])
            except BadSentence as bad:
                reject(f"{file}, line {line + bad.line}: {bad.problem}.")
                good[index] = False
        parsed = parse([source for source, keep in zip(sources, good, strict=True) if keep])
    numbered = numbered_sentences(parts, [len(part.sources) for part in parts]).filter(good)
    return _piece(parts, numbered, parsed)


def _piece(parts: Sequence[Block], sentences: pa.Table, parsed: Parsed) -> Piece:
    tokens = parsed.tokens
    sentence = tokens["sentence"].to_numpy()
    texts = pc.binary_join(grouped(whole(tokens["text"]), bounds(sentence, len(sentences))), " ")
    if parsed.texts is not None:
        texts = pc.coalesce(parsed.texts, texts)
    block = sentences["part"].to_numpy().astype(np.int32)[sentence]
    tokens = tokens.append_column("block", pa.array(block))
    return Piece(parts, sentences.append_column("text", texts), tokens, parsed.conllu)


def universal_tags(tags: pa.Array) -> pa.Array:
    encoded = tags.dictionary_encode()
    spellings = [tag.strip().upper() for tag in encoded.dictionary.to_pylist()]
    return pa.array([_UPOS.get(tag, tag) for tag in spellings], pa.string()).take(encoded.indices)
