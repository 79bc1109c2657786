"""The language of a text: the one given, else the only one loaded, else English."""

from lexdb.languages import language_tag
from lexdb.store.snapshot import Snapshot
from lexdb.text.language_check import check_language
from lexdb.text.vocabulary import Vocabulary


def text_language(snapshot: Snapshot, lang: str | None, sample: str = "", name: str = "The text") -> str:
    """Fails if the language is a default and the sample is plainly in another."""
    loaded = snapshot.cached("wordnet languages", lambda: _loaded(snapshot))
    if lang:
        return lang if lang in loaded else language_tag(lang)
    lang = loaded[0] if len(loaded) == 1 else "en"
    if sample and lang in loaded:
        check_language(Vocabulary.of(snapshot, lang), sample, name)
    return lang


def _loaded(snapshot: Snapshot) -> list[str]:
    with snapshot.cursor() as cursor:
        return [
            lang for (lang,) in cursor.execute("SELECT DISTINCT lang FROM lexicons ORDER BY lang").fetchall()
        ]
