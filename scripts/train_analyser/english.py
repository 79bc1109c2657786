"""English as people write it today, made from the sentences of older and more careful text."""

import re

import numpy as np
from corpus import Text

from lexdb.text.pos_tagger import TAG
from lexdb.text.vocabulary import Vocabulary

SUBJECT_REACH, AFTER_VERB = 4, 4  # tokens
_VERBS = [TAG["VERB"], TAG["COP"], TAG["AUX"]]
_NO_OBJECT = [TAG["ADP"], TAG["ADV"], TAG["CCONJ"], TAG["SCONJ"]]


def without_apostrophes(text: Text) -> Text:
    """Some of the sentences with "can't" and the like, as "cant"."""
    negations = np.flatnonzero(text.forms == "n't")[::4]
    forms, rows = text.forms.copy(), np.isin(text.sentence, text.sentence[negations])
    forms[negations - 1] += "nt"
    rows[negations] = False
    return Text(forms[rows], text.sentence[rows], text.targets[rows])


def in_the_present(text: Text, vocabulary: Vocabulary) -> Text:
    """From "The dog barked at him", "The dog barks at him" and "The dog barks."."""
    tags, starts = text.targets.argmax(axis=1), text.sentence.searchsorted(text.sentence)
    ends = text.sentence.searchsorted(text.sentence, side="right")
    is_early = np.arange(len(tags)) - starts <= SUBJECT_REACH
    forms, sentence, rows = [], [], []
    for verb in np.flatnonzero((tags == TAG["VERB"]) & (np.roll(tags, 1) == TAG["NOUN"]) & is_early):
        start, form, lemmas = starts[verb], text.forms[verb], vocabulary.lemmas(text.forms[verb], "v")
        is_past = lemmas and lemmas[0][0] != form.lower() and not form.endswith(("ing", "s"))
        is_subject = (
            start < verb
            and not text.forms[verb - 1].endswith("s")
            and not np.isin(tags[start:verb], _VERBS).any()
        )
        if not is_past or not is_subject or "by" in text.forms[verb + 1 : verb + 2]:
            continue
        present = (
            re.sub(r"(?<=[sxzo])$|(?<=[cs]h)$", "e", re.sub(r"(?<=[^aeiou])y$", "ie", lemmas[0][0])) + "s"
        )
        opening = [*text.forms[start:verb], "has" if present == "haves" else present]
        end = min(ends[verb], verb + 1 + AFTER_VERB)
        versions = [([*opening, *text.forms[verb + 1 : end]], range(start, end))]
        if end == verb + 1 or tags[verb + 1] in _NO_OBJECT or not text.targets[verb + 1].any():
            versions.append(([*opening, "."], [*range(start, verb + 1), -1]))
        for version, places in versions:
            sentence += [len(forms)] * len(version)
            forms += version
            rows += places
    targets = np.vstack([text.targets, np.zeros_like(text.targets[:1])])[rows]
    return Text(np.array(forms, object), np.array(sentence, int), targets)
