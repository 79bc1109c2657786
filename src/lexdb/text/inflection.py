"""Regular inflection: the stems that a form may have. The wordnet decides which of them are words."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from lexdb.text.model import Arrays, table

# A form's possible lemmas, each with the parts of speech that it could have.
Stemmer = Callable[[str], list[tuple[str, str]]]
ANY_POS = "nvar"

_ARABIC_ARTICLE = re.compile("[وف]?(?:[بك]?ال|لل)")
_SHORT_SYLLABLE = re.compile("[^aeiou]*[aeiou][^aeiouwxy]")
_SIMPLEMMA_CODES = {"bs": "hbs", "hr": "hbs", "sr": "hbs", "no": "nb", "fil": "tl"}
# Conjunctions, prepositions and the article, which are written as part of the next word.
_PROCLITICS = {
    "ar": tuple(a + b for a in ("", "و", "ف") for b in ("", "ب", "ل", "ك", "ال", "بال", "كال", "لل")),
    "he": tuple(a + b for a in ("", "ו", "ש", "וש", "כש") for b in ("", "ה", "ב", "ל", "כ", "מ", "מה")),
}


def stemmer(lang: str) -> Stemmer:
    if lang == "en":
        return _english
    if lang == "ja":
        return _japanese
    if lang == "ko":
        return _korean
    if lang == "zh":
        return lambda form: [(form + "的", "a"), (form + "地", "r")]
    from simplemma.strategies import DefaultStrategy
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = _SIMPLEMMA_CODES.get(lang, lang)
    if code not in SUPPORTED_LANGUAGES:
        return lambda form: []
    get_lemma = partial(DefaultStrategy().get_lemma, lang=code)
    if lang in ("de", "lb"):  # nouns are listed with their capital
        return lambda form: _simplemma(get_lemma, form) + _simplemma(get_lemma, form.capitalize())
    if lang in ("id", "ms"):
        return lambda form: _malay(form) + _simplemma(get_lemma, form)
    if lang in _PROCLITICS:
        return partial(_without_proclitics, _PROCLITICS[lang], partial(_simplemma, get_lemma))
    return partial(_simplemma, get_lemma)


class Endings:
    """The endings that a treebank showed: Italian -ge may be a verb in -gere."""

    LONGEST = 7

    def __init__(self, model: Arrays) -> None:
        self._table = table(model, "endings")
        self._changes = lru_cache(None)(self._read)

    def __bool__(self) -> bool:
        return bool(self._table)

    def stems(self, form: str) -> list[tuple[str, str, float]]:
        """Each stem and part of speech, with the stem's chance if the form has that part of speech."""
        for length in range(min(len(form), self.LONGEST), 0, -1):
            if form[-length:] in self._table:
                changes = self._changes(form[-length:])
                return [(form[: len(form) - cut] + add, pos, chance) for cut, add, pos, chance in changes]
        return []

    def _read(self, ending: str) -> list[tuple[int, str, str, float]]:
        changes = (change.split(" ") for change in self._table[ending].split("\t"))
        return [(int(cut), add, pos, int(percent) / 100) for cut, add, pos, percent in changes]


def _simplemma(get_lemma: Callable[[str], str | None], form: str) -> list[tuple[str, str]]:
    lemma = get_lemma(form)
    return [(lemma.lower(), ANY_POS)] if lemma else []


def _without_proclitics(proclitics: tuple[str, ...], stem: Stemmer, form: str) -> list[tuple[str, str]]:
    rests = [form[len(each) :] for each in proclitics if form.startswith(each) and len(form) > len(each) + 1]
    stems = [found for rest in rests for found in [(rest, ANY_POS)] * (rest != form) + stem(rest)]
    if _ARABIC_ARTICLE.match(form):  # which a verb does not take
        return [(key, poses if _ARABIC_ARTICLE.match(key) else "nar") for key, poses in stems]
    return stems


def _malay(form: str) -> list[tuple[str, str]]:
    """Drop a pronoun or particle at the end, undo a doubled plural, and make a passive verb active."""
    stem = re.sub("(?<=...)(nya|ku|mu|lah|kah|pun)$", "", form)
    stem = re.sub(r"^(\w+)-\1$", r"\1", stem)
    stems = [(stem, ANY_POS)] * (stem != form)
    if stem.startswith("di"):
        nasal = {"k": "ng", "p": "m", "t": "n", "s": "ny"}.get(stem[2:3])
        stems += [(prefix + stem[2:], "v") for prefix in ("me", "mem", "men", "meng")]
        stems += [(f"me{nasal}{stem[3:]}", "v")] if nasal else []
    return stems


