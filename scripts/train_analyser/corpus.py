"""Sentences as the analyser's own tokens, with what their source says of each one's tag."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from benchmarks.treebanks import Sentence, Word
from lexdb.text.pos_tagger import TAG, TAGS, has_letters
from lexdb.text.tokeniser import Split, Tokeniser

_CONTENT = ("VERB", "NOUN", "PROPN", "ADJ", "ADV")


@dataclass
class Corpus:
    name: str
    sentences: list[Sentence]
    split: Split
    allowed: np.ndarray  # for each token and tag; a token of which nothing is known allows every tag
    doubt: float  # the odds that the source is wrong; 0 for a treebank
    held_out: np.ndarray  # for each token
    targets: np.ndarray | None = None  # the teacher's probabilities

    @property
    def known(self) -> np.ndarray:
        """The tokens that the tagger must tag and that the source says something of."""
        is_word = np.array([*map(has_letters, self.split.forms)], bool)[self.split.form]
        return is_word & ~self.allowed.all(axis=1)


class Text(NamedTuple):
    """What the tagger is trained on."""

    forms: np.ndarray  # each token's
    sentence: np.ndarray
    targets: np.ndarray  # each tag's probability, or all zeros


def is_held_out(sentence: np.ndarray | int) -> np.ndarray | bool:
    """Every eighth stretch of a treebank is not trained on: it calibrates the tagger, and is scored."""
    return sentence // 20 % 8 == 3


def corpus(name: str, sentences: list[Sentence], tokeniser: Tokeniser, doubt: float) -> Corpus:
    split = tokeniser.split([sentence.text for sentence in sentences])
    allowed = np.ones((len(split.form), len(TAGS)), bool)
    places = zip(split.row.tolist(), split.start.tolist(), split.end.tolist(), strict=True)
    for token, (row, start, end) in enumerate(places):
        inside = [word for word in sentences[row].words if start <= word.start and word.end <= end]
        if inside and (tags := _tags(_head(inside))):
            allowed[token] = False
            allowed[token, tags] = True
    return Corpus(name, sentences, split, allowed, doubt, is_held_out(split.row) & (doubt == 0))


def _head(words: list[Word]) -> Word:
    """The word that gives its tag to a token of several."""
    return next((word for word in reversed(words) if word.upos in _CONTENT), words[0])


def _tags(word: Word) -> list[int]:
    tags = {"cop": "COP", "compound:prt": "PRT"}.get(word.relation, word.upos).split()
    return [TAG["X" if tag in ("SYM", "PUNCT") else tag] for tag in tags]
