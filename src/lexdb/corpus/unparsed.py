"""What the analysed formats share: each is first cut into sentences, which a worker parses later."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import pyarrow as pa

from lexdb.errors import InputError

MAX_SENTENCE_CHARACTERS = 1 << 22

# Tags of the older universal set, and WordNet's letters, as Universal Dependencies tags.
_UPOS = {".": "PUNCT", "PRT": "PART", "CONJ": "CCONJ", "_": None, "": None}
_UPOS |= {"N": "NOUN", "V": "VERB", "A": "ADJ", "S": "ADJ", "J": "ADJ", "R": "ADV"}


class Unparsed(NamedTuple):
    """One sentence as the file spells it."""

    new_doc: Any  # the document that it starts
    line: int
    text: str
    lang: str | None = None  # that the file states
    kept: tuple[Any, ...] = ()


class Parsed(NamedTuple):
    tokens: pa.Table  # sentence, text, lemma, upos, and perhaps id, target, offsets and claim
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
            raise InputError(
                f"{name}: no sentence ends within the limit of {MAX_SENTENCE_CHARACTERS:,} characters "
                f"after {rest[:60]!r}. Check the file's format."
            )
    yield rest


def universal_tags(tags: pa.Array) -> pa.Array:
    encoded = tags.dictionary_encode()
    spellings = [tag.strip().upper() for tag in encoded.dictionary.to_pylist()]
    return pa.array([_UPOS.get(tag, tag) for tag in spellings], pa.string()).take(encoded.indices)
