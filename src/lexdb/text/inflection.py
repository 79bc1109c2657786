"""Regular inflection: the stems that a form may have. The wordnet decides which of them are words."""

from collections.abc import Callable, Iterator
from functools import partial

# A form's possible lemmas, each with the parts of speech that it could have.
Stemmer = Callable[[str], list[tuple[str, str]]]
ANY_POS = "nvar"

_SIMPLEMMA_CODES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb", "fil": "tl"}


def stemmer(lang: str) -> Stemmer:
    if lang == "en":
        return _english
    if lang == "ja":
        return _japanese
    if lang == "zh":
        return lambda form: [(form + "的", "a"), (form + "地", "r")]
    from simplemma.strategies import DefaultStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _SIMPLEMMA_CODES.get(lang, lang)
    if code not in SUPPORTED_LANGUAGES:
        return lambda form: []
    return partial(_simplemma, partial(DefaultStrategy().get_lemma, lang=code))


def _simplemma(get_lemma: Callable[[str], str | None], form: str) -> list[tuple[str, str]]:
    lemma = get_lemma(form)
    return [(lemma.lower(), ANY_POS)] if lemma else []


def _english(form: str) -> list[tuple[str, str]]:
    if form.endswith("s"):
        return [(stem, "nv") for stem in _without_s(form)]
    if form.endswith("men"):
        return [(form[:-3] + "man", "n")]
    for ending, pos in (("ed", "v"), ("ing", "v"), ("er", "a"), ("est", "a")):
        if form.endswith(ending):
            return [(stem, pos) for stem in _before_vowel(form.removesuffix(ending))]
    return []


def _without_s(form: str) -> Iterator[str]:
    if not form.endswith("ss") and len(form) > 2:
        yield form[:-1]
    if form.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        yield form[:-2]
    if form.endswith("ies"):
        yield form[:-3] + "y"


def _before_vowel(stem: str) -> Iterator[str]:
    """Undo the spelling changes before -ed, -ing, -er and -est."""
    if len(stem) < 2:
        return
    yield stem + "e"
    # One syllable with a short vowel would have doubled its consonant: "stared" is not from "star".
    vowels = [letter in "aeiou" for letter in stem]
    if not (sum(vowels) == 1 and vowels[-2] and stem[-1] not in "wxy"):
        yield stem
    if stem[-1] == stem[-2]:
        yield stem[:-1]
    if stem[-1] == "i":
        yield stem[:-1] + "y"


def _japanese_endings() -> dict[str, list[tuple[str, str]]]:
    """Each ending of a conjugated verb or adjective, with the dictionary endings that it may replace."""
    after_i = ["", "ます", "ました", "ません", "たい", "ながら"]
    after_a = ["ない", "なかった", "ず", "れる", "れた", "れて", "せる", "せた"]
    rules = [(ending, "い", "a") for ending in ("く", "くて", "くない", "かった", "ければ")]
    for a, i, u, e, past, gerund in (
        ("わ", "い", "う", "え", "った", "って"),
        ("か", "き", "く", "け", "いた", "いて"),
        ("が", "ぎ", "ぐ", "げ", "いだ", "いで"),
        ("さ", "し", "す", "せ", "した", "して"),
        ("た", "ち", "つ", "て", "った", "って"),
        ("ば", "び", "ぶ", "べ", "んだ", "んで"),
        ("ま", "み", "む", "め", "んだ", "んで"),
        ("ら", "り", "る", "れ", "った", "って"),
        ("さ", "し", "する", "すれ", "した", "して"),
    ):
        endings = [*(a + rest for rest in after_a), *(i + rest for rest in after_i), e + "ば", past, gerund]
        rules += [(ending, u, "v") for ending in endings]
    rules += [(ending, "る", "v") for ending in (*after_i[1:], *after_a[:3], "た", "て", "られる", "られた")]
    table: dict[str, list[tuple[str, str]]] = {}
    for ending, plain, pos in rules:
        table.setdefault(ending, []).append((plain, pos))
    return table


_JAPANESE_ENDINGS = _japanese_endings()


def _japanese(form: str) -> list[tuple[str, str]]:
    # Treebanks give a verbal noun without the する that the wordnet has.
    return [(form + "する", "v")] + [
        (form[:cut] + plain, pos)
        for cut in range(max(1, len(form) - 5), len(form))
        for plain, pos in _JAPANESE_ENDINGS.get(form[cut:], ())
    ]
