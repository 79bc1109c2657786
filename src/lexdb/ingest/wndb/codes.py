"""What the codes in WNDB files stand for (wninput(5) and lexnames(5))."""

POS_OF_FILE = {"noun": "n", "verb": "v", "adj": "a", "adv": "r"}
# A synset's type as a sense key spells it.
TYPE_NUMBERS = {"n": 1, "v": 2, "a": 3, "r": 4, "s": 5}

# Pointer symbols, by WN-LMF's names.
RELATIONS = {
    "!": "antonym", "@": "hypernym", "@i": "instance_hypernym", "~": "hyponym", "~i": "instance_hyponym",
    "#m": "holo_member", "#s": "holo_substance", "#p": "holo_part",
    "%m": "mero_member", "%s": "mero_substance", "%p": "mero_part",
    "=": "attribute", "+": "derivation", "*": "entails", ">": "causes", "^": "also", "$": "similar",
    "&": "similar", "<": "participle", "\\": "pertainym",
    ";c": "domain_topic", "-c": "has_domain_topic", ";r": "domain_region", "-r": "has_domain_region",
    ";u": "exemplifies", "-u": "is_exemplified_by",
}  # fmt: skip

_NOUN_FILES = """Tops act animal artifact attribute body cognition communication event feeling food group
location motive object person phenomenon plant possession process quantity relation shape state substance
time"""
_VERB_FILES = """body change cognition communication competition consumption contact creation emotion motion
perception possession social stative weather"""
# Lexicographer files by number, for a release that comes without its `lexnames`.
LEXNAMES = [
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
]

# Verb frames, numbered from 1.
FRAMES = """\
Something ----s
Somebody ----s
It is ----ing
Something is ----ing PP
Something ----s something Adjective/Noun
Something ----s Adjective/Noun
Somebody ----s Adjective
Somebody ----s something
Somebody ----s somebody
Something ----s somebody
Something ----s something
Something ----s to somebody
Somebody ----s on something
Somebody ----s somebody something
Somebody ----s something to somebody
Somebody ----s something from somebody
Somebody ----s somebody with something
Somebody ----s somebody of something
Somebody ----s something on somebody
Somebody ----s somebody PP
Somebody ----s something PP
Somebody ----s PP
Somebody's (body part) ----s
Somebody ----s somebody to INFINITIVE
Somebody ----s somebody INFINITIVE
Somebody ----s that CLAUSE
Somebody ----s to somebody
Somebody ----s to INFINITIVE
Somebody ----s whether INFINITIVE
Somebody ----s somebody into V-ing something
Somebody ----s something with something
Somebody ----s INFINITIVE
Somebody ----s VERB-ing
It ----s that CLAUSE
Something ----s INFINITIVE
""".splitlines()
