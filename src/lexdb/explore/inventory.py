"""Which wordnets a question is about."""

from lexdb.errors import LexdbError
from lexdb.languages import language_tag
from lexdb.store.snapshot import Snapshot

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_POS_CODES = {name: pos for pos, noun in POS_NAMES.items() for name in (pos, noun)}
_POS_CODES |= {"s": "a", "adj": "a", "adv": "r"}


def pos_code(name: str | None) -> str | None:
    if name and name.lower() not in _POS_CODES:
        raise LexdbError(f"{name!r} is not a part of speech. Choose from n, v, a and r.")
    return _POS_CODES[name.lower()] if name else None


def lexicons(snapshot: Snapshot) -> dict[str, str]:
    """Each wordnet's language."""

    def load() -> dict[str, str]:
        with snapshot.cursor() as cursor:
            return dict(cursor.execute("SELECT lexicon, lang FROM lexicons ORDER BY ALL").fetchall())

    return snapshot.cached("lexicons", load)


def chosen_language(snapshot: Snapshot, lang: str | None, lexicon: str | None = None) -> str | None:
    """The language that the caller names, itself or by a wordnet. It must be loaded."""
    loaded = lexicons(snapshot)
    if lexicon and lexicon not in loaded:
        raise LexdbError(
            f"There is no wordnet {lexicon}. Choose --lexicon from: {', '.join(loaded) or 'none'}."
        )
    if not lang:
        return loaded[lexicon] if lexicon else None
    lang = lang if lang in loaded.values() else language_tag(lang)
    if lang not in loaded.values():
        source = "wordnet" if lang == "en" else f"omw-1.4 --lang {lang}"
        known = ", ".join(sorted({*loaded.values()})) or "none"
        raise LexdbError(f"No wordnet is loaded for {lang} (loaded: {known}). Run: lexdb ingest {source}")
    if lexicon and loaded[lexicon] != lang:
        raise LexdbError(f"{lexicon} is a wordnet of {loaded[lexicon]}, not of {lang}. Leave --lang out.")
    return lang


def default_language(snapshot: Snapshot) -> str:
    """The only loaded language, else English."""
    loaded = {*lexicons(snapshot).values()}
    return loaded.pop() if len(loaded) == 1 else "en"
