"""A corpus as batches of word pieces."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from scripts.train_encoder.corpus import Corpus

LONGEST, LONGEST_WORD = 254, 12  # pieces


class Spans(NamedTuple):
    """Some rows of the corpus's words, senses or joins, and where their pieces are in a batch."""

    rows: np.ndarray
    places: np.ndarray  # for each, in the flattened batch: the piece before its first, and its last


class Batch(NamedTuple):
    ids: np.ndarray  # filled up with -1
    words: Spans
    senses: Spans
    joins: Spans


class Reader:
    """A window is the first word and the end of a few sentences that are read together."""

    def __init__(self, corpus: Corpus, tokenizer: Tokenizer) -> None:
        self.corpus, self._marks = corpus, tokenizer.encode("").ids
        encoded = tokenizer.encode_batch(
            [f" {form}" for form in (*corpus.forms, ".")], add_special_tokens=False
        )
        pieces = [each.ids[:LONGEST_WORD] or encoded[-1].ids for each in encoded]
        at = np.cumsum([0, *map(len, pieces)])
        flat = np.array([piece for each in pieces for piece in each], np.int32)
        self._pieces = flat[ranges(at[corpus.words], at[corpus.words + 1])[0]]
        self._at = np.append(0, np.diff(at)[corpus.words].cumsum())  # of each word's pieces
        self._firsts = corpus.senses["first"].astype(np.int64), corpus.joins["first"].astype(np.int64)

    def windows(self, chance: np.random.Generator, least: int, most: int) -> np.ndarray:
        """Each has room for a number of pieces between those two, so they are cut elsewhere each time."""
        starts, firsts, room = self.corpus.starts, [], 0
        sizes, rooms = np.diff(self._at[starts]), chance.integers(least, most + 1, len(starts) - 1)
        sentences = zip(sizes.tolist(), self.corpus.opens.tolist(), rooms.tolist(), strict=True)
        for number, (size, opens, fresh) in enumerate(sentences):
            if opens or size > room:
                firsts.append(number)
                room = fresh
            room -= size
        bounds = starts[[*firsts, -1]]
        fitting = self._at.searchsorted(self._at[bounds[:-1]] + LONGEST, side="right") - 1
        return np.column_stack([bounds[:-1], np.minimum(bounds[1:], fitting)])

    def grouped(self, windows: np.ndarray, pieces: int, chance: np.random.Generator) -> list[np.ndarray]:
        """The windows of each batch. Those of like length go together, so that little is padding."""
        lengths = np.diff(self._at[windows])[:, 0] + 2
        order, groups = np.argsort(-lengths - chance.random(len(lengths))), []
        while len(order):
            group, order = np.split(order, [pieces // lengths[order[0]]])
            groups.append(windows[group])
        return [groups[place] for place in chance.permutation(len(groups))]

    def batches(self, room: int, pieces: int) -> Iterator[Batch]:
        """For reading it once."""
        chance = np.random.default_rng(0)
        return map(self.batch, self.grouped(self.windows(chance, room, room), pieces, chance))

    def batch(self, windows: np.ndarray) -> Batch:
        firsts, ends = windows.T
        lengths = self._at[ends] - self._at[firsts]
        ids = np.full((len(windows), lengths.max() + 2), -1)
        pieces, window = ranges(self._at[firsts], self._at[ends])
        shifts = np.arange(len(windows)) * ids.shape[1] - self._at[firsts]
        ids.flat[pieces + shifts[window] + 1] = self._pieces[pieces]
        ids[:, 0], ids[np.arange(len(ids)), lengths + 1] = self._marks

        def spans(rows: np.ndarray, window: np.ndarray, first: np.ndarray, end: np.ndarray) -> Spans:
            places = self._at[np.column_stack([first, end])] + shifts[window, None]
            return Spans(rows[end <= ends[window]], places[end <= ends[window]])

        words, window = ranges(firsts, ends)
        found = [spans(words, window, words, words + 1)]
        for labels, starts in zip((self.corpus.senses, self.corpus.joins), self._firsts, strict=True):
            rows, window = ranges(starts.searchsorted(firsts), starts.searchsorted(ends))
            found.append(spans(rows, window, starts[rows], labels["end"][rows]))
        return Batch(ids, *found)


def ranges(starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """All the numbers in those ranges, and the range that each is in."""
    sizes = ends - starts
    owner = np.arange(len(sizes)).repeat(sizes)
    return np.arange(len(owner)) + (ends - sizes.cumsum())[owner], owner