def _english(form: str) -> list[tuple[str, str]]:
    if form.endswith("s"):
        return [(stem, "nv") for stem in _without_s(form)]
    if form.endswith("men"):
        return [(form[:-3] + "man", "n")]
    if form.endswith(("ed", "ing")):
        return [(stem, "v") for stem in _before_vowel(form[: -2 if form[-1] == "d" else -3])]
    if form.endswith(("er", "est")):
        return [(stem, "a") for stem in _before_vowel(form[: -2 if form[-1] == "r" else -3])]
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
    if not _SHORT_SYLLABLE.fullmatch(stem):
        yield stem
    if stem[-1] == stem[-2]:
        yield stem[:-1]
    if stem[-1] == "i":
        yield stem[:-1] + "y"


def _japanese_endings() -> dict[str, list[tuple[str, str]]]:
    """Each ending of a conjugated verb or adjective, with the dictionary endings that it may replace."""
    after_i = ["", "ます", "ました", "ません", "たい", "ながら"]
    after_a = ["", "ない", "なかった", "ず", "れる", "れた", "れて", "せる", "せた"]
    rules = [(ending, "い", "a") for ending in ("く", "くて", "くない", "かっ", "かった", "けれ", "ければ")]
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
        # A treebank's words end before the auxiliary: 読ん だ.
        rules += [(ending, u, "v") for ending in dict.fromkeys([*endings, e, past[0]])]
    rules += [(f"{go}{ending}", f"{go}く", "v") for go in "行逝" for ending in ("っ", "った", "って")]
    rules += [(ending, "る", "v") for ending in (*after_i[1:], *after_a[1:4], "た", "て", "られる", "られた")]
    table: dict[str, list[tuple[str, str]]] = {}
    for ending, plain, pos in rules:
        table.setdefault(ending, []).append((plain, pos))
    return table


_JAPANESE_ENDINGS = _japanese_endings()


def _japanese(form: str) -> list[tuple[str, str]]:
    # Treebanks give a verbal noun without the する that the wordnet has.
    return [(form + "する", "v"), (form + "る", "v")] + [
        (form[:cut] + plain, pos)
        for cut in range(max(0, len(form) - 5), len(form))
        for plain, pos in _JAPANESE_ENDINGS.get(form[cut:], ())
        if cut or len(plain) > 1
    ]


def _jamo(text: str) -> str:
    """Korean syllables as their letters, since an ending may start inside one."""
    return unicodedata.normalize("NFD", text)


_KOREAN_PARTICLES = re.compile(
    "(?<=.)들?(에서|에게서?|한테서?|께서?|으?로[서써]?|부터|까지|처럼|보다|마다|이?랑|하고|[에와과의])?"
    "([이가을를은는도만]|입니다|이다|이에요|예요|이었다|였다)?"
)
_KOREAN_VERB_ENDINGS = re.compile(
    "(?:[\u11ab\u11af]|\u11bb?(?:{}))".format(
        _jamo(
            "|(었|았|겠)?(다|고|지|지만|게|기|는|은|을|는다|습니다|습니까|으?면|으?세요|어요?|아요?|어서|아서|요|서)"
        )
        + _jamo("|\u11ab다|\u11b8니다|\u11b8니까")
    )
)
# The vowels that a stem and -어 or -아 merge into, with the stem's own.
_KOREAN_MERGED = {_jamo("해"): _jamo("하"), "\u116a": "\u1169", "\u116f": "\u116e", "\u1167": "\u1175"}


def _korean(form: str) -> list[tuple[str, str]]:
    """A noun without its particles, or a regular verb or adjective in its dictionary form."""
    stems = [(form[:cut], "nr") for cut in range(1, len(form)) if _KOREAN_PARTICLES.fullmatch(form, cut)]
    letters = _jamo(form)
    for cut in range(2, len(letters) + 1):
        if _KOREAN_VERB_ENDINGS.fullmatch(letters, cut):
            stem = letters[:cut]
            unmerged = [
                stem.removesuffix(end) + own for end, own in _KOREAN_MERGED.items() if stem.endswith(end)
            ]
            stems += [(unicodedata.normalize("NFC", each + "다"), "va") for each in (stem, *unmerged)]
    return stems
