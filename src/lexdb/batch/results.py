"""What Python callers get for a tagged text."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import orjson
import pyarrow as pa

from lexdb.corpus import readable
from lexdb.corpus.layout import Layout

if TYPE_CHECKING:
    import pandas

_SENTENCES_SHOWN = 20


@dataclass(frozen=True, slots=True)
class Evidence:
    kind: str
    share: float  # of all the evidence on this sense; negative if it speaks against it
    words: list[str]  # those that overlap


@dataclass(frozen=True, slots=True)
class Candidate:
    lemma: str
    pos: str
    concept: int
    lexicon: str
    synset: str
    ili: str | None
    pwn30: str | None
    sense_key: str | None
    confidence: float
    definition: str | None = None
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True, slots=True)
class Token:
    """A word or multiword. The fields from `pos` on are None if it has no sense."""

    text: str
    start: int
    end: int
    lemma: str | None
    upos: str | None
    pos: str | None = None
    concept: int | None = None
    lexicon: str | None = None
    synset: str | None = None
    ili: str | None = None
    pwn30: str | None = None
    sense_key: str | None = None
    confidence: float | None = None
    definition: str | None = None
    senses: tuple[Candidate, ...] = ()  # best first; filled by `top` and `explain`


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    tokens: tuple[Token, ...]


class Tagged:
    """A tagged text. Iterating over it gives its tokens."""

    def __init__(self, json: bytes, layout: Layout) -> None:
        self.json = json  # its sentences, as `lexdb tag --format jsonl` writes them, in an array
        self._layout = layout

    def to_dicts(self) -> list[dict[str, Any]]:
        return list(orjson.loads(self.json))

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [Sentence(each["text"], tuple(map(_token, each["tokens"]))) for each in self.to_dicts()]

    @property
    def tokens(self) -> list[Token]:
        return list(self)

    def __iter__(self) -> Iterator[Token]:
        return (token for sentence in self.sentences for token in sentence.tokens)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tagged) and self.sentences == other.sentences

    def to_arrow(self) -> pa.Table:
        """A row per tagged word, as `lexdb tag --format parquet` writes them."""
        rows = [
            sentence | token | sense | {"token": index, "rank": rank}
            for sentence in self.to_dicts()
            for index, token in enumerate(sentence["tokens"])
            for rank, sense in enumerate(readable.ranked_senses(token), 1)
        ]
        return pa.Table.from_pylist(rows, self._layout.schema)

    def to_pandas(self) -> "pandas.DataFrame":
        return self.to_arrow().to_pandas()

    def __str__(self) -> str:
        return "".join(map(readable.as_table, self.to_dicts())).rstrip()

    def __repr__(self) -> str:
        shown, more = self._shown()
        return ("".join(map(readable.as_table, shown)) + more).rstrip() or "(no sentences)"

    def _repr_html_(self) -> str:
        shown, more = self._shown()
        # These classes stop Jupyter from reading dollar signs as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore">{"".join(map(readable.as_html, shown))}{more}</div>'
        )

    def _shown(self) -> tuple[list[dict[str, Any]], str]:
        sentences = self.to_dicts()
        more = len(sentences) - _SENTENCES_SHOWN
        return sentences[:_SENTENCES_SHOWN], f"and {more:,} more sentences" if more > 0 else ""


def _token(fields: dict[str, Any]) -> Token:
    if "senses" in fields:
        fields["senses"] = tuple(
            Candidate(**sense | {"evidence": tuple(Evidence(**kind) for kind in sense.get("evidence") or ())})
            for sense in fields["senses"]
        )
    return Token(**fields)
