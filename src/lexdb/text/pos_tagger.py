"""Parts of speech with their probabilities, from a small network over a window of words.

Its weights are integers and its sums exact, so a sentence gets the same answer in any batch.
"""

from array import array
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

import numpy as np
import numpy.typing as npt

from lexdb.text.keys import word_key
from lexdb.text.model import Arrays, lines, table
from lexdb.text.tokeniser import Floats, Ints
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary

# Universal Dependencies tags, and two more: a copula, and a verb's particle.
TAGS = "NOUN PROPN VERB COP ADJ NUM ADV PRT AUX ADP DET PRON PART CCONJ SCONJ INTJ X PUNCT".split()  # noqa: SIM905
TAG = {tag: number for number, tag in enumerate(TAGS)}
# The first tags come in pairs that share a part of speech, the second being the rarer.
NOUN, VERB, ADJECTIVE, ADVERB, PARTICLE = range(5)
REACH = 3  # words on each side
EDGE = "\n"  # the form that stands beyond a sentence's ends
FEATURES, WORDNET_FEATURES = 13, 5  # of a form; the last of them depend on the loaded wordnets

_CLASSES = np.eye(PARTICLE + 2, dtype=np.float32)[[0, 0, 1, 1, 2, 2, 3, 4] + [5] * (len(TAGS) - 8)].T
_PLACES = np.arange(2 * REACH + 1)[:, None]
_CHUNK = 512  # forms or tokens: few enough for the processor's cache
_SAME_PUNCTUATION = dict.fromkeys(["``", "''", "“", "”", "«", "»"], '"') | dict.fromkeys(
    ["–", "—", "--"], "-"
)
_UNSEEN = [0] * FEATURES
# Tagged counts are left out: few wordnets have them, and WordNet's would give away SemCor's answers.
_CLUES = attrgetter("pos", "source", "ending", "senses")
_SOURCES = {"same": "s", "both": "b", "stem": "i", "loose": "s", "ending": "e"}


@dataclass(frozen=True)
class Tagging:
    tags: Ints  # each token's likeliest, as a place in TAGS
    chances: Floats  # a row for each of NOUN to PARTICLE, and a column for each token
    rarer: npt.NDArray[np.bool_]  # likewise, for the first three: whether the pair's second tag is likelier

    @classmethod
    def certain(cls, tags: Ints) -> "Tagging":
        return cls(tags, _CLASSES[:-1, tags], np.equal([[1], [3], [5]], tags))


def letter_case(form: str) -> str:
    if form.islower():
        return "x"
    if form.isupper():
        return "XX" if len(form) > 1 else "X"
    return "Xx" if form[0].isupper() else "9" if any(map(str.isdigit, form)) else "."


def has_letters(form: str) -> bool:
    return form.isalpha() or any(map(str.isalpha, form))


def features(vocabulary: Vocabulary, form: str) -> list[str]:
    """What the tagger sees of a form, the word itself first."""
    key = _SAME_PUNCTUATION.get(form) or word_key(form)
    stems = vocabulary.stems(key)
    word = vocabulary.spelling.usual(key)
    stem = stems[1][0] if len(stems) > 1 else ""
    case = letter_case(form) + "-" * ("-" in key)
    return [
        f"={form if case == 'XX' and len(form) < 4 else word}",  # US is not us
        f"1{word[-1:]}",
        f"2{word[-2:]}",
        f"3{word[-3:]}",
        f"4{word[-4:]}",
        f"<{word[: 1 if word >= '⺀' else 3]}",
        f"^{case}",
        f"/{'1' if stem == key else '0'}{stem[-3:]}",
        *_wordnet_features(case, *map(_CLUES, vocabulary.candidates(key))),
    ]


@lru_cache(CACHED_FORMS)
def _wordnet_features(case: str, *candidates: tuple[str, str, float, int]) -> list[str]:
    total, sources, shares = sum(each[-1] for each in candidates), {}, {pos: pos for pos in "nvar"}
    for pos, source, ending, senses in candidates:
        if pos not in sources and (source != "ending" or ending > 0.1):
            sources[pos] = pos + _SOURCES[source]
            shares[pos] = f"{sources[pos]}{int(ending * 2.99)}{int(senses / total * 3.99)}{senses > 2:d}"
    return [f"+{case}{''.join(sorted(sources.values()))}", *shares.values()]


def windows(form: Ints, sentence: Ints, edge: int) -> tuple[Ints, Ints]:
    """The forms with REACH edges around each sentence, and where each token's window starts in them."""
    first = np.arange(len(form))
    first[1:] += REACH * (sentence[1:] != sentence[:-1]).cumsum()
    padded = np.full(first.max(initial=0) + 2 * REACH + 1, edge)
    padded[first + REACH] = form
    return padded, first


