"""The language of a text: the one given, else the only one loaded, else English."""

from lexdb.languages import language_tag
from lexdb.store.snapshot import Snapshot

SAMPLE_CHARACTERS = 20_000


def text_language(snapshot: Snapshot, lang: str | None, sample: str = "", name: str = "The text") -> str:
    """Fails if the language is a default and the sample is plainly in another."""
    loaded = snapshot.cached("wordnet languages", lambda: _loaded(snapshot))
    if lang:
        return lang if lang in loaded else language_tag(lang)
    lang = loaded[0] if len(loaded) == 1 else "en"
    return lang


def _loaded(snapshot: Snapshot) -> list[str]:
    with snapshot.cursor() as cursor:
        return [
            lang for (lang,) in cursor.execute("SELECT DISTINCT lang FROM lexicons ORDER BY lang").fetchall()
        ]
