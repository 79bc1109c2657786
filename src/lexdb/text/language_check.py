"""Notice when a text is plainly not in the language that was assumed for it."""

from lexdb.errors import InputError
from lexdb.store.inventory import default_language, loaded_language
from lexdb.store.snapshot import Snapshot
from lexdb.text.keys import word_key
from lexdb.text.stopwords import stop_list
from lexdb.text.tokeniser import Tokeniser
from lexdb.text.vocabulary import Vocabulary

SAMPLE_CHARS = 5000
MIN_WORDS = 8  # fewer prove nothing


def text_language(snapshot: Snapshot, lang: str | None, sample: str = "", name: str = "The text") -> str:
    """`lang`, else the default. Fails if it is not loaded, or if the sample is plainly not in a default."""
    chosen = loaded_language(snapshot, lang or default_language(snapshot))
    if sample and not lang:
        check_language(Vocabulary.of(snapshot, chosen), sample, name)
    return chosen


def check_language(vocabulary: Vocabulary, sample: str, name: str = "The text") -> None:
    """Fail if most words are unknown in this language while many are another's function words."""
    # Most texts pass at a glance, without the time that tokenising takes.
    rough, own_stops = sample[:SAMPLE_CHARS].lower().split(), stop_list(vocabulary.lang)
    if sum(word in own_stops for word in rough if len(word) > 1) > 0.25 * len(rough):
        return
    split = Tokeniser(vocabulary).split([sample[:SAMPLE_CHARS]])
    keys = [word_key(split.forms[form]) for form in split.form.tolist()]
    # Single Latin letters are in nearly every stop list.
    words = [key for key in keys if key.isalpha() and (len(key) > 1 or not key.isascii())]
    if len(words) < MIN_WORDS:
        return

    def share(lang: str) -> float:
        return sum(map(stop_list(lang).__contains__, words)) / len(words)

    own = share(vocabulary.lang)
    if own > 0.25 or own + sum(bool(vocabulary.lemmas(word)) for word in words) / len(words) > 0.7:
        return
    import stopwordsiso

    likeliest = max(sorted(stopwordsiso.langs()), key=share)
    if share(likeliest) > max(0.15, 2 * own):
        raise InputError(
            f"{name} does not look like {vocabulary.lang}, the default language; it may be {likeliest}. "
            f"Name its language, such as --lang {likeliest}, or --lang {vocabulary.lang} to go on."
        )
