"""Whether a run of tokens that spells a multiword is meant as one: "take place" is, "do it" seldom."""

import re
from functools import lru_cache
from operator import add
from typing import NamedTuple

import numpy as np

from lexdb.text.keys import word_key
from lexdb.text.lemmatiser import band
from lexdb.text.model import Arrays, Linear, table
from lexdb.text.multiwords import Multiwords
from lexdb.text.opinion import reweigh_multiword
from lexdb.text.pos_tagger import NOUN, TAG, TAGS, VERB, Tagging, letter_case
from lexdb.text.readings import POS_OF_UPOS, UPOS_OF_POS, Analysis, Reading
from lexdb.text.tokeniser import Split
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary, Word

# The spaces that tokenising puts inside the words of a key.
_CUT = re.compile(r" (?='s\b|\.|' )|(?<=\w') (?!$)")
_OBJECT_REACH = 4  # tokens from a verb's preposition to the head of its object
_STATED = 0.98  # the chance of a phrase from a user's glossary
_NOMINAL = {"NOUN", "PROPN", "ADJ", "NUM", "X"}
_PLACES = {"artifact", "location", "object", "body", "plant", "substance"}  # supersenses
_STARTS_OBJECT = _NOMINAL | {"DET", "PRON"}


class Match(NamedTuple):
    """All that decides whether a run of tokens is a multiword."""

    text: str
    tags: bytes  # places in TAGS, with one more on either side, where an edge counts as punctuation
    verb: int  # the chance in fifths that its first token is a verb
    noun: int  # and that its last is a noun
    next: str  # the token after it
    head: str  # of the noun phrase that follows a verb, if any; "NAME" for a name

    @property
    def names(self) -> list[str]:
        return [TAGS[tag] for tag in self.tags]


