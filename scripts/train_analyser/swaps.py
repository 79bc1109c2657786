"""Put other words in the place of some, so that the tagger trusts the context more than a word's record.

News seldom has "the dog barks" or "Maria legge", but it has other verbs with those endings in such places.
"""

from collections import defaultdict
from os.path import commonprefix

import numpy as np

from lexdb.text.keys import word_key
from lexdb.text.pos_tagger import TAG
from lexdb.text.readings import UPOS_OF_POS
from lexdb.text.stopwords import ENGLISH
from lexdb.text.vocabulary import LIKELY_ENDING, Vocabulary

SHARE = {"VERB": 0.15, "NOUN": 0.04, "ADJ": 0.04, "PROPN": 0.15}
MIN_WORDS = 5  # in a kind


class Swaps:
    """A word gives way to an ambiguous one that can be inflected alike, and a name to a common noun."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        forms: list[str],
        counts: np.ndarray,
        stream: np.ndarray,
        targets: np.ndarray,
    ) -> None:
        members, ambiguous = defaultdict(list), defaultdict(list)
        for number, form in enumerate(forms):
            key = word_key(form)
            if form[0].isupper() and form[1:].islower():
                members["PROPN",].append(number)
            if not form.isalpha() or form != key or len(key) < 4 or key in ENGLISH:
                continue
            words = [
                c for c in vocabulary.candidates(key) if c.source != "ending" or c.ending >= LIKELY_ENDING
            ]
            for lemma, pos in {each.pos: (each.key, each.pos) for each in reversed(words)}.values():
                shared = len(commonprefix([key, lemma]))  # noqa: RUF071
                # Outside English, the last letter often tells gender or person where the lemma keeps it too.
                kind = UPOS_OF_POS[pos], key[shared:], lemma[shared:], key[-1] * (vocabulary.lang != "en")
                members[kind].append(number)
                if any(each.pos != pos for each in words):
                    ambiguous[kind].append(number)
                if pos == "n" and lemma == key:
                    ambiguous["PROPN",].append(number)
        tags, is_sure = targets.argmax(axis=1), targets.max(axis=1) > 0.8
        self._kinds = []
        for kind, others in ambiguous.items():
            if kind[0] in SHARE and len(others) >= MIN_WORDS:
                is_member = np.zeros(len(forms), bool)
                is_member[members[kind]] = True
                places = np.flatnonzero(is_member[stream] & is_sure & (tags == TAG[kind[0]]))
                weights = np.sqrt(counts[others])
                self._kinds.append((kind[0], places, others, weights / weights.sum()))

    def drawn(self, streams: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """The streams of forms with some swapped, and the places that need a capital."""
        streams, is_name = streams.copy(), np.zeros(streams.shape[1], bool)
        for tag, places, others, weights in self._kinds:
            chosen = places[random.random(len(places)) < SHARE[tag]]
            streams[:, chosen] = random.choice(others, len(chosen), p=weights)
            is_name[chosen] = tag == "PROPN"
        return streams, is_name
