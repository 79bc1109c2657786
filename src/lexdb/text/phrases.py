"""Whether a run of tokens that spells a multiword is meant as one: "take place" is, "do it" seldom."""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from lexdb.text.keys import word_key
from lexdb.text.pos_tagger import TAGS, count_band, english_model, letter_case, names_in
from lexdb.text.readings import UPOS_OF_POS, Reading
from lexdb.text.tokeniser import Ints
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary, Word

# From a run's text and `tags_around` it to its reading as one word, if it is one.
PhraseReader = Callable[[str, tuple[int, ...]], Reading | None]

# The spaces that tokenising puts inside the words of a key.
_CUT = re.compile(r" (?='s\b|\.|' )|(?<=\w') (?!$)")


def phrase_reader(vocabulary: Vocabulary) -> PhraseReader:
    if vocabulary.lang == "en":
        return lru_cache(CACHED_FORMS)(EnglishPhrases(vocabulary).read)
    return lru_cache(CACHED_FORMS)(lambda text, _: _read_untagged(vocabulary, text))


def tags_around(tags: Ints, sentence: Ints, runs: list[tuple[int, int]]) -> list[tuple[int, ...]]:
    """The tags of each run of tokens, and one more on either side, where an edge counts as punctuation."""
    edge = TAGS.index("PUNCT")
    before = np.where(np.diff(sentence, prepend=-1), edge, np.roll(tags, 1)).tolist()
    after = np.where(np.diff(sentence, append=-1), edge, np.roll(tags, -1)).tolist()
    return [(before[first], before[first + 1], *after[first : last + 1]) for first, last in runs]


def phrase_lemmas(vocabulary: Vocabulary, text: str) -> list[Word]:
    """The words that a run of tokens may be, whether or not its text was already tokenised."""
    key = word_key(text)
    return vocabulary.lemmas(key) or vocabulary.lemmas(_CUT.sub("", key))


def _read_untagged(vocabulary: Vocabulary, text: str) -> Reading | None:
    """Read a match in a language without a tagger: a multiword, unless it is all function words."""
    lemmas = phrase_lemmas(vocabulary, text)
    if not lemmas or all(map(vocabulary.is_function_word, word_key(text).split())):
        return None
    return Reading(lemmas[0][0], None, "?")


def phrase_features(vocabulary: Vocabulary, text: str, word: Word, tags: tuple[int, ...]) -> list[str]:
    """What decides whether an English match is `word`. `tags` include one token on either side."""
    key, pos = word
    before, *inside, after = map(TAGS.__getitem__, tags)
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
    """A logistic model that scripts/train_english fits on SemCor."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        model = english_model()
        self._vocabulary = vocabulary
        names, weights = names_in(model["phrase_features"]), model["phrase_weights"].tolist()
        self._weights: dict[str, int] = dict(zip(names, weights, strict=True))
        self._lemmas = lru_cache(CACHED_FORMS)(lambda text: phrase_lemmas(vocabulary, text))

    def read(self, text: str, tags: tuple[int, ...]) -> Reading | None:
        text = text.lower() if text.isupper() else text
        best, reading = 0, None
        for key, pos in self._lemmas(text):
            features = phrase_features(self._vocabulary, text, (key, pos), tags)
            score = sum(filter(None, map(self._weights.get, features)))
            if score > best:
                is_name = pos == "n" and TAGS[tags[1]] == TAGS[tags[-2]] == "PROPN"
                best, reading = score, Reading(key, "PROPN" if is_name else UPOS_OF_POS[pos], pos)
        return reading
