"""Tagged sentences as Python objects."""

from dataclasses import dataclass, fields
from itertools import pairwise, repeat
from typing import Any

import pyarrow as pa

from lexdb.corpus.piece import Piece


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
    supersense: str | None = None
    particle: int | None = None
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
    supersense: str | None = None
    particle: int | None = None  # of a split verb: its index among the sentence's tokens
    senses: tuple[Candidate, ...] = ()  # best first; filled by `top` and `explain`

    @property
    def ranked(self) -> "tuple[Candidate | Token, ...]":
        """Its senses, be they several, one or none."""
        return self.senses or (() if self.concept is None else (self,))


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    tokens: tuple[Token, ...]


_WORD = [each.name for each in fields(Token)][:5]
_BEST = [each.name for each in fields(Token)][5:-1]


def sense_fields(sense: object) -> dict[str, Any]:
    """The fields that say which sense it is, of a candidate, a token or a synset."""
    names = [each.name for each in fields(Candidate) if each.name not in ("evidence", "particle")]
    return {name: getattr(sense, name) for name in names}


def sentences(piece: Piece, senses: pa.Table, ranked: bool) -> list[Sentence]:
    """With `ranked`, each tagged token also lists all its senses."""
    words = [_column(piece.tokens, name) for name in _WORD]
    lemmas = words[_WORD.index("lemma")]
    chosen: list[tuple[Any, ...]] = [()] * len(piece.tokens)
    rivals = iter(_candidates(senses)) if ranked else repeat(None)
    columns = (_column(senses, name) for name in ("token", "rank", "lemma", *_BEST))
    for token, rank, lemma, *best in zip(*columns, strict=True):
        if rank == 1:
            lemmas[token], chosen[token] = lemma, (*best, ())
        if rival := next(rivals):
            chosen[token] = (*chosen[token][:-1], (*chosen[token][-1], rival))
    tokens = [Token(*word, *sense) for word, sense in zip(zip(*words, strict=True), chosen, strict=True)]
    places = zip(piece.sentences["text"].to_pylist(), pairwise(piece.bounds.tolist()), strict=True)
    return [Sentence(text, tuple(tokens[start:end])) for text, (start, end) in places]


def _candidates(senses: pa.Table) -> list[Candidate]:
    *columns, evidence = (_column(senses, each.name) for each in fields(Candidate))
    kinds = (tuple(Evidence(**kind) for kind in each or ()) for each in evidence)
    return list(map(Candidate, *columns, kinds))


def _column(table: pa.Table, name: str) -> list[Any]:
    index = table.schema.get_field_index(name)
    return [None] * len(table) if index < 0 else list(table.column(index).to_pylist())
