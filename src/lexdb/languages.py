"""Language tags."""

from collections.abc import Collection
from functools import cache

from lexdb.errors import OptionError

# Those of the Open Multilingual Wordnet 1.4.
OMW_LANGUAGES = frozenset(
    "ar bg ca da el es eu fi fr gl he hr id is it ja lt ms nb nl nn pl pt ro sk sl sq sv th zh".split()  # noqa: SIM905
)
# In CLDR's distances, Norwegian is 1 from Bokmål, and Bosnian is 8 from Croatian.
SAME_LANGUAGE = 5


@cache
def language_tag(code: str) -> str:
    """The BCP 47 tag under which a language is stored: `ita` gives `it`, and `pt-BR` gives `pt`."""
    import langcodes

    try:
        language = langcodes.Language.get(code.strip()).prefer_macrolanguage().language
    except ValueError as error:
        raise OptionError(f"{code!r} is not a language tag. Use one such as en, ita or pt-BR.") from error
    return language or "und"


def among(lang: str, tags: Collection[str]) -> str:
    """The one of `tags` that is this language, perhaps by another name, as `nb` is `no`. Else its own tag."""
    if lang in tags or (lang := language_tag(lang)) in tags:
        return lang
    import langcodes

    return langcodes.closest_supported_match(lang, sorted({*tags} - {"und"}), SAME_LANGUAGE) or lang


def how_to_load(lang: str) -> str:
    """A sentence that ends with the command which loads a wordnet of the language."""
    if lang == "en":
        return "Run: lexdb ingest wordnet"
    if (lang := among(lang, OMW_LANGUAGES)) in OMW_LANGUAGES:
        return f"Run: lexdb ingest omw-1.4 --lang {lang}"
    return (
        "omw-1.4 has none, but extended_omw may have words from Wiktionary. "
        f"With that name, or the file of a wordnet, run: lexdb ingest SOURCE --lang {lang}"
    )
