"""Read the words of CoNLL-U, and keep its lines for writing back."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.claims import claim
from lexdb.corpus.unparsed import BadSentence, Parsed, Unparsed, split_at, universal_tags
from lexdb.files import with_plain_line_ends

_BLANK_LINE = re.compile(r"(\n[ \t]*\n)")
_NOT_COMMENT = re.compile(r"^[^#\s]", re.MULTILINE)
_NEW_DOC = re.compile(r"^#\s*newdoc\b(?:\s+id\s*=(.*))?", re.MULTILINE)
# The items of MISC that hold a sense, with the field that each is.
SENSE_ITEMS = {"Concept": "concept", "Lexicon": "lexicon", "Synset": "synset", "ILI": "ili", "PWN30": "pwn30"}
SENSE_ITEMS |= {
    "SenseKey": "sense_key",
    "Particle": "particle",
    "Confidence": "confidence",
    "Correction": "correction",
}
NAMES_A_SENSE = r"(?i)(^|[|\t])\s*(Concept|Synset|ILI|PWN30|SenseKey|Correction)\s*=[^\t]*$"
_FIELDS = {key.lower(): field for key, field in SENSE_ITEMS.items()}


def sentences(chunks: Iterable[str], name: str, _: object) -> Iterator[Unparsed]:
    """Each sentence's lines, with the comments before it and the blank line after it."""
    records = split_at(with_plain_line_ends(chunks), _BLANK_LINE, name)
    text, line = "", 1
    for record in records:
        blank = next(records, None)
        # A last sentence without its blank line would run into the next file's first.
        text += record + blank if blank else record.rstrip("\n") + "\n\n"
        if _NOT_COMMENT.search(record) or (not blank and text.strip()):
            new_doc = _NEW_DOC.search(text) if "newdoc" in text else None
            yield Unparsed(new_doc and ((new_doc[1] or "").strip() or f"{name}:{line}"), line, text)
            text, line = "", line + text.count("\n")


def words(sources: list[str]) -> str:
    """Roughly the text of some sentences."""
    return " ".join(re.findall(r"^\d+\t([^\t]*)", "".join(sources), re.MULTILINE))


def parse(sources: list[str]) -> Parsed:
    split = pc.split_pattern(pa.array([source[:-1] for source in sources], pa.string()), "\n")
    lines, sentence = split.flatten(), pc.list_parent_indices(split).cast(pa.int32())
    is_word = pc.match_substring_regex(lines, r"^\d+\t")
    has_fields = pc.equal(pc.count_substring(lines, "\t"), 9)
    others = pc.invert(pc.and_(is_word, has_fields))
    allowed = pc.match_substring_regex(lines.filter(others), r"^(\s*$|#|\d+[-.]\d+(\t[^\t]*){9}$)")
    if allowed.false_count:
        line = pc.indices_nonzero(others).filter(pc.invert(allowed))[0].as_py()
        raise BadSentence(
            "a CoNLL-U line must be a comment, or a number and 9 more fields, split by tabs", line
        )
    fields = pc.split_pattern(lines.filter(is_word), "\t", max_splits=4)
    text, lemma, upos = (pc.list_element(fields, index) for index in (1, 2, 3))
    lemma = pc.if_else(pc.equal(lemma, "_"), None, lemma)
    tokens = {
        "sentence": sentence.filter(is_word),
        "text": text,
        "lemma": lemma,
        "upos": universal_tags(upos),
    }
    if pc.any(pc.match_substring_regex(lines, NAMES_A_SENSE)).as_py():
        tokens |= _claims(lines.filter(is_word))
    is_text = pc.starts_with(lines, "# text = ")
    stated = pc.index_in(pa.array(np.arange(len(sources), dtype=np.int32)), sentence.filter(is_text))
    texts = pc.utf8_slice_codeunits(lines.filter(is_text), len("# text = ")).take(stated)
    return Parsed(pa.table(tokens), texts, pa.table({"line": lines, "is_word": is_word}))


def _claims(word_lines: pa.Array) -> dict[str, pa.Array]:
    """What MISC says of each word's sense, and whether the word is a later part of a multiword."""
    claims = []
    for line in word_lines.to_pylist():
        items = (item.partition("=") for item in line.rpartition("\t")[2].split("|"))
        claims.append(
            claim(
                {_FIELDS.get(key.strip().lower(), ""): value.replace(r"\p", "|") for key, _, value in items}
            )
        )
    return {
        "claim": pa.array(claims, pa.string()),
        "is_part": pc.match_substring_regex(word_lines, r"[|\t]PartOf=\d"),
    }