class Phrases:
    """Judged by a logistic model where a sense-tagged corpus has taught one, and elsewhere by their tags."""

    def __init__(self, vocabulary: Vocabulary, model: Arrays) -> None:
        self._vocabulary, self._multiwords = vocabulary, Multiwords(vocabulary)
        self._weights = Linear.of(model, "phrases")
        self._supersenses = table(model, "supersenses")
        self.lemmas = lru_cache(CACHED_FORMS)(self._lemmas)
        self.analyse = lru_cache(CACHED_FORMS)(self._analyse)
        self._own_scores = lru_cache(CACHED_FORMS)(self._score_alone)
        self._supersense = lru_cache(CACHED_FORMS)(self._supersense_of)

    def matches(self, sentences: list[str], split: Split, tagging: Tagging) -> list[tuple[int, int, Match]]:
        """With their first and last tokens: leftmost first, then longest."""
        first, last = self._multiwords.matches(split)
        if not len(first):
            return []
        row, tags = np.append(split.row, -1), np.append(tagging.tags, TAG["PUNCT"])
        is_noun = tags <= TAG["PROPN"]
        heads = np.append(np.flatnonzero(is_noun[:-1] & (~is_noun[1:] | (row[1:] != row[:-1]))), len(row) - 1)
        head = heads[heads.searchsorted(last + 1)]
        forms, form = [*split.forms, "", "NAME"], np.append(split.form, len(split.forms))
        verb = (tagging.chances[VERB, first] * 4.99).astype(int)
        has_object = (head - last <= _OBJECT_REACH) & (row[head] == row[last]) & (verb > 0)
        # With a PUNCT between sentences, a run and its neighbours are one slice.
        places = np.arange(len(split.row)) + split.row + 1
        spaced = np.full(places[-1] + 2, TAG["PUNCT"], np.uint8)
        spaced[places] = tagging.tags
        around = spaced.tobytes()
        columns = (
            row[first],
            split.start[first],
            split.end[last],
            places[first] - 1,
            places[last] + 2,
            verb,
            (tagging.chances[NOUN, last] * 4.99).astype(int),
            np.where(row[last + 1] == row[last], form[last + 1], -2),
            np.where(has_object, np.where(tags[head] == TAG["PROPN"], -1, form[head]), -2),
        )
        matches = [
            Match(sentences[sentence][start:end], around[i:j], verb, noun, forms[following], forms[head])
            for sentence, start, end, i, j, verb, noun, following, head in np.array(columns).T.tolist()
        ]
        return list(zip(first.tolist(), last.tolist(), matches, strict=True))

    def _analyse(self, match: Match, joined: float | None = None) -> tuple[float, Analysis | None]:
        """The chance that a match is a multiword, and if that is enough to join it, which it may be.

        `joined` is an encoder's log odds of that.
        """
        words = self.lemmas(match.text)
        if not words:
            return 0, None
        tags, glossary = match.names[1:-1], self._vocabulary.glossary
        is_tagged = tags[0] != "X" or tags[-1] != "X"
        # A user who lists a phrase means it, wherever its head can be what it should.
        if glossary and (stated := [word for word in words if word in glossary and _may_be(match, word[1])]):
            words, chances = stated, [_STATED / len(stated)] * len(stated)
            joined = None
        elif self._weights and is_tagged:
            around = [self._weights.score(self.features_around(match, word)) for word in words]
            chances = Linear.chances([*map(add, self._own_scores(match.text), around)])
            # SemCor is in the past tense, so it cannot teach that a last word in -s may be the verb.
            if tags[-1] == "VERB" and match.text[-1] in "sS":
                fit = (match.noun + 0.5) / 5
                chances = [c * fit if pos == "n" else c for (_, pos), c in zip(words, chances, strict=True)]
        else:
            chances = [_by_tags(match, pos) if is_tagged else self._by_words(match) for _, pos in words]
            share = max(chances) / (sum(chances) or 1)
            chances = [chance * share for chance in chances]
        if joined is not None and (total := sum(chances)):
            chances = [chance / total * reweigh_multiword(total, joined) for chance in chances]
        # Joining wrongly loses the sense of each content word, and failing to join loses only one.
        parts = sum(tag in POS_OF_UPOS for tag in tags) if self._weights else 1
        if (total := sum(chances)) <= (2 / 3 if parts > 1 else 1 / 2):
            return total, None
        key, pos = words[chances.index(max(chances))]
        readings = tuple([Reading(*word, chance) for word, chance in zip(words, chances, strict=True)])
        if not is_tagged:
            return total, Analysis(key, None, "?", readings)
        is_name = pos == "n" and tags[0] == tags[-1] == "PROPN"
        return total, Analysis(key, "PROPN" if is_name else UPOS_OF_POS[pos], pos, readings)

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
        before, *inside, after = match.names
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

    def _score_alone(self, text: str) -> list[int]:
        assert self._weights
        usage, score = self._vocabulary.usage, self._weights.score
        return [score(self.features_alone(text, word, usage(word)[0])) for word in self.lemmas(text)]

    def _lemmas(self, text: str) -> list[Word]:
        """The words that a run of tokens may be, whether or not its text was already tokenised."""
        key = word_key(text)
        return self._vocabulary.lemmas(key) or self._vocabulary.lemmas(_CUT.sub("", key))

    def _supersense_of(self, form: str) -> str:
        if form in ("", "NAME"):
            return form
        nouns = (each.key for each in self._vocabulary.candidates(word_key(form)) if each.pos == "n")
        return self._supersenses.get(next(nouns, ""), "?")

    def _by_words(self, match: Match) -> float:
        return 0 if all(map(self._vocabulary.is_function_word, word_key(match.text).split())) else 0.85


def _may_be(match: Match, pos: str) -> bool:
    if pos == "v":
        return match.verb > 0 or match.names[1] == "X"
    return pos != "n" or match.noun > 0 or match.names[-2] in _NOMINAL


def _by_tags(match: Match, pos: str) -> float:
    """A set chance, if the tags are such as a phrase of this part of speech has."""
    tags = match.names[1:-1]
    if pos == "n":
        # The tagger sees words, not phrases: a fair chance that the last is a noun is enough.
        if match.noun and tags[-1] not in _NOMINAL:
            tags[-1] = "NOUN"
        if tags[-1] not in _NOMINAL or "VERB" in tags:
            return 0
        if match.names[:2] == ["NUM", "ADP"]:  # a unit: 30 per cento
            return 0.7
        return 0.9 if tags[0] in _NOMINAL and {"NOUN", "PROPN"} & set(tags) else 0
    if pos == "v":
        fits = tags[0] in ("VERB", "COP") or tags[:2] == ["PRON", "VERB"]
        return {"ADP": 0.6, "DET": 0, "SCONJ": 0}.get(tags[-1], 0.85) if fits else 0
    return 0.7 if tags[0] in ("ADP", "ADV", "ADJ") and tags[-1] in ("NOUN", "ADJ", "ADV") else 0
