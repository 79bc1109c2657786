"""Text to tokens. Rules run once per distinct run of non-space characters, and NumPy places the results."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, count, repeat
from typing import Any

import numpy as np
import numpy.typing as npt
import pyarrow.compute as pc
import regex

from lexdb.text.keys import word_key
from lexdb.text.model import Linear
from lexdb.text.segmenter import Segmenter
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary

type Ints = npt.NDArray[np.int64]
type Floats = npt.NDArray[np.float32]
Piece = tuple[int, str, float]  # a token's offset, its form, and its chance of being a whole word

# That chance, for a part of a word that was cut up because the wordnet lacks it: vice-voorzitter, 1人.
PART_OF_WORD = 0.75

_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
# Ph.D. and M.Sc., and with their capitals also Ph.D and M.Sc
_DOTTED = r"""(?: [a-z]{2,4}\.[a-z] | [a-z]\.[a-z]{2,4} ) \. (?!\w)
    | (?-i: [A-Z][a-z]{1,3}\.[A-Z] | [A-Z]\.[A-Z][a-z]? ) (?![\w.'’])"""
_LETTER = rf"[\w\u00ad--{UNSPACED}]"
_TOKEN = regex.compile(
    rf"""
      (?P<unspaced> [{UNSPACED}]+ )
    | (?:https?://|www\.) [!-~]*[a-z0-9/] | [a-z0-9._+-]{{1,64}} @ [a-z0-9-]+ (?:\.[a-z0-9-]+)+
    | (?<![\w/]) (?: [@\#]\p{{L}}{_LETTER}* (?:-{_LETTER}+)*
        | (?:~|\.{{0,2}}|[a-z]:) [/\\] [\w.-]+ (?:[/\\][\w.-]*[\w-])+ /? )
    | (?:[a-z]\.){{2,}} | {_DOTTED} | [a-z] (?:\+\+|\#) (?!\w)
    | \d+ (?:[.,:/]\d+)+
    | ['’] (?:s|re|ve|ll|d|m) (?![\w'’])
    | (?P<word> {_LETTER}+ (?:[-‐‑'’&·] {_LETTER}+)* )
    | \.+ | -+ | `` | '' | (?!\p{{Cf}}) \X
    """,
    regex.VERBOSE | regex.IGNORECASE | regex.VERSION1,
)
_ENGLISH_CLITIC = regex.compile(r"(?i)(?<=.)(?:n['’]t|['’](?:s|re|ve|ll|d|m)|(?<=^can)not)$")
_ELISION = regex.compile(r"^\w{1,8}?['’]")
_HYPHEN = regex.compile(r"([-‐‑])")


@dataclass(frozen=True)
class Split:
    """The tokens of several texts, in reading order."""

    forms: list[str]  # distinct
    form: Ints  # each token's place in `forms`
    row: Ints  # the text that it is in
    start: Ints
    end: Ints
    whole: Floats  # its chance of being a whole word


def distinct[T: Hashable](values: Sequence[T]) -> tuple[list[T], Ints]:
    """The distinct values, and each value's place among them."""
    places: dict[T, int] = defaultdict(count().__next__)
    place = np.fromiter(map(places.__getitem__, values), np.int64, len(values))
    return list(places), place


def _runs(text: str) -> tuple[list[str], Ints]:
    """`distinct(text.split())`, which Arrow does in a third of the time once the text is long."""
    if len(text) < 1000 or text.isspace():
        return distinct(text.split())
    runs = pc.utf8_split_whitespace(text.strip()).values.dictionary_encode()
    return runs.dictionary.to_pylist(), runs.indices.to_numpy().astype(np.int64)


class Tokeniser:
    def __init__(self, vocabulary: Vocabulary, boundaries: Linear | None = None) -> None:
        self._vocabulary = vocabulary
        self._unspaced = Segmenter(vocabulary, boundaries).words
        self._cached_pieces = lru_cache(CACHED_FORMS)(self._pieces)

    def split(self, texts: Sequence[str]) -> Split:
        joined = " ".join(["", *texts])
        space = _IS_SPACE.take(np.frombuffer(joined.encode("utf-32-le"), np.uint32), mode="clip")
        run_starts = np.flatnonzero(space[:-1] & ~space[1:])
        runs, run = _runs(joined)
        # Long runs, such as whole Japanese sentences, seldom recur and would only fill the cache.
        pieces = [self._cached_pieces(run) if len(run) < 32 else self._pieces(run) for run in runs]
        flat: list[Any] = list(chain.from_iterable(chain.from_iterable(pieces)))
        offsets, (forms, piece_form), wholes = flat[::3], distinct(flat[1::3]), flat[2::3]
        counts = np.fromiter(map(len, pieces), np.int64)
        owner = np.repeat(np.arange(len(run)), counts[run])
        piece = np.arange(len(owner)) + (counts.cumsum()[run] - counts[run].cumsum())[owner]
        start = run_starts[owner] + np.array(offsets, np.int64)[piece]
        text_starts = np.fromiter(accumulate((len(text) + 1 for text in texts), initial=0), np.int64)
        firsts = start.searchsorted(text_starts)
        row = np.arange(len(texts)).repeat(firsts[1:] - firsts[:-1])
        start -= text_starts[row]
        form = piece_form[piece]
        end = start + np.fromiter(map(len, forms), np.int64)[form]
        return Split(forms, form, row, start, end, np.array(wholes, np.float32)[piece])

    def _pieces(self, run: str) -> tuple[Piece, ...]:
        if run.isascii() and run.isalpha() and run.lower() != "cannot":
            return ((0, run, 1),)
        if run[-1] in "'’" and self._vocabulary.spelling.elides and self._is_elided(run[:-1].lower()):
            return ((0, run, 1),)  # an elision in text that is already tokenised: d' acqua
        pieces = []
        for match in _TOKEN.finditer(run):
            offset, kind, text = match.start(), match.lastgroup, match[0]
            if kind == "unspaced":
                words = self._unspaced(text)
                if run[offset - 1 : offset].isdigit():  # a counter, which may make one word with its number
                    words[0] = words[0][0], words[0][1] * PART_OF_WORD
            else:
                forms = self._word(text) if kind else [text]
                words = [*zip(forms, repeat(PART_OF_WORD if self._is_compound(forms) else 1))]
            for form, whole in words:
                pieces.append((offset, form, whole))
                offset += len(form)
        return tuple(pieces)

    def _is_compound(self, parts: list[str]) -> bool:
        """English hyphens mostly join words of their own, and so do those before a clitic: dit-il."""
        if self._vocabulary.lang == "en" or len(parts) < 3:
            return False
        return not self._vocabulary.is_function_word(word_key(parts[-1]))

    def _is_elided(self, key: str) -> bool:
        return key.isalpha() and (
            self._vocabulary.is_function_word(key) or not self._vocabulary.has_form(key)
        )

    def _word(self, word: str) -> list[str]:
        """Split off clitics and elisions, and split at hyphens, except in words that the wordnet has."""
        english = self._vocabulary.lang == "en"
        if word.isalnum() and word.lower() != "cannot":
            return [word]
        if english and (clitic := _ENGLISH_CLITIC.search(word)):
            return [*self._hyphenated(word[: clitic.start()]), clitic[0]]
        elision = _ELISION.match(word) if self._vocabulary.spelling.elides else None
        if elision and word_key(word) not in self._vocabulary:
            return [elision[0], *self._hyphenated(word[elision.end() :])]
        return self._hyphenated(word)

    def _hyphenated(self, word: str) -> list[str]:
        parts: list[str] = _HYPHEN.split(word)
        if len(parts) == 1 or word_key(word) in self._vocabulary:
            return [word]
        # Without its hyphen, a pair of clitics such as Romanian s-a would spell some other word.
        return [word] if len(word) > 4 and self._vocabulary.lemmas(word) else parts
