"""What each language's model is made from. Paths are in the shared data folder."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    treebanks: tuple[str, ...]  # in ud/; their dev and train files are read, and never their test files
    texts: tuple[str, ...] = ()  # for the teacher to label: names in TEXTS
    lessons: tuple[str, ...] = ()  # those of the texts that have tags for the teacher to learn from
    # Whether the treebank spells lemmas as the wordnets do, and whether endings should be learnt from them.
    lemmas: bool = True
    endings: bool = True
    unspaced: bool = False
    verb_contexts: bool = False  # whether the word before tells verbs apart that share a form
    # Words that the treebank and the wordnet put in different classes: form, treebank's tag, wordnet's.
    disputed: tuple[tuple[str, str, str], ...] = ()
    lexicon: str | None = None  # in extended_omw.zip, for a language that OMW 1.4 lacks


LANGUAGES = {
    "en": Language(
        ("en_ewt",),
        ("semcor", "masc", "reviews", "wordnet"),
        ("semcor", "wordnet"),
        endings=False,
        disputed=(("please", "INTJ", "ADV"),),
    ),
    "da": Language(("da_ddt",), ("europarl",)),
    "de": Language(("de_gsd",), ("europarl",), lexicon="wn-wikt-deu.tab"),
    "es": Language(("es_gsd",), ("europarl",)),
    "fi": Language(("fi_tdt",), ("europarl",)),
    "fr": Language(("fr_gsd",), ("europarl",)),
    "he": Language(("he_iahltwiki",)),
    "hr": Language(("hr_set",)),
    "id": Language(("id_gsd",), ("wordnet",), lemmas=False, endings=False),
    "it": Language(("it_markit", "it_parlamint", "it_twittiro"), ("europarl",)),
    "ja": Language(("ja_gsd",), ("wordnet",), endings=False, unspaced=True, verb_contexts=True),
    "nb": Language(("no_bokmaal",)),
    "nl": Language(("nl_alpino",), ("europarl",)),
    "pt": Language(("pt_bosque",), ("europarl",)),
    "ro": Language(("ro_rrt",), ("wordnet",)),
    "sk": Language(("sk_snk",)),
    "sl": Language(("sl_ssj",), ("wordnet",)),
    "sv": Language(("sv_talbanken",)),
    "zh": Language(("zh_gsdsimp",), lemmas=False, endings=False, unspaced=True),
}

LICENCE = "CC BY-SA 4.0"
TEXTS = {
    "semcor": "SemCor 3.0 (Princeton University, WordNet licence)",
    "masc": "MASC (Ide and others, free for any use)",
    "reviews": "Pros and Cons (Bing Liu, CC BY 4.0)",
    "europarl": "Europarl (Koehn, from the proceedings of the European Parliament)",
    "wordnet": "the examples and definitions of the language's wordnets",
}
