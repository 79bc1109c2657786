"""Runs of tokens that spell one of the wordnet's multiwords."""

import re
from array import array
from functools import lru_cache

import numpy as np

from lexdb.text.keys import word_key
from lexdb.text.tokeniser import Ints, Split
from lexdb.text.vocabulary import CACHED_FORMS, MAX_SPELLINGS, Vocabulary

MAX_TOKENS = 7
_SIEVE_SIZE = 1 << 22
_MIXER = np.int64(0x5851F42D4C957F2D)

# The tokeniser cuts the full stop off an abbreviation, as in St. Louis.
_FULL_STOP = re.compile(r"\.(?<=\w\w\.)")


class Multiwords:
    """A trie of hashes: a sieve that passes every multiword's beginnings, and a sorted list of the whole."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._varies = vocabulary, vocabulary.spelling.varies
        self._spellings = lru_cache(CACHED_FORMS)(self._hash_spellings)
        keys = vocabulary.spelling.usual("\n".join([key for key in vocabulary.keys() if " " in key]))  # noqa: SIM118
        keys = keys.replace("'s", " 's") if vocabulary.lang == "en" else keys
        keys = keys.replace("'", "' ") if vocabulary.spelling.elides else keys
        pieces = f"| {_FULL_STOP.sub(' .', keys)} |".replace("\n", " | ").split()
        words = np.fromiter(map(hash, pieces), np.int64, len(pieces))
        self._begins = np.zeros(_SIEVE_SIZE, bool)
        # The largest hash closes the list, so that a search never runs off its end.
        wholes = [np.array([np.iinfo(np.int64).max])]
        last = np.flatnonzero(words[:-1] == hash("|"))
        path = np.zeros(len(last), np.int64)
        for _ in range(MAX_TOKENS):
            more = words[last + 1] != hash("|")
            last = last[more] + 1
            path = path[more] * _MIXER + words[last]
            self._begins[path & (_SIEVE_SIZE - 1)] = True
            wholes.append(path[words[last + 1] == hash("|")])
        self._wholes = np.sort(np.concatenate(wholes))

    def matches(self, split: Split) -> tuple[Ints, Ints]:
        """The first and last token of each run that may be a multiword: leftmost first, then longest."""
        packed = b"".join(map(self._spellings, split.forms))
        spellings = np.frombuffer(packed, np.int64).reshape(-1, MAX_SPELLINGS)
        first, choice = np.nonzero(
            ((spellings != 0) & self._begins[spellings & (_SIEVE_SIZE - 1)])[split.form]
        )
        path = spellings[split.form[first], choice]
        sentence = np.append(split.row, -1)
        found = [first[:0]]
        for step in range(1, MAX_TOKENS):
            more = sentence[first + step] == sentence[first]
            first, path = first[more], path[more]
            following = spellings.take(split.form[first + step], axis=0)
            run, choice = np.nonzero(following)
            path = path[run] * _MIXER + following[run, choice]
            alive = self._begins[path & (_SIEVE_SIZE - 1)]
            first, path = first[run[alive]], path[alive]
            if not len(first):
                break
            whole = first[self._wholes[self._wholes.searchsorted(path)] == path]
            found.append(whole * MAX_TOKENS + (MAX_TOKENS - step))
        firsts, short = np.divmod(np.unique(np.concatenate(found)), MAX_TOKENS)
        return firsts, firsts + MAX_TOKENS - short

    def _hash_spellings(self, form: str) -> bytes:
        vocabulary, key = self._vocabulary, word_key(form)
        spellings = dict(vocabulary.spellings(key))
        for each in vocabulary.candidates(key):
            if each.source == "loose":
                spellings[each.key] = each.pos
        usual = dict.fromkeys(map(vocabulary.spelling.usual, spellings)) if self._varies else spellings
        return array("q", [*map(hash, usual), 0, 0, 0][:MAX_SPELLINGS]).tobytes()
