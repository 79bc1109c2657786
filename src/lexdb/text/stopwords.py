"""Function words: those that get no sense in running text, even where a wordnet has a word spelt alike."""

from functools import cache

# English words that are never a noun, verb, adjective or adverb, unless written as a name (US, IT, WHO).
ENGLISH_CLOSED = frozenset(
    """
    a an the this that these those my your his her its our their whose which what who whom whoever whatever
    whichever i me you he him she it we us they them yours hers ours theirs myself yourself himself herself
    itself oneself ourselves yourselves themselves someone somebody something anyone anybody anything everyone
    everybody everything of at for from with into onto upon to among amongst during until till toward towards
    via per versus than and or nor if because although unless whether whereas when where how could would shall
    why should ought 's 're 've 'm 'd 'll ll ve b c d e f g h j k l m n o p q r s t u v w x y z
    """.split()  # noqa: SIM905
)
ENGLISH_AUXILIARIES = frozenset(
    """
    be am is are was were been being have has had having do does did can may might must will ca wo sha
    could would shall should ought 's 're 've 'm 'd 'll
    """.split()  # noqa: SIM905
)
# Words that are mostly grammar but have senses in some contexts, which the tagger tells apart.
_ENGLISH_AMBIGUOUS = frozenset(
    """
    about above across after against along around as before behind below beneath beside between beyond by down
    in near off on out over since through throughout under up within without but so though while yet all
    another any both each either every few more most much neither no none one other others own same several
    some such not n't also only just too very then there here etc e.g. i.e.
    """.split()  # noqa: SIM905
)
ENGLISH = ENGLISH_CLOSED | ENGLISH_AUXILIARIES | _ENGLISH_AMBIGUOUS

_STOPWORDSISO_CODES = {"nb": "no", "nn": "no", "ckb": "ku", "fil": "tl"}


@cache
def stop_list(lang: str) -> frozenset[str]:
    """A language's commonest words, mostly function words. Empty for a language that has no list."""
    if lang == "en":
        return ENGLISH
    import stopwordsiso

    words = frozenset(stopwordsiso.stopwords(_STOPWORDSISO_CODES.get(lang, lang)))
    # The Romanian list has cedillas where today's spelling has commas.
    return words | {word.replace("ş", "ș").replace("ţ", "ț") for word in words} if lang == "ro" else words
