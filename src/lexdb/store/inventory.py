"""Which wordnets a question is about."""

from lexdb.errors import LexdbError
from lexdb.languages import language_tag
from lexdb.store.snapshot import Snapshot


def lexicons(snapshot: Snapshot) -> dict[str, str]:
    """Each wordnet's language."""

    def load() -> dict[str, str]:
        with snapshot.cursor() as cursor:
            return dict(cursor.execute("SELECT lexicon, lang FROM lexicons ORDER BY ALL").fetchall())

    return snapshot.cached("lexicons", load)


def loaded_language(snapshot: Snapshot, lang: str) -> str:
    """The language's tag. Fails if no wordnet of it is loaded."""
    loaded = {*lexicons(snapshot).values()}
    lang = lang if lang in loaded else language_tag(lang)
    if lang not in loaded:
        source = "wordnet" if lang == "en" else f"omw-1.4 --lang {lang}"
        known = ", ".join(sorted(loaded)) or "none"
        raise LexdbError(f"No wordnet is loaded for {lang} (loaded: {known}). Run: lexdb ingest {source}")
    return lang


def chosen_language(snapshot: Snapshot, lang: str | None, lexicon: str | None = None) -> str | None:
    """The language that the caller names, itself or by a wordnet. It must be loaded."""
    loaded = lexicons(snapshot)
    if lexicon and lexicon not in loaded:
        raise LexdbError(
            f"There is no wordnet {lexicon}. Choose --lexicon from: {', '.join(loaded) or 'none'}."
        )
    if not lang:
        return loaded[lexicon] if lexicon else None
    lang = loaded_language(snapshot, lang)
    if lexicon and loaded[lexicon] != lang:
        raise LexdbError(f"{lexicon} is a wordnet of {loaded[lexicon]}, not of {lang}. Leave --lang out.")
    return lang


def default_language(snapshot: Snapshot) -> str:
    """The only loaded language, else English."""
    loaded = {*lexicons(snapshot).values()}
    return loaded.pop() if len(loaded) == 1 else "en"
