"""Runs of tokens that spell one of the wordnet's multiwords, and which of them really are one."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
import numpy.typing as npt

from lexdb.text.keys import word_key
from lexdb.text.pos_tagger import count_band, english_model, letter_case, names_in
from lexdb.text.readings import UPOS_OF_POS, Reading
from lexdb.text.tokeniser import CACHED_FORMS, Ints
from lexdb.text.vocabulary import Vocabulary, Word

MAX_TOKENS = 7
_SPELLINGS = 3  # a token matches as it is written, or as either of its two commonest other lemmas
_MIXER = np.int64(0x5851F42D4C957F2D)

# Where the tokeniser cuts inside the words of a key, and how to undo that.
_FULL_STOP = re.compile(r"\.(?<=\w\w\.)")
_CUT = re.compile(r" (?='s\b|\.|' )|(?<=\w') (?!$)")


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
        spellings = dict.fromkeys([key, *(lemma for lemma, _ in self._vocabulary.lemmas(key))])
        return [*map(hash, spellings), 0, 0][:_SPELLINGS]


def _among(ordered: Ints, values: Ints) -> npt.NDArray[np.bool_]:
    return np.equal(ordered[ordered.searchsorted(values)], values)


def phrase_lemmas(vocabulary: Vocabulary, text: str) -> list[Word]:
    """The words that a run of tokens may be, whether or not its text was already tokenised."""
    key = word_key(text)
    return vocabulary.lemmas(key) or vocabulary.lemmas(_CUT.sub("", key))


def read_phrase(vocabulary: Vocabulary, text: str) -> Reading | None:
    """Read a match in a language without a tagger: a multiword, unless it is all function words."""
    lemmas = phrase_lemmas(vocabulary, text)
    if not lemmas or all(map(vocabulary.is_function_word, word_key(text).split())):
        return None
    return Reading(lemmas[0][0], None, "?")


def phrase_features(vocabulary: Vocabulary, text: str, word: Word, tags: tuple[str, ...]) -> list[str]:
    """What decides whether an English match is `word`. `tags` include one token on either side."""
    key, pos = word
    before, *inside, after = tags
    first, last = key.partition(" ")[0], key.rpartition(" ")[2]
    case = letter_case(text.split()[0]) + letter_case(text.split()[-1])
    features = [
        "",
        f"={key}",
        f"={key} >{after}",
        f"count {count_band(vocabulary.weight(word))}",
        f"length {len(inside)}",
        f"tags {' '.join(inside)}",
        f"first {first}",
        f"last {last}",
        f"last {last} {inside[-1]}",
        f"{before}< {inside[0]}",
        f"{inside[-1]} >{after}",
        f"case {case} {inside[0]}",
        f"inflected {word_key(text) != key} {inside[0]}",
    ]
    return [f"{pos} {feature}" for feature in features]


class EnglishPhrases:
    """A logistic model, fitted on SemCor, of whether a match such as "do it" is meant as one word."""

    def __init__(self, vocabulary: Vocabulary, model: dict[str, npt.NDArray[Any]] | None = None) -> None:
        model = model or english_model()
        self._vocabulary = vocabulary
        names, weights = names_in(model["phrase_features"]), model["phrase_weights"].tolist()
        self._weights: dict[str, int] = dict(zip(names, weights, strict=True))
        self._lemmas = lru_cache(CACHED_FORMS)(lambda text: phrase_lemmas(vocabulary, text))

    def read(self, text: str, tags: tuple[str, ...]) -> Reading | None:
        best, reading = 0, None
        for key, pos in self._lemmas(text):
            features = phrase_features(self._vocabulary, text, (key, pos), tags)
            score = sum(filter(None, map(self._weights.get, features)))
            if score > best:
                is_name = pos == "n" and tags[1] == tags[-2] == "PROPN"
                best, reading = score, Reading(key, "PROPN" if is_name else UPOS_OF_POS[pos], pos)
        return reading
