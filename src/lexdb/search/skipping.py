"""Leave out the blocks and sentences that hold no word of the query. No answer changes by it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple, cast

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.passages import by_block
from lexdb.corpus.piece import Part, Passage, Piece
from lexdb.files import Reject
from lexdb.search.query import Query
from lexdb.store.memory import Reader
from lexdb.store.runs import Numbers
from lexdb.store.sql import sql
from lexdb.tagging.pipeline import Pipeline, Task
from lexdb.text.vocabulary import Vocabulary
from lexdb.wsd.corrections import ingested

_BETWEEN_WORDS = {code: " " for code in range(128) if not chr(code).isalnum()}
_INSIDE_WORDS = "-.'’‐‑\N{SOFT HYPHEN}"
_ACCENTS = re.compile("[\u0300-\u036f]")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]")


def worth_tagging(pipeline: Pipeline, query: Query, task: Task, reject: Reject) -> list[Part]:
    """The task's blocks that may have a match."""
    if task.parts[0].format != "text":
        return _with_candidates(pipeline, query, task, reject)
    analyser = pipeline.analyser(task.lang)
    blocks = [block for part in cast(list[Passage], task.parts) for block in by_block(part, analyser)]
    if task.lang == "en" and not pipeline.options.analyser:
        return _with_english_words(pipeline, query, blocks)
    if pipeline.engine(task.lang).reader:  # it may find a reading that the analyser alone does not
        return list(blocks)
    return _with_candidates(pipeline, query, Task(task.lang, list(blocks)), reject)


def with_fewer_targets(pipeline: Pipeline, query: Query, lang: str, piece: Piece) -> Piece:
    """Sentences that cannot match are only context for the rest of their block."""
    if not pipeline.engine(lang).method.judges_apart:
        return piece
    tokens = piece.tokens
    may_match = np.isin(tokens["sentence"].to_numpy(), _sentences(pipeline, query, lang, tokens))
    target = pc.and_(tokens["target"], may_match)
    return piece._replace(tokens=tokens.set_column(tokens.column_names.index("target"), "target", target))


def _with_candidates(pipeline: Pipeline, query: Query, task: Task, reject: Reject) -> list[Part]:
    piece = pipeline.analyse(task, reject)
    parts = piece.sentences["part"].to_numpy()[_sentences(pipeline, query, task.lang, piece.tokens)]
    return [task.parts[part] for part in np.unique(parts).tolist()]


def _sentences(pipeline: Pipeline, query: Query, lang: str, tokens: pa.Table) -> Numbers:
    """Those with a word that has a sense under the query, or a correction."""
    with pipeline.snapshot.cursor() as cursor:
        candidates = pipeline.engine(lang).candidates(cursor, tokens)
    is_under = np.isin(candidates.choices["concept"].to_numpy(), query.concepts(pipeline.snapshot))
    found = candidates.token[is_under[candidates.choice]]
    if "correction" in tokens.column_names:
        found = np.append(found, np.flatnonzero(tokens["correction"].is_valid()))
    if not pipeline.options.retag:
        found = np.append(found, [token for token, _ in ingested(pipeline.snapshot, lang, tokens)])
    return np.asarray(tokens["sentence"].to_numpy()[found.astype(np.int64)])


def _with_english_words(pipeline: Pipeline, query: Query, blocks: Sequence[Passage]) -> list[Part]:
    """English inflects so little that its spelling tells this, in a fifth of the analyser's time."""
    snapshot = pipeline.snapshot
    recent = snapshot.cached("clues", lambda: lru_cache(32)(partial(_clues, Reader.of(snapshot))))
    clues = recent(query.concepts(snapshot).tobytes())
    stems, forms = Vocabulary.of(snapshot, "en").stems, [_words(block.text) for block in blocks]
    of_query = {
        form: words
        for form in set().union(*forms)
        if (words := clues.words.intersection(stem for stem, _ in stems(form)))
    }

    def may_match(its_forms: set[str]) -> bool:
        words = set().union(*(of_query[form] for form in its_forms & of_query.keys()))
        return any(phrase <= words for word in words for phrase in clues.phrases.get(word, ()))

    return [block for block, its_forms in zip(blocks, forms, strict=True) if may_match(its_forms)]


class _Clues(NamedTuple):
    """A text that mentions one of some concepts has a form of each word of one of these phrases."""

    phrases: dict[str, set[frozenset[str]]]  # by their longest word
    words: frozenset[str]


def _clues(reader: Reader, concepts: bytes) -> _Clues:
    numbers: Numbers = np.frombuffer(concepts, np.int64)
    rows = reader.rows(sql("search/english_words"), concepts=orjson.dumps(numbers.tolist()).decode())
    phrases: dict[str, set[frozenset[str]]] = {}
    for words in filter(None, (each.split() for (key,) in rows for each in _spellings(key))):
        phrases.setdefault(max(words, key=len), set()).add(frozenset(words))
    return _Clues(phrases, frozenset(word for its in phrases.values() for phrase in its for word in phrase))


def _words(text: str) -> set[str]:
    return {word for spelling in _spellings(text) for word in spelling.split()}


def _spellings(text: str) -> tuple[str, str]:
    """In plain letters between spaces: with hyphens and the like as ends of words, and without them."""
    apart = joined = text.lower()
    for mark in _INSIDE_WORDS:
        joined = joined.replace(mark, "")
    apart = apart.replace("n't", " ").replace("n’t", " ")
    if text.isascii():
        return apart.translate(_BETWEEN_WORDS), joined.translate(_BETWEEN_WORDS)
    apart, joined = (_ACCENTS.sub("", unicodedata.normalize("NFD", each)) for each in (apart, joined))
    return _NOT_ALPHANUMERIC.sub(" ", apart), _NOT_ALPHANUMERIC.sub(" ", joined)
