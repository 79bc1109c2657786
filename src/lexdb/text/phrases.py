"""Whether a run of tokens that spells a multiword is meant as one: "take place" is, "do it" seldom."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexdb.text.keys import word_key
from lexdb.text.lemmatiser import band
from lexdb.text.model import Arrays, Linear, table
from lexdb.text.multiwords import Multiwords
from lexdb.text.pos_tagger import NOUN, TAG, TAGS, VERB, Tagging, letter_case
from lexdb.text.readings import UPOS_OF_POS, Analysis, Reading
from lexdb.text.tokeniser import Split
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary, Word

# The spaces that tokenising puts inside the words of a key.
_CUT = re.compile(r" (?='s\b|\.|' )|(?<=\w') (?!$)")
_OBJECT_REACH = 4  # tokens from a verb's preposition to the head of its object
_NOMINAL = {"NOUN", "PROPN", "ADJ", "NUM", "X"}
_PLACES = {"artifact", "location", "object", "body", "plant", "substance"}  # supersenses
_STARTS_OBJECT = _NOMINAL | {"DET", "PRON"}


class Match(NamedTuple):
    first: int
    last: int
    text: str
    tags: list[str]  # with one more on either side, where an edge counts as punctuation
    verb: int  # the chance in fifths that its first token is a verb
    noun: int  # and that its last is a noun
    next: str  # the token after it
    head: str  # of the noun phrase that follows, if any; "NAME" for a name


class Phrases:
    """Judged by a logistic model where a sense-tagged corpus has taught one, and elsewhere by their tags."""

    def __init__(self, vocabulary: Vocabulary, model: Arrays) -> None:
        self._vocabulary, self._multiwords = vocabulary, Multiwords(vocabulary)
        self._weights = Linear.of(model, "phrases")
        self._supersenses = table(model, "supersenses")
        self.lemmas = lru_cache(CACHED_FORMS)(self._lemmas)
        self._own_score = lru_cache(CACHED_FORMS)(self._score_alone)
        self._supersense = lru_cache(CACHED_FORMS)(self._supersense_of)

    def matches(self, sentences: list[str], split: Split, tagging: Tagging) -> Iterator[Match]:
        """Leftmost first, then longest."""
        first, last = self._multiwords.matches(split)
        if not len(first):
            return
        row, tags = np.append(split.row, -1), np.append(tagging.tags, TAG["PUNCT"])
        is_noun = tags <= TAG["PROPN"]
        heads = np.append(np.flatnonzero(is_noun[:-1] & (~is_noun[1:] | (row[1:] != row[:-1]))), len(row) - 1)
        head = heads[heads.searchsorted(last + 1)]
        forms, form = [*split.forms, "", "NAME"], np.append(split.form, len(split.forms))
        is_near = (head - last <= _OBJECT_REACH) & (row[head] == row[last])
        ends = row[last + 1] != row[last]
        columns = (
            first,
            last,
            row[first],
            split.start[first],
            split.end[last],
            np.where(row[first - 1] == row[first], tags[first - 1], TAG["PUNCT"]),
            np.where(ends, TAG["PUNCT"], tags[last + 1]),
            (tagging.chances[VERB, first] * 4.99).astype(int),
            (tagging.chances[NOUN, last] * 4.99).astype(int),
            np.where(ends, -2, form[last + 1]),
            np.where(is_near, np.where(tags[head] == TAG["PROPN"], -1, form[head]), -2),
        )
        names = np.array(TAGS, object)[tags].tolist()
        for i, j, sentence, start, end, before, after, verb, noun, following, head in np.array(
            columns
        ).T.tolist():
            around = [TAGS[before], *names[i : j + 1], TAGS[after]]
            yield Match(
                i, j, sentences[sentence][start:end], around, verb, noun, forms[following], forms[head]
            )

    def analyse(self, match: Match) -> Analysis | None:
        """The multiwords that a match may be, with their chances."""
        words = self.lemmas(match.text)
        if not words:
            return None
        tagged = match.tags[1] != "X" or match.tags[-2] != "X"
        if self._weights and tagged:
            score = self._weights.score
            chances = Linear.chances(
                [
                    self._own_score(match.text, word) + score(self.features_around(match, word))
                    for word in words
                ]
            )
        else:
            chances = [
                _by_tags(match.tags[1:-1], pos) if tagged else self._by_words(match) for _, pos in words
            ]
            fitting = sum(chances) / (max(chances) or 1)
            chances = [chance / (fitting or 1) for chance in chances]
        key, pos = words[chances.index(max(chances))]
        readings = tuple([Reading(*word, chance) for word, chance in zip(words, chances, strict=True)])
        if not tagged:
            return Analysis(key, None, "?", readings)
        is_name = pos == "n" and match.tags[1] == match.tags[-2] == "PROPN"
        return Analysis(key, "PROPN" if is_name else UPOS_OF_POS[pos], pos, readings)

    def features_alone(self, text: str, word: Word, count: int) -> list[str]:
        key, pos = word
        parts, written = key.split(), (text.lower() if text.isupper() else text).split()
        return [
            pos,
            f"{pos}={key}",
            f"{pos} count {band(count)}",
            f"{pos} length {len(parts)}",
            f"{pos} first {parts[0]}",
            f"{pos} last {parts[-1]}",
            f"{pos} last {parts[-1]} count {band(count)}",
            f"{pos} case {letter_case(written[0])} {letter_case(written[-1])}",
            f"{pos} inflected {word_key(text) != key:d}",
        ]

    def features_around(self, match: Match, word: Word) -> list[str]:
        key, pos = word
        before, *inside, after = match.tags
        features = [
            f"{key}>{after}",
            f"{key}>{match.next}",
            f"{before}<{key}",
            f"{pos} tags {' '.join(inside)}",
            f"{pos} {before}<{inside[0]}",
            f"{pos} {inside[-1]}>{after}",
            f"{pos} verb {match.verb} noun {match.noun}",
        ]
        if pos == "v":
            # Only its object tells "go to college" from "go to the kitchen".
            last = key.rpartition(" ")[2]
            thing = self._supersense(match.head) if after in _STARTS_OBJECT else ""
            features += [f"{last} {inside[-1]}>{after}", f"{last}: {thing}", f"{key}: {thing}"]
            if thing:
                place, first = f"{inside[-1]} {thing in _PLACES:d}", key.partition(" ")[0]
                features += [f"{key}:: {match.head}", f"{key} {place} {after}", f"{place} {after}"]
                features += [f"last {last} {place}", f"first {first} {place}"]
        return features

    def _score_alone(self, text: str, word: Word) -> int:
        assert self._weights
        return self._weights.score(self.features_alone(text, word, self._vocabulary.usage(word)[0]))

    def _lemmas(self, text: str) -> list[Word]:
        """The words that a run of tokens may be, whether or not its text was already tokenised."""
        key = word_key(text)
        return self._vocabulary.lemmas(key) or self._vocabulary.lemmas(_CUT.sub("", key))

    def _supersense_of(self, form: str) -> str:
        if form in ("", "NAME"):
            return form
        return next((self._supersenses.get(key, "?") for key, _ in self._vocabulary.lemmas(form, "n")), "?")

    def _by_words(self, match: Match) -> float:
        return 0 if all(map(self._vocabulary.is_function_word, word_key(match.text).split())) else 0.85


def _by_tags(tags: list[str], pos: str) -> float:
    """A set chance, if the tags are such as a phrase of this part of speech has."""
    if pos == "n":
        fits = {tags[0], tags[-1]} <= _NOMINAL and {"NOUN", "PROPN"} & set(tags) and "VERB" not in tags
        return 0.9 if fits else 0
    if pos == "v":
        fits = tags[0] in ("VERB", "COP") or tags[:2] == ["PRON", "VERB"]
        return {"ADP": 0.6, "DET": 0, "SCONJ": 0}.get(tags[-1], 0.85) if fits else 0
    return 0.7 if tags[0] in ("ADP", "ADV", "ADJ") and tags[-1] in ("NOUN", "ADJ", "ADV") else 0
