"""English parts of speech, from a small network over a window of words.

scripts/train_english fits it. Its weights are integers and its sums exact, so a sentence gets the same
tags in any batch and on any machine.
"""

from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import numpy as np
import numpy.typing as npt

from lexdb.text.keys import word_key
from lexdb.text.stopwords import ENGLISH_CLOSED
from lexdb.text.tokeniser import Ints
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary

TAGS = "NOUN PROPN VERB AUX ADJ ADV ADP DET PRON NUM PART CCONJ SCONJ INTJ PUNCT".split()  # noqa: SIM905
REACH = 3  # words on each side
EDGE = "\n"  # the form that stands beyond a sentence's ends

_ARTICLES = {"a", "an", "the", "The", "my", "My", "your", "its", "our", "their"}
_CHUNK_TOKENS = 2048  # small enough for the processor's cache
_SAME_PUNCTUATION = dict.fromkeys(["``", "''", "“", "”", "«", "»"], '"') | dict.fromkeys(
    ["–", "—", "--"], "-"
)


@cache
def english_model() -> dict[str, npt.NDArray[Any]]:
    with (files("lexdb.text") / "english.npz").open("rb") as file:
        return dict(np.load(file))


def names_in(packed: npt.NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")


def letter_case(form: str) -> str:
    if form.islower():
        return "x"
    if form.isupper():
        return "XX" if len(form) > 1 else "X"
    return "Xx" if form[0].isupper() else "9" if any(map(str.isdigit, form)) else "."


def count_band(weight: float) -> int:
    """0 for a word never seen tagged, then one more each time its count is multiplied by four."""
    return min((int(weight).bit_length() + 1) // 2, 4)


def features(vocabulary: Vocabulary, form: str) -> list[str]:
    """What the tagger sees of a form: always the same number of features, the word itself first."""
    key = _SAME_PUNCTUATION.get(form) or word_key(form)
    words = [(lemma, pos, vocabulary.weights[pos][lemma]) for lemma, pos in vocabulary.lemmas(key)]
    total = sum(weight for _, _, weight in words)
    classes, shares = {}, {"n": "n", "v": "v", "a": "a", "r": "r"}
    for lemma, pos, weight in reversed(words):
        classes[pos] = pos if lemma == key else pos.upper()
        shares[pos] = f"{classes[pos]}{count_band(weight)}{int(weight / total * 3.99)}"
    case = letter_case(form) + "-" * ("-" in key)
    possible = "".join(sorted(classes.values()))
    word = form if case == "XX" and key in ENGLISH_CLOSED else key  # US is not us
    return [f"={word}", f"2{word[-2:]}", f"3{word[-3:]}", f"^{case}", f"+{case} {possible}", *shares.values()]


def windows(form: Ints, sentence: Ints, edge: int) -> tuple[Ints, Ints]:
    """The forms with REACH edges around each sentence, and where each token's window starts in them."""
    first = np.arange(len(form)) + REACH * (np.diff(sentence, prepend=sentence[:1]) != 0).cumsum()
    padded = np.full(first.max(initial=0) + 2 * REACH + 1, edge)
    padded[first + REACH] = form
    return padded, first


class PosTagger:
    def __init__(self, vocabulary: Vocabulary, model: dict[str, npt.NDArray[Any]] | None = None) -> None:
        model = model or english_model()
        rows = {name: row for row, name in enumerate(names_in(model["features"]))}
        # Row 0 is all zeros, and stands for any feature that training did not see.
        self._rows = lru_cache(CACHED_FORMS)(
            lambda form: [rows.get(name, 0) for name in features(vocabulary, form)]
        )
        self._embeddings = model["embeddings"]
        self._hidden = model["hidden"].astype(np.float32) / model["hidden_divisor"]
        self._hidden_bias = model["hidden_bias"]
        self._output = model["output"].astype(np.float32)
        self._output_bias = model["output_bias"]

    def tag(self, forms: list[str], form: Ints, sentence: Ints) -> Ints:
        """Each token's place in TAGS."""
        rows = np.array([*map(self._rows, forms), self._rows(EDGE)])
        vectors = self._embeddings[rows.T].sum(axis=0, dtype=np.int16).astype(np.float32)
        # What each distinct form adds to the hidden layer, from each place in the window.
        shares = (vectors @ self._hidden).astype(np.int16)
        padded, first = windows(form, sentence, len(forms))
        tags = np.empty(len(form), np.int64)
        for start in range(0, len(form), _CHUNK_TOKENS):
            chunk = first[start : start + _CHUNK_TOKENS]
            hidden = np.tile(self._hidden_bias, (len(chunk), 1))
            for place, share in enumerate(shares):
                hidden += share.take(padded[chunk + place], axis=0)
            scores = np.maximum(hidden, 0).astype(np.float32) @ self._output + self._output_bias
            tags[start : start + _CHUNK_TOKENS] = scores.argmax(axis=1)
        # "a can" and "their will" are too rare in SemCor to outweigh the auxiliaries.
        is_article = np.array([*(form in _ARTICLES for form in forms), False])
        tags[is_article[padded[first + REACH - 1]] & (tags == TAGS.index("AUX"))] = TAGS.index("NOUN")
        return tags
