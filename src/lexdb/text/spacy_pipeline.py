"""Tokens, lemmas and parts of speech from a spaCy pipeline, for those who have one."""

import threading
from typing import Any

import pyarrow as pa

from lexdb.errors import NotInstalledError, OptionError, needs_extra

_WORD = pa.struct(
    dict.fromkeys(["sentence", "start", "end"], pa.int64()) | dict.fromkeys(["lemma", "upos"], pa.string())
)


def tag_of(token: Any) -> str | None:
    """Universal tags do not tell a verb's particle from a preposition, but finer ones and the parse do."""
    return "PRT" if token.tag_ in ("RP", "PTKVZ") or token.dep_.endswith("prt") else token.pos_ or None


class SpacyPipeline:
    def __init__(self, model: str, lang: str) -> None:
        with needs_extra("spacy"):
            import spacy
        try:
            self._nlp = spacy.load(model, disable=["parser", "ner"])
        except (OSError, ImportError) as error:
            raise NotInstalledError(
                f"spaCy cannot load {model!r}. Name its folder, or run: python -m spacy download {model}"
            ) from error
        if self._nlp.lang not in (lang, "xx"):
            raise OptionError(f"The spaCy model {model} is for {self._nlp.lang}, not {lang}. Check --lang.")
        self._lock = threading.Lock()

    def words(self, sentences: list[str]) -> pa.Table:
        # A line end inside a sentence would be a token to spaCy, and change its neighbours' tags.
        unwrapped = [sentence.replace("\r", " ").replace("\n", " ") for sentence in sentences]
        with self._lock:
            docs = list(self._nlp.pipe(unwrapped))
        tokens = [(row, token) for row, doc in enumerate(docs) for token in doc if not token.is_space]
        rows = [(row, t.idx, t.idx + len(t), t.lemma_ or None, tag_of(t)) for row, t in tokens]
        return pa.Table.from_struct_array(pa.array(rows, _WORD))
