"""The taught text as a table with a row per word, from which the default tagger's evidence is made."""

from itertools import takewhile

import numpy as np
import pyarrow as pa

from scripts.train_encoder.batches import ranges
from scripts.train_encoder.corpus import SURE, Corpus
from scripts.train_encoder.wordnets import English

PASSAGE_WORDS = 128


def table(source: str, corpus: Corpus, english: English, synsets: dict[int, str], before: int) -> pa.Table:
    """A multiword with a sense is one row. Passages and sentences are numbered on from `before`."""
    senses = corpus.senses[corpus.senses["weight"] > 0.5]
    senses = senses[senses["first"] >= np.maximum.accumulate(np.append(0, senses["end"]))[:-1]]
    forms, words, phrases = (
        list(corpus.forms),
        corpus.words.copy(),
        senses[senses["end"] - senses["first"] > 1],
    )
    words[phrases["first"]] = len(forms) + np.arange(len(phrases))
    forms += [corpus.text(first, end) for first, end in phrases[["first", "end"]].tolist()]
    kept = np.delete(np.arange(len(words)), ranges(phrases["first"] + 1, phrases["end"])[0])

    concepts = english.rivals.table()[senses["rivals"], senses["answers"][:, 0]]
    uses, use_of = np.unique(words[senses["first"]].astype(np.int64) << 32 | concepts, return_inverse=True)
    meanings = [
        _meaning(forms[use >> 32].lower(), use & 0xFFFFFFFF, english, synsets) for use in uses.tolist()
    ]
    meaning, confidence = np.full(len(words), -1), np.zeros(len(words), np.float32)
    meaning[senses["first"]] = use_of
    confidence[senses["first"]] = (20 * senses["weight"] * senses["chances"][:, 0] / SURE).round() / 20
    is_plain = meaning[kept] < 0

    starts = corpus.starts[:-1]
    part = (starts - np.maximum.accumulate(starts * corpus.opens)) // PASSAGE_WORDS
    passage = (corpus.opens | (np.diff(part, prepend=0) > 0)).cumsum()
    sentence = starts.searchsorted(kept, side="right") - 1
    named = zip(("key", "pos", "synset"), zip(*meanings, strict=True), strict=True)
    return pa.table(
        {
            "source": pa.repeat(source, len(kept)),
            "passage": (before + passage[sentence]).astype(np.int32),
            "sentence": (before + 1 + sentence).astype(np.int32),
            "text": pa.array(forms).take(words[kept]),
            **{name: pa.array(each).take(pa.array(meaning[kept], mask=is_plain)) for name, each in named},
            "confidence": pa.array(confidence[kept], mask=is_plain),
        }
    )


def _meaning(form: str, concept: int, english: English, synsets: dict[int, str]) -> tuple[str, str, str]:
    """SemCor has a few forms that no rule gives, so the likest lemma is the last resort."""

    def likeness(word: tuple[str, str]) -> tuple[bool, bool, int]:
        shared = sum(takewhile(bool, map(str.__eq__, word[0], form)))
        return word[0] == form, form in english.forms(*word), shared

    return *max(english.words[concept], key=likeness), synsets[concept]
