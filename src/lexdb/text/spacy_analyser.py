"""Tokens, lemmas and parts of speech from a spaCy pipeline, for those who have one."""

import threading

import numpy as np

from lexdb.errors import LexdbError, needs_extra
from lexdb.text.analyser import Analyser
from lexdb.text.pos_tagger import TAGS
from lexdb.text.readings import Reading
from lexdb.text.tokeniser import Ints, Split, distinct
from lexdb.text.vocabulary import Vocabulary

_TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}


class SpacyAnalyser(Analyser):
    """Sentences and multiwords are still lexdb's."""

    def __init__(self, vocabulary: Vocabulary, model: str) -> None:
        super().__init__(vocabulary)
        with needs_extra("spacy"):
            import spacy
        try:
            self._nlp = spacy.load(model, disable=["parser", "ner"])
        except (OSError, ImportError) as error:
            raise LexdbError(
                f"spaCy cannot load {model!r}. Name its folder, or run: python -m spacy download {model}"
            ) from error
        if self._nlp.lang not in (vocabulary.lang, "xx"):
            raise LexdbError(
                f"The spaCy model {model} is for {self._nlp.lang}, not {vocabulary.lang}. Check --lang."
            )
        self._lock = threading.Lock()

    def _tokens(self, sentences: list[str]) -> tuple[Split, list[Reading], Ints, Ints]:
        # A line end inside a sentence would be a token to spaCy, and change its neighbours' tags.
        unwrapped = [sentence.replace("\r", " ").replace("\n", " ") for sentence in sentences]
        with self._lock:
            docs = list(self._nlp.pipe(unwrapped))
        tokens = [(row, token) for row, doc in enumerate(docs) for token in doc if not token.is_space]
        forms, form = distinct([token.text for _, token in tokens])
        analyses, reading = distinct(
            [(token.text, token.lemma_ or None, token.pos_ or None) for _, token in tokens]
        )
        numbers = [
            (row, token.idx, token.idx + len(token), _TAG_NUMBERS.get(token.pos_, 0)) for row, token in tokens
        ]
        row, start, end, tags = np.array(numbers, np.int64).reshape(-1, 4).T
        return Split(forms, form, row, start, end), [self._given(*each) for each in analyses], reading, tags
