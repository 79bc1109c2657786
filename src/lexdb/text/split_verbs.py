"""Verbs that stand apart from their particles: "turned the offer down", "ruft morgen an"."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from lexdb.text.keys import word_key
from lexdb.text.lemmatiser import Lemmatiser
from lexdb.text.pos_tagger import ADVERB, PARTICLE, TAG, VERB, Tagging
from lexdb.text.tokeniser import Split
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary

# How far a particle may be from its verb: past an object, or where it ends the clause, past all of that.
OBJECT_REACH, CLAUSE_REACH = 6, 20
INFINITIVE_REACH = 2  # where it comes before its verb
MIN_CHANCE = 0.15
# An adverb counts as a particle if it ends this share of the wordnet's verbs of two words.
COMMON_PARTICLE = 0.008
# The tags allow no more than this chance that the two are meant as one verb. Less, if they were not joined.
MEANT, UNJOINED = 0.9, 0.5

_IN_OBJECT = {TAG[tag] for tag in ("NOUN", "PROPN", "PRON", "DET", "ADJ", "NUM", "PART", "ADV", "X")}


class SplitVerb(NamedTuple):
    verb: int
    particle: int
    key: str | None  # None if it was not joined, which still makes the plain verb less likely
    chance: float  # if the verb's token is a verb


class SplitVerbs:
    def __init__(self, vocabulary: Vocabulary, lemmatiser: Lemmatiser) -> None:
        self._vocabulary, self._lemmatiser = vocabulary, lemmatiser
        self._joins = vocabulary.spelling.joins_particles
        ends = Counter(key.partition(" ")[2] for key in vocabulary.keys("v") if key.count(" ") == 1)
        common = {end for end, count in ends.items() if count >= COMMON_PARTICLE * ends.total()}
        self._particles = {spelt for end in common for spelt in (end, end.title(), end.upper())}
        self._key = lru_cache(CACHED_FORMS)(self._key_of)

    def find(self, split: Split, tagging: Tagging, free: npt.NDArray[np.bool_]) -> Iterator[SplitVerb]:
        """Among the tokens that are `free` of multiwords, each particle's nearest verb that takes it."""
        forms, form, row, tags = split.forms, split.form, split.row, tagging.tags
        is_particle = np.fromiter(map(self._particles.__contains__, forms), bool, len(forms))[form]
        chances = tagging.chances[PARTICLE] + is_particle * tagging.chances[ADVERB]
        taken = -1
        for particle in np.flatnonzero((chances >= MIN_CHANCE) & free).tolist():
            reach, before = CLAUSE_REACH if self._joins else OBJECT_REACH, taken
            for verb in range(particle - 1, max(particle - 1 - reach, taken), -1):
                if row[verb] != row[particle]:
                    break
                may_be_verb = free[verb] and tagging.chances[VERB, verb] >= MIN_CHANCE
                # Side by side, the two have been judged as a multiword.
                is_apart = self._joins or verb < particle - 1
                if may_be_verb and is_apart and (key := self._key(forms[form[verb]], forms[form[particle]])):
                    yield SplitVerb(verb, particle, key, MEANT * float(chances[particle]))
                    taken = verb
                    break
                if not self._joins and tags[verb] not in _IN_OBJECT:
                    break
            if self._joins and taken == before:
                yield from _unjoined(split, tagging, particle)

    def _key_of(self, verb: str, particle: str) -> str | None:
        likeliest = [reading.key for reading in self._lemmatiser.tagged(verb, "VERB").readings]
        stems = [stem for stem, _ in self._vocabulary.spellings(word_key(verb))]
        particle = word_key(particle)
        keys = (particle + stem if self._joins else f"{stem} {particle}" for stem in likeliest or stems)
        return next((key for key in keys if "v" in self._vocabulary.parts_of_speech(key)), None)


def _unjoined(split: Split, tagging: Tagging, particle: int) -> Iterator[SplitVerb]:
    """A particle's verb where it comes first ("uit te schakelen"), or where the wordnet lacks the whole."""
    ahead = range(particle + 1, min(particle + 1 + INFINITIVE_REACH, len(split.row)))
    for verb in (*ahead, *range(particle - 1, max(particle - 1 - CLAUSE_REACH, -1), -1)):
        if split.row[verb] == split.row[particle] and tagging.tags[verb] == TAG["VERB"]:
            yield SplitVerb(verb, particle, None, UNJOINED * float(tagging.chances[PARTICLE, particle]))
            break
