"""Language tags."""

from functools import cache

from lexdb.errors import LexdbError


@cache
def language_tag(code: str) -> str:
    """The BCP 47 tag under which a language is stored: `ita` gives `it`, and `pt-BR` gives `pt`."""
    import langcodes

    try:
        language = langcodes.Language.get(code.strip()).prefer_macrolanguage().language
    except ValueError as error:
        raise LexdbError(f"{code!r} is not a language tag. Use one such as en, ita or pt-BR.") from error
    return language or "und"
