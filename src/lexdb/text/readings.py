"""From a form and its tag to the word under which the engine looks it up."""

from typing import NamedTuple

from lexdb.text.keys import word_key
from lexdb.text.stopwords import ENGLISH, ENGLISH_AUXILIARIES, ENGLISH_CLOSED
from lexdb.text.vocabulary import Vocabulary

POS_OF_UPOS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}
UPOS_OF_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}

_CONTRACTIONS = {"n't": "not", "'s": "be", "'re": "be", "'m": "be", "'ve": "have", "ca": "can", "wo": "will"}


class Reading(NamedTuple):
    key: str
    upos: str | None
    pos: str | None  # as in the token table
    rival_key: str | None = None


def read_untagged(vocabulary: Vocabulary, form: str) -> Reading:
    """Read a form whose part of speech is not known."""
    key = word_key(form)
    if not any(map(str.isalpha, key)):
        return Reading(key or form, "NUM" if any(map(str.isdigit, key)) else "PUNCT", None)
    lemmas = vocabulary.lemmas(key)
    return Reading(lemmas[0][0] if lemmas else key, None, None if vocabulary.is_function_word(key) else "?")


def read_english(vocabulary: Vocabulary, form: str, upos: str) -> Reading:
    """Read a form that the tagger has tagged, and overrule the tag where the wordnet knows better."""
    key = word_key(form)
    if not any(map(str.isalpha, key)):
        return read_untagged(vocabulary, form)
    if upos in ("VERB", "AUX", "ADV"):
        key = _CONTRACTIONS.get(key, key)
    if upos == "AUX" and key not in ENGLISH_AUXILIARIES:
        upos = "PRON" if key in ENGLISH else "VERB"
    acronym = len(form) > 1 and form.isupper()
    if key in ENGLISH_CLOSED and not acronym:
        return Reading(key, upos, None)
    if key in ENGLISH_CLOSED and vocabulary.weights["n"].get(key, 0) > 1:
        upos = "PROPN"  # the tagger has hardly met such acronyms, but WordNet has counted this one
    pos = "a" if upos == "NUM" else POS_OF_UPOS.get(upos)
    if pos is None:
        verbs = vocabulary.lemmas(key, "v") if upos == "AUX" else []
        return Reading(verbs[0][0] if verbs else key, upos, None)
    weight = vocabulary.weights[pos].get(key, 0)
    if upos == "PROPN" and weight > 1 and form.islower():
        upos = "NOUN"
    # Gates is no plural, and "best" has senses of its own that are commoner than "most good".
    if (upos == "PROPN" and weight) or (pos in "ar" and weight > 1):
        return Reading(key, upos, pos)
    lemmas = vocabulary.lemmas(key, pos) or ([] if key in ENGLISH else vocabulary.lemmas(key))
    if not lemmas or (upos == "PROPN" and lemmas[0][1] in "vr"):
        return Reading(key, upos, pos)
    key, found = lemmas[0]
    upos = upos if found == pos or upos in ("PROPN", "NUM") else UPOS_OF_POS[found]
    # Only the context tells whether arms are limbs or weapons, and bases are of base or of basis.
    return Reading(key, upos, found, lemmas[1][0] if len(lemmas) > 1 and found == pos == "n" else None)


def read_given(vocabulary: Vocabulary, form: str, lemma: str | None, upos: str | None) -> Reading:
    """Read a token that comes with a lemma, a tag or both. They are trusted if the wordnet has the word."""
    if upos is None:
        return read_untagged(vocabulary, lemma or form)
    if lemma is None and vocabulary.lang == "en":
        return read_english(vocabulary, form, upos)
    key, pos = word_key(lemma or form), POS_OF_UPOS.get(upos)
    if pos is None or (lemma and key in vocabulary.weights[pos]):
        return Reading(key, upos, pos)
    lemmas = vocabulary.lemmas(key, pos) or vocabulary.lemmas(form, pos)
    return Reading(lemmas[0][0] if lemmas else key, upos, pos)
