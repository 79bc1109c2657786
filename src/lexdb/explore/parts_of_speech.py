"""The names by which users give a part of speech."""

from lexdb.errors import OptionError

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
POS_ORDER = "".join(POS_NAMES)  # in which a word's senses are listed
# Those of WordNet, Universal Dependencies and the Penn Treebank.
_TAGS = {
    "n": "propn nn nns nnp nnps",
    "v": "vb vbd vbg vbn vbp vbz",
    "a": "s adj jj jjr jjs",
    "r": "adv rb rbr rbs",
}
_POS_CODES = {name: pos for pos, tags in _TAGS.items() for name in (pos, POS_NAMES[pos], *tags.split())}


def pos_code(name: str | None) -> str | None:
    if not name:
        return None
    if not (code := _POS_CODES.get(str(name).lower())):
        raise OptionError(f"{name!r} is not a part of speech. Choose from n, v, a and r.")
    return code
