"""Words in a script without spaces: ICU's, as a model corrects them, joined into the wordnet's."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from lexdb.text.model import Linear
from lexdb.text.vocabulary import CACHED_FORMS, Vocabulary

# Wordnets have longer words than ICU and treebanks do, so up to this many pieces may make one.
MAX_PIECES = 5

_FIRST_KATAKANA, _FIRST_HAN = "\u30a0", "\u3400"
_SURU = {"さ", "し", "する", "すれ", "せ"}  # it makes a verb of a Japanese noun
_CHINESE_ENDINGS = {"的", "地"}


def icu_pieces(text: str, lang: str) -> list[str]:
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(text, lang))


def boundary_features(vocabulary: Vocabulary, text: str) -> Iterator[list[str]]:
    """What tells whether a word ends, for each place between two characters."""
    pieces = icu_pieces(text, vocabulary.lang)
    # For each character, its piece and whether it starts it.
    owners = [(piece, place == 0) for piece in pieces for place in range(len(piece))]
    padded = f"  {text}  "
    scripts = "".join(" hkH"[(c > " ") + (c >= _FIRST_KATAKANA) + (c >= _FIRST_HAN)] for c in padded)
    for place, ((before, _), (after, is_cut)) in enumerate(pairwise(owners)):
        near, kinds = padded[place : place + 6], scripts[place : place + 6]
        if not is_cut:
            at = next(back for back in range(1, place + 2) if owners[place + 1 - back][1])
            before, after = after[:at], after[at:]
        icu = f"{is_cut:d} {min(len(before), 3)}{min(len(after), 3)}"
        known = f"{before in vocabulary:d}{after in vocabulary:d}{before + after in vocabulary:d}"
        yield [
            *(f"{start}{near[start : start + 1]}" for start in (1, 2, 3, 4)),
            *(f"{start}{near[start : start + 2]}" for start in (1, 2, 3)),
            *(f"{start}{near[start : start + 3]}" for start in (1, 2)),
            f"s{kinds[1:5]}",
            f"i{is_cut:d}{kinds[2:4]}",
            f"i{icu}{kinds[2:4]}",
            f"k{icu}{known}",
            f"<{is_cut:d}{before}",
            f">{is_cut:d}{after}",
            f"l{near[2]}{kinds[3]}{is_cut:d}",
            f"r{kinds[2]}{near[3]}{is_cut:d}",
        ]


class Segmenter:
    def __init__(self, vocabulary: Vocabulary, boundaries: Linear | None) -> None:
        self._vocabulary, self._boundaries = vocabulary, boundaries
        self._is_particle = lru_cache(CACHED_FORMS)(
            lambda piece: piece < _FIRST_HAN and vocabulary.is_function_word(piece)
        )

    def words(self, text: str) -> list[tuple[str, float]]:
        """Each with the chance that it starts and ends where a word does."""
        usual = self._vocabulary.spelling.usual(text)
        usual = usual if len(usual) == len(text) else text
        pieces, cuts = self._pieces(usual)
        ends = accumulate(map(len, self._joined(pieces)), initial=0)
        return [(text[start:end], cuts.get(start, 1) * cuts.get(end, 1)) for start, end in pairwise(ends)]

    def _pieces(self, text: str) -> tuple[list[str], dict[int, float]]:
        """And the chance of each cut that a model made."""
        if not self._boundaries:
            return icu_pieces(text, self._vocabulary.lang), {}
        scores = map(self._boundaries.score, boundary_features(self._vocabulary, text))
        cuts = {place: Linear.chances([score])[0] for place, score in enumerate(scores, 1) if score > 0}
        return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])], cuts

    def _joined(self, pieces: list[str]) -> Iterator[str]:
        """The longest words of the wordnet."""
        first = 0
        while first < len(pieces):
            count, joined = 1, pieces[first]
            if not self._is_particle(joined):
                for length, piece in enumerate(pieces[first + 1 : first + MAX_PIECES], 2):
                    is_ending = self._is_ending(piece)
                    if joined not in self._beginnings and not is_ending:
                        break
                    if self._boundaries and (piece in _CHINESE_ENDINGS or (is_ending and piece not in _SURU)):
                        break  # the model has cut off a word of its own
                    joined += piece
                    may_inflect = self._is_ending(piece[-1])
                    if (joined in self._beginnings or may_inflect) and self._vocabulary.has_form(joined):
                        count = length
            yield "".join(pieces[first : first + count])
            first += count

    def _is_ending(self, piece: str) -> bool:
        return piece < _FIRST_KATAKANA and self._vocabulary.lang == "ja"

    @cached_property
    def _beginnings(self) -> set[str]:
        keys = self._vocabulary.spelling.usual("\n".join(self._vocabulary.keys())).split("\n")
        return {key[:end] for key in keys for end in range(1, len(key) + 1)}
