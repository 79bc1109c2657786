"""Which wordnets a question is about."""

from lexdb.errors import NotLoadedError, OptionError
from lexdb.languages import among, how_to_load
from lexdb.store.location import for_database
from lexdb.store.snapshot import Snapshot

MOST_LISTED = 40


def lexicons(snapshot: Snapshot) -> dict[str, str]:
    """Each wordnet's language."""

    def load() -> dict[str, str]:
        with snapshot.cursor() as cursor:
            return dict(cursor.execute("SELECT lexicon, lang FROM lexicons ORDER BY ALL").fetchall())

    return snapshot.cached("lexicons", load)


def loaded_language(snapshot: Snapshot, lang: str) -> str:
    """The language's tag. Fails if no wordnet of it is loaded."""
    loaded = {*lexicons(snapshot).values()}
    lang = among(lang, loaded)
    if lang not in loaded:
        known = _listed(sorted(loaded))
        message = f"No wordnet is loaded for {lang} (loaded: {known}). {how_to_load(lang)}"
        raise NotLoadedError(for_database(message, snapshot.path))
    return lang


def chosen_language(snapshot: Snapshot, lang: str | None, lexicon: str | None = None) -> str | None:
    """The language that the caller names, itself or by a wordnet. It must be loaded."""
    loaded = lexicons(snapshot)
    if lexicon and lexicon not in loaded:
        raise NotLoadedError(
            f"There is no wordnet {lexicon}. Choose --lexicon from: {_listed(list(loaded))}."
        )
    if not lang:
        return loaded[lexicon] if lexicon else None
    lang = loaded_language(snapshot, lang)
    if lexicon and loaded[lexicon] != lang:
        raise OptionError(f"{lexicon} is a wordnet of {loaded[lexicon]}, not of {lang}. Leave --lang out.")
    return lang


def default_language(snapshot: Snapshot) -> str:
    """The only loaded language, else English."""
    loaded = {*lexicons(snapshot).values()}
    return loaded.pop() if len(loaded) == 1 else "en"


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + more or "none"
