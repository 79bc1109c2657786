"""Which spellings stand for the same word. That depends on the language: ñ is a letter, and ê is an e."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, cached_property

_GRAVE, _ACUTE, _CIRCUMFLEX, _TILDE, _BREVE = "\u0300", "\u0301", "\u0302", "\u0303", "\u0306"
_DIAERESIS, _COMMA, _CEDILLA, _ANY_ACCENT = "\u0308", "\u0326", "\u0327", "\u0300-\u036f"
_HAMZA = "\u0653-\u0655"
_ARABIC_VOWELS = dict.fromkeys(map(chr, [0x640, *range(0x64B, 0x653), 0x670]), "")  # and the lengthener
_HEBREW_POINTS = dict.fromkeys(map(chr, [*range(0x591, 0x5BE), 0x5BF, 0x5C1, 0x5C2, 0x5C7]), "")
_PERSIAN = _ARABIC_VOWELS | {"ك": "ک", "ي": "ی", "ى": "ی", "\u200c": ""}


@dataclass
class Spelling:
    # Characters that make no difference to a word, with what stands for them.
    same: dict[str, str] = field(default_factory=dict)
    convert: Callable[[str], str] | None = None  # the same, where a table is not enough
    # Marks that people leave out, and letters that they spell out. They count unless no word matches.
    optional: str = ""
    spelt_out: dict[str, str] = field(default_factory=dict)
    elides: bool = False  # whether an apostrophe ends a word: l'eau
    joins_particles: bool = False  # whether a split verb's lemma starts with its particle: anrufen

    @cached_property
    def varies(self) -> bool:
        return bool(self.same or self.convert)

    def usual(self, text: str) -> str:
        """One spelling for all those that make no difference."""
        if text.isascii() or not self.varies:
            return text
        return self.convert(text) if self.convert else text.translate(self._same)

    def loose(self, text: str) -> str:
        """Without hyphens and whatever else may be left out."""
        if text.isascii():
            return text.replace("-", "")
        letters = unicodedata.normalize("NFD", self.usual(text).translate(self._spelt_out))
        return unicodedata.normalize("NFC", self._optional.sub("", letters))

    @cached_property
    def _same(self) -> dict[int, str]:
        return str.maketrans(self.same)

    @cached_property
    def _spelt_out(self) -> dict[int, str]:
        return str.maketrans(self.spelt_out)

    @cached_property
    def _optional(self) -> re.Pattern[str]:
        return re.compile(f"[{self.optional}-]")


def _simplified(text: str) -> str:
    return _to_simplified()(text)


@cache
def _to_simplified() -> Callable[[str], str]:
    from opencc import OpenCC

    return OpenCC("t2s").convert


_RULES = {
    "en id ms": Spelling(optional=_ANY_ACCENT),
    "es gl eu": Spelling(optional=_ACUTE + _DIAERESIS),
    "pt": Spelling(optional=_GRAVE + _ACUTE + _CIRCUMFLEX + _TILDE + _DIAERESIS + _CEDILLA, elides=True),
    "it ca oc co sc": Spelling(optional=_GRAVE + _ACUTE + _DIAERESIS, elides=True),
    "fr": Spelling({"œ": "oe", "æ": "ae"}, optional=_ANY_ACCENT, elides=True),
    "ro": Spelling({"ş": "ș", "ţ": "ț"}, optional=_BREVE + _CIRCUMFLEX + _COMMA),
    "de": Spelling(spelt_out={"ß": "ss", "ä": "ae", "ö": "oe", "ü": "ue"}, joins_particles=True),
    "nl af": Spelling({"ĳ": "ij"}, optional=_ANY_ACCENT, joins_particles=True),
    "da nb nn no sv": Spelling(optional=_ACUTE),
    "el": Spelling(optional=_ACUTE + _DIAERESIS, elides=True),
    "ga mt": Spelling(elides=True),
    "ru": Spelling({_ACUTE: "", _GRAVE: ""}, optional=_DIAERESIS),
    "uk be bg": Spelling({_ACUTE: "", _GRAVE: "", "ʼ": "'"}),
    "tr az": Spelling({"\u0307": ""}, optional=_CIRCUMFLEX),  # the dot that İ leaves in lower case
    "ar": Spelling(_ARABIC_VOWELS | {"ک": "ك", "ی": "ي"}, optional=_HAMZA, spelt_out={"ى": "ي"}),
    "fa prs ur ps ckb": Spelling(_PERSIAN),
    "he yi": Spelling(_HEBREW_POINTS | {"׳": "'", "״": '"'}),
    "zh yue": Spelling(convert=_simplified),
}


@cache
def spelling_of(lang: str) -> Spelling:
    """In a language that has no rules here, every mark counts."""
    return next((rules for langs, rules in _RULES.items() if lang in langs.split()), Spelling())
