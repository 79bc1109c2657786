"""The senses of one named word in its context."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from numbers import Integral
from operator import itemgetter
from typing import Any, NamedTuple, cast

import numpy as np
import pyarrow as pa

from lexdb.corpus.piece import Document, Passage, Span, bounds
from lexdb.errors import InputError
from lexdb.tagging.pipeline import Pipeline, Task, tasks
from lexdb.text.keys import word_key
from lexdb.text.readings import UPOS_OF_POS
from lexdb.text.tokens import TOKENS
from lexdb.text.vocabulary import Vocabulary

UNLIKELY = 0.001  # the chance of a reading that the wordnet allows and the analyser did not think of
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff\uac00-\ud7af]")  # scripts whose words no spaces mark

type Word = str | int | tuple[int, int]
type Row = dict[str, Any]


class Question(NamedTuple):
    document: Document
    word: Word
    pos: str | None = None
    lemma: str | None = None
    candidates: Sequence[Any] | None = None  # senses, each with its concept, lemma and pos


def answers(pipeline: Pipeline, questions: Iterable[Question]) -> Iterator[list[Row]]:
    """For each question, rows of the engine's senses, best first. Their confidences add up to 1.

    The pipeline's options must let all senses through.
    """
    # A question travels through the pipeline as its document's id.
    documents = (question.document._replace(doc=question) for question in questions)
    for task in tasks(pipeline.passages(documents, "The text", whole=True)):
        tokens = _token_table(pipeline, task)
        senses = pipeline.engine(task.lang).senses(tokens, must_fit=True).to_pylist()
        by_token = {token: list(rows) for token, rows in groupby(senses, itemgetter("token"))}
        for part, token in zip(task.parts, np.flatnonzero(tokens["target"]), strict=True):
            yield _among(cast(Question, part.doc).candidates, by_token.get(token, []))


def _token_table(pipeline: Pipeline, task: Task) -> pa.Table:
    """The block around each question's word. One new row, its only target, takes the place of that word."""
    piece, vocabulary = pipeline.analyse(task), pipeline.analyser(task.lang).vocabulary
    tokens = piece.tokens.select(TOKENS.names).drop_columns("target")
    start, end, block, sentence = (
        piece.tokens[name].to_numpy() for name in ("start", "end", "block", "sentence")
    )
    firsts = bounds(piece.sentences["part"].to_numpy()[sentence], len(task.parts)).tolist()
    targets: list[Row] = []
    order: list[int] = []
    for part, (first, stop) in zip(cast(list[Passage], task.parts), pairwise(firsts), strict=True):
        span = _span(part, piece.tokens[first:stop], vocabulary)
        covered = first + np.flatnonzero((start[first:stop] < span[1]) & (end[first:stop] > span[0]))
        if not len(covered):
            raise InputError(f"There is no word at {part.doc.word} in {_shown(part)}.")
        [row] = tokens.slice(covered[0], 1).to_pylist()
        guesses = row["readings"] if (start[covered[0]], end[covered[0]]) == span else []
        targets.append(row | _target(part.doc, part.text[slice(*span)], guesses or [], vocabulary))
        before, after = block.searchsorted([row["block"], row["block"] + 1])
        order += [*range(before, covered[0]), len(tokens) + len(targets) - 1, *range(covered[-1] + 1, after)]
    table = pa.concat_tables([tokens, pa.Table.from_pylist(targets, tokens.schema)]).take(order)
    return table.combine_chunks().append_column("target", [np.array(order) >= len(tokens)])


def _span(part: Passage, tokens: pa.Table, vocabulary: Vocabulary) -> Span:
    """Where the word is in the text. A number counts the caller's own tokens, if there are any."""
    word = part.doc.word
    if isinstance(word, str) and word.strip():
        return _found(word, part, tokens, vocabulary)
    given = part.doc.document.words
    spans = [each[:2] for each in given] if given is not None else _spans(tokens)
    match word:
        case Integral() if -len(spans) <= int(word) < len(spans):
            return spans[int(word)]
        case [Integral() as start, Integral() as end]:
            if 0 <= int(start) < int(end) <= len(part.text if given is None else given):
                return (
                    (int(start), int(end))
                    if given is None
                    else (spans[int(start)][0], spans[int(end) - 1][1])
                )
    raise InputError(
        f"{word!r} names no word of {_shown(part)}. Give a word, a (start, end) span or a token's index."
    )


def _found(word: str, part: Passage, tokens: pa.Table, vocabulary: Vocabulary) -> Span:
    """The first place that has the word as it is spelt, else in any letter case, else in any form."""
    pattern = r"[\s_]+".join(map(re.escape, word.replace("_", " ").split()))
    for flags in (re.NOFLAG, re.IGNORECASE):
        if found := re.search(rf"(?<!\w){pattern}(?!\w)", part.text, flags):
            return found.span()
    key = word_key(word)
    for span, text, lemma in zip(
        _spans(tokens), *tokens.select(["text", "key"]).to_pydict().values(), strict=True
    ):
        if key in (word_key(text), lemma, *(each[0] for each in vocabulary.lemmas(text))):
            return cast(Span, span)
    if _UNSPACED.search(word) and (found := re.search(pattern, part.text)):
        return found.span()
    raise InputError(f"{word!r} is not in {_shown(part)}. Name a word of the text.")


def _spans(tokens: pa.Table) -> list[Span]:
    return list(zip(tokens["start"].to_pylist(), tokens["end"].to_pylist(), strict=True))


def _shown(part: Passage) -> str:
    return repr(part.text[:60] + "…" * (len(part.text) > 60))


def _target(question: Question, text: str, guesses: list[Row], vocabulary: Vocabulary) -> Row:
    """All that the wordnet allows the word to be. The analyser's `guesses` say what is likely."""
    form, classes = question.lemma or text, question.pos or "nvar"
    words = [(word_key(form), pos) for pos in classes if pos in vocabulary.parts_of_speech(word_key(form))]
    if not (words and question.lemma):
        words += [(key, pos) for key, pos in vocabulary.lemmas(form) if pos in classes]
        words += [
            (each["key"], each["pos"]) for each in guesses if each["pos"] in classes and not question.lemma
        ]
    if question.candidates:
        named = {each.pos for each in question.candidates}
        words = [word for word in words if word[1] in named]
    words = list(dict.fromkeys(words)) or [(word_key(form), pos) for pos in classes]
    likely = {(each["key"], each["pos"]): each for each in guesses}
    readings = [
        likely.get((key, pos)) or {"key": key, "pos": pos, "probability": UNLIKELY, "particle": 0}
        for key, pos in words
    ]
    readings.sort(key=lambda reading: -reading["probability"])
    total, best = sum(reading["probability"] for reading in readings), readings[0]
    readings = [reading | {"probability": reading["probability"] / total} for reading in readings]
    return {
        "text": text,
        "key": best["key"],
        "pos": best["pos"],
        "upos": UPOS_OF_POS[best["pos"]],
        "readings": readings,
    }


def _among(candidates: Sequence[Any] | None, senses: list[Row]) -> list[Row]:
    if candidates is None:
        return senses
    wanted = {each.concept for each in candidates}
    senses = [sense for sense in senses if sense["concept"] in wanted]
    total = sum(sense["confidence"] for sense in senses)
    return [
        sense | {"confidence": sense["confidence"] / total if total else 1 / len(senses)} for sense in senses
    ]
