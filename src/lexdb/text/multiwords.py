"""Runs of tokens that spell one of the wordnet's multiwords."""

import re
from functools import lru_cache

import numpy as np
import numpy.typing as npt

from lexdb.text.keys import word_key
from lexdb.text.tokeniser import Ints
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary

MAX_TOKENS = 7
_SPELLINGS = 3  # a token matches as it is written, or as either of its two likeliest stems
_MIXER = np.int64(0x5851F42D4C957F2D)

# The tokeniser cuts the full stop off an abbreviation, as in St. Louis.
_FULL_STOP = re.compile(r"\.(?<=\w\w\.)")


class Multiwords:
    """A trie in two arrays: the sorted hashes of every multiword's beginnings, and which are whole."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._spellings = lru_cache(CACHED_FORMS)(self._hash_spellings)
        keys = "\n".join(key for words in vocabulary.weights.values() for key in words if " " in key)
        keys = keys.replace("'s", " 's") if vocabulary.lang == "en" else keys.replace("'", "' ")
        words = np.fromiter(
            map(hash, f"| {_FULL_STOP.sub(' .', keys)} |".replace("\n", " | ").split()), np.int64
        )
        beginnings, wholes = [], []
        last = np.flatnonzero(words[:-1] == hash("|"))
        path = np.zeros(len(last), np.int64)
        for _ in range(MAX_TOKENS):
            more = words[last + 1] != hash("|")
            last = last[more] + 1
            path = path[more] * _MIXER + words[last]
            beginnings.append(path)
            wholes.append(path[words[last + 1] == hash("|")])
        # The largest hash closes both arrays, so that a search never runs off their ends.
        top = np.array([np.iinfo(np.int64).max])
        self._beginnings = np.sort(np.concatenate([*beginnings, top]))
        self._wholes = np.sort(np.concatenate([*wholes, top]))

    def matches(self, forms: list[str], form: Ints, sentence: Ints) -> list[tuple[int, int]]:
        """The first and last token of each run that may be a multiword: leftmost first, then longest."""
        spellings = np.array([*map(self._spellings, forms)], np.int64).reshape(-1, _SPELLINGS)
        first, choice = np.nonzero(_among(self._beginnings, spellings)[form])
        path = spellings[form[first], choice]
        sentence = np.append(sentence, -1)
        found: set[tuple[int, int]] = set()
        for step in range(1, MAX_TOKENS):
            more = sentence[first + step] == sentence[first]
            first, path = first[more], path[more]
            following = spellings[form[first + step]]
            run, choice = np.nonzero(following)
            path = path[run] * _MIXER + following[run, choice]
            alive = _among(self._beginnings, path)
            first, path = first[run[alive]], path[alive]
            if not len(first):
                break
            found.update((token, -step) for token in first[_among(self._wholes, path)].tolist())
        return [(token, token - back) for token, back in sorted(found)]

    def _hash_spellings(self, form: str) -> list[int]:
        key = word_key(form)
        # A stem that is no word by itself may still be part of one.
        found = [*self._vocabulary.lemmas(key), *self._vocabulary.stems(key)]
        spellings = dict.fromkeys([key, *(stem for stem, _ in found)])
        return [*map(hash, spellings), 0, 0][:_SPELLINGS]


def _among(ordered: Ints, values: Ints) -> npt.NDArray[np.bool_]:
    return np.equal(ordered[ordered.searchsorted(values)], values)
