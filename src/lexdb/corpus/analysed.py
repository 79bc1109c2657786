"""The formats that bring their own tokens: cut them into blocks, and parse blocks."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus import conllu, raganato, review, tagged_json
from lexdb.corpus.piece import Block, Piece, bounds, grouped, numbered_sentences, whole
from lexdb.corpus.rows import Columns
from lexdb.corpus.unparsed import BadSentence, Parsed
from lexdb.files import Reject, stop
from lexdb.text.tokens import BLOCK_SENTENCES

FORMATS = {"xml": raganato, "conllu": conllu, "tagged": tagged_json, "review": review}


def blocks(chunks: Iterable[str], name: str, format: str, columns: Columns) -> Iterator[Block]:
    block = None
    for new_doc, line, text, lang, kept in FORMATS[format].sentences(iter(chunks), name, columns):
        if not block or new_doc is not None or len(block.lines) == BLOCK_SENTENCES:
            doc, first = name if new_doc is None else new_doc, 0
            if block:
                yield block
                if new_doc is None:
                    doc, first = block.doc, block.first_sentence + BLOCK_SENTENCES
            block = Block(doc, first, name, format, lang, [], [], kept)
        block.lines.append(line)
        block.sources.append(text)
    if block:
        yield block


def sample(block: Block) -> str:
    """Roughly its text."""
    return str(FORMATS[block.format].words(block.sources))


def parse(parts: Sequence[Block], reject: Reject = stop) -> Piece:
    """Parse all the sentences at once. Only if that fails are they parsed singly, to find the bad ones."""
    read = FORMATS[parts[0].format if parts else "xml"].parse
    sources = [source for part in parts for source in part.sources]
    good = np.ones(len(sources), dtype=bool)
    try:
        parsed = read(sources)
    except BadSentence:
        places = [(part.file, line) for part in parts for line in part.lines]
        for index, (file, line) in enumerate(places):
            try:
                read([sources[index]])
            except BadSentence as bad:
                reject(f"{file}, line {line + bad.line}: {bad.problem}.")
                good[index] = False
        parsed = read([source for source, keep in zip(sources, good, strict=True) if keep])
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
