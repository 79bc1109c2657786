"""Sentences, and what is known of their words, as arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from scripts.train_encoder.wordnets import CLASSES, Rivals

ANSWERS = 4
SURE = 255  # chances are kept as bytes
_SPAN = [("first", "i4"), ("end", "i4")]
# `answers` are places in the set of `rivals`, the likeliest first.
SENSE = np.dtype(
    [*_SPAN, ("rivals", "i4"), ("answers", "u1", ANSWERS), ("chances", "u1", ANSWERS), ("weight", "f4")]
)
JOIN = np.dtype([*_SPAN, ("chance", "f4")])


class Label(NamedTuple):
    first: int
    end: int
    concept: int
    rivals: int


class Sentence(NamedTuple):
    words: list[str]
    labels: Sequence[Label] = ()
    classes: Sequence[tuple[int, int]] = ()  # a word's place and its class
    joins: Sequence[tuple[int, int, float]] = ()  # a run of words, and the chance that it is one multiword


@dataclass
class Corpus:
    forms: list[str]
    words: np.ndarray  # places in `forms`
    starts: np.ndarray  # of each sentence, and the end of the last
    opens: np.ndarray  # whether each sentence is the first of a document
    classes: np.ndarray  # each word's chances, or zeros
    senses: np.ndarray  # SENSE, in order
    joins: np.ndarray  # JOIN, in order

    @classmethod
    def of(cls, documents: Iterable[Sequence[Sentence]], rivals: Rivals) -> "Corpus":
        texts, starts, opens, labels, classes, joins = [], [0], [], [], [], []
        for document in documents:
            for number, sentence in enumerate(document):
                start = starts[-1]
                labels += [(start + a, start + b, *rest) for a, b, *rest in sentence.labels]
                joins += [(start + a, start + b, chance) for a, b, chance in sentence.joins]
                classes += [(start + place, kind) for place, kind in sentence.classes]
                texts.append(sentence.words)
                starts.append(start + len(sentence.words))
                opens.append(not number)
        places = {form: place for place, form in enumerate(dict.fromkeys(chain.from_iterable(texts)))}
        words = np.fromiter(map(places.__getitem__, chain.from_iterable(texts)), np.int32, starts[-1])
        chances = np.zeros((len(words), len(CLASSES)), np.uint8)
        chances[tuple(np.array(classes, int).reshape(-1, 2).T)] = SURE
        senses = np.zeros(len(labels), SENSE)
        senses["first"], senses["end"], _, senses["rivals"] = np.array(labels, int).reshape(-1, 4).T
        senses["answers"][:, 0] = [rivals.sets[number].index(concept) for *_, concept, number in labels]
        senses["chances"][:, 0], senses["weight"] = SURE, 1
        return cls(
            list(places), words, np.array(starts), np.array(opens), chances, senses, np.array(joins, JOIN)
        )

    @classmethod
    def joined(cls, *corpora: "Corpus") -> "Corpus":
        forms, parts, start = [], [], 0
        for each in corpora:
            senses, joins = each.senses.copy(), each.joins.copy()
            for spans in (senses, joins):
                spans["first"] += start
                spans["end"] += start
            parts.append(
                (each.words + len(forms), each.starts[1:] + start, each.opens, each.classes, senses, joins)
            )
            forms, start = forms + each.forms, start + len(each.words)
        words, ends, *rest = map(np.concatenate, zip(*parts, strict=True))
        return cls(forms, words, np.append(0, ends), *rest)

    def weighted(self, table: np.ndarray) -> "Corpus":
        """A label weighs its concept's count to the power of -0.25, which helps rare senses."""
        senses = self.senses.copy()
        concepts = table[senses["rivals"], senses["answers"][:, 0]]
        rarity = np.bincount(concepts)[concepts] ** -0.25
        senses["weight"] *= rarity / rarity.mean()
        return replace(self, senses=senses)

    def text(self, first: int, end: int) -> str:
        return " ".join([self.forms[word] for word in self.words[first:end].tolist()])