def without_shouting(forms: list[str], form: Ints, sentence: Ints) -> tuple[list[str], Ints]:
    """Lower-case the sentences that are mostly in capitals, where capitals say nothing about names."""
    upper = np.fromiter(map(str.isupper, forms), bool)
    capitals = np.bincount(sentence, upper[form])
    if capitals.max(initial=0) < 2:
        return forms, form
    mixed = np.fromiter(map(str.__ne__, forms, map(str.upper, forms)), bool)
    shouted = capitals > 1 + 2 * np.bincount(sentence, mixed[form])
    if not shouted.any():
        return forms, form
    tokens, form = shouted[sentence], form.copy()
    lowered, places = np.unique(form[tokens], return_inverse=True)
    form[tokens] = len(forms) + places
    return forms + [forms[place].lower() for place in lowered.tolist()], form


class PosTagger:
    def __init__(self, vocabulary: Vocabulary, model: Arrays) -> None:
        names = lines(model, "features")
        self._row = dict(zip(names, range(len(names)), strict=True)).get
        self._vocabulary = vocabulary
        # The commonest function words have one tag, which saves a third of the work.
        self._sure = {form: TAG[tag] for form, tag in table(model, "sure").items()}
        self._described = lru_cache(CACHED_FORMS)(self._describe)
        self._embeddings = model["embeddings"]
        self._hidden = np.hstack([*model["hidden"]]).astype(np.float32) / model["hidden_divisor"]
        self._hidden_bias = model["hidden_bias"]
        # PUNCT is left out: it is for the tokens without letters, and only for them.
        self._output = model["output"].T[:-1].astype(np.float32)
        self._output_bias = model["output_bias"][:-1, None]
        self._scale = model["output_scale"]

    def tag(
        self,
        forms: list[str],
        form: Ints,
        sentence: Ints,
        reweigh: Callable[[Floats, Ints], Floats] | None = None,
    ) -> Tagging:
        """`reweigh` may change the log chances of some tokens' tags."""
        described = b"".join([*map(self._described, forms), self._described(EDGE)])
        rows = np.frombuffer(described, np.intc).reshape(-1, FEATURES + 1).T
        vectors = self._embeddings.take(rows[:-1], axis=0).sum(axis=0, dtype=np.int16).astype(np.float32)
        # What each distinct form adds to the hidden layer, from each place in the window.
        shares = np.empty((len(vectors), self._hidden.shape[1]), np.int16)
        for start in range(0, len(vectors), _CHUNK):
            shares[start : start + _CHUNK] = vectors[start : start + _CHUNK] @ self._hidden
        shares = shares.reshape(-1, len(self._hidden_bias))
        shares[:: len(_PLACES)] += self._hidden_bias
        padded, first = windows(form, sentence, len(forms))
        tags = rows[-1, form].astype(np.int64)
        words = np.flatnonzero(tags < 0)
        seen = (padded * len(_PLACES))[first[words] + _PLACES] + _PLACES
        zeros = np.zeros((min(len(words), _CHUNK), len(self._hidden_bias)), np.int16)
        best, sums = np.zeros(len(words), np.int64), np.zeros((len(_CLASSES), len(words)), np.float32)
        is_rarer = np.zeros((3, len(words)), bool)
        for start in range(0, len(words), _CHUNK):
            chunk = slice(start, start + _CHUNK)
            hidden = shares.take(seen[:, chunk], axis=0).sum(axis=0, dtype=np.int16)
            active = np.maximum(hidden, zeros[: len(hidden)]).astype(np.float32)
            scores = self._output @ active.T + self._output_bias
            scores = (scores - scores.max(axis=0)) * self._scale
            if reweigh:
                scores = reweigh(scores, words[chunk])
                scores -= scores.max(axis=0)
            sums[:, chunk] = _CLASSES[:, :-1] @ np.rint(np.exp(scores) * 65536)
            best[chunk], is_rarer[:, chunk] = scores.argmax(axis=0), scores[1:6:2] > scores[0:6:2]
        chances, rarer = np.zeros((PARTICLE + 1, len(form)), np.float32), np.zeros((3, len(form)), bool)
        tags[words], chances[:, words], rarer[:, words] = best, sums[:-1] / sums.sum(axis=0), is_rarer
        return Tagging(tags, chances, rarer)

    def _describe(self, form: str) -> bytes:
        """Its features' rows, with 0 for one that training did not see, and its tag if that is sure."""
        sure = self._sure.get(form, -1)
        if not has_letters(form):
            sure = TAG["NUM" if any(map(str.isdigit, form)) else "PUNCT"]
        return array("i", [*map(self._row, features(self._vocabulary, form), _UNSEEN), sure]).tobytes()
