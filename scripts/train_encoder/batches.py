"""Labelled sentences as batches of word pieces."""

import random
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from tokenizers import Tokenizer

from scripts.train_encoder.texts import Label, Sentence

BATCH_PIECES = 1536
LONGEST = 254


class Window(NamedTuple):
    ids: list[int]
    labels: list[tuple[int, int, Label]]  # after the start and end of the word's pieces


class Splitter:
    def __init__(self, file: str) -> None:
        self._tokenizer = Tokenizer.from_file(file)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._first, self._last = self._tokenizer.encode("").ids
        self.pieces = cache(self._split)

    def window(self, sentences: Iterable[Sentence]) -> Window:
        ids, labels = [self._first], []
        for sentence in sentences:
            starts = []
            for word in sentence.words:
                starts.append(len(ids))
                ids += self.pieces(word)
            starts.append(len(ids))
            labels += [(starts[each.place], starts[each.place + 1], each) for each in sentence.labels]
        return Window([*ids[:LONGEST], self._last], [each for each in labels if each[1] <= LONGEST])

    def passages(self, document: list[Sentence], chance: random.Random) -> Iterator[list[Sentence]]:
        """Neighbouring sentences, cut elsewhere each time."""
        passage, room = [], chance.randint(1, 96)
        for sentence in document:
            size = sum(len(self.pieces(word)) for word in sentence.words)
            if passage and size > room:
                yield passage
                passage, room = [], chance.randint(48, 112)
            passage.append(sentence)
            room -= size
        yield passage

    def _split(self, word: str) -> list[int]:
        return self._tokenizer.encode(f" {word}", add_special_tokens=False).ids or self._split(".")


def batches(windows: list[Window], chance: random.Random) -> list[list[Window]]:
    """Windows of like length go together, so that little is padding."""
    found = [[]]
    for window in sorted(windows, key=lambda window: len(window.ids) + chance.random()):
        if (len(found[-1]) + 1) * len(window.ids) > BATCH_PIECES:
            found.append([])
        if window.labels:
            found[-1].append(window)
    chance.shuffle(found)
    return [batch for batch in found if batch]
