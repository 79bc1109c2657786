"""CoNLL-U: read its words, and write it back line for line with senses in MISC."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.blocks import BadSentence, Parsed, Source, split_at, universal_tags
from lexdb.corpus.piece import Piece, grouped, whole
from lexdb.corpus.spreadsheet import as_text, concatenated
from lexdb.files import with_plain_line_ends

_BLANK_LINE = re.compile(r"(\n[ \t]*\n)")
_NOT_COMMENT = re.compile(r"^[^#\s]", re.MULTILINE)
_NEW_DOC = re.compile(r"^#\s*newdoc\b(?:\s+id\s*=(.*))?", re.MULTILINE)
_MISC = {
    "Concept": "concept",
    "Lexicon": "lexicon",
    "Synset": "synset",
    "ILI": "ili",
    "PWN30": "pwn30",
    "SenseKey": "sense_key",
    "Confidence": "confidence",
}
# Senses from an earlier run are replaced. Anything else in MISC is the user's.
_EARLIER_SENSE = r"\|?Concept=\d+\|Lexicon=[^|]*\|Synset=[^\t]*?\|Confidence=[^|]*"


def sentences(chunks: Iterable[str], name: str) -> Iterator[Source]:
    """Each sentence's lines, with the comments before it and the blank line after it."""
    records = split_at(with_plain_line_ends(chunks), _BLANK_LINE, name)
    text, line = "", 1
    for record in records:
        blank = next(records, None)
        # A last sentence without its blank line would run into the next file's first.
        text += record + blank if blank else record.rstrip("\n") + "\n\n"
        if _NOT_COMMENT.search(record) or (not blank and text.strip()):
            new_doc = _NEW_DOC.search(text) if "newdoc" in text else None
            yield Source(new_doc and ((new_doc[1] or "").strip() or f"{name}:{line}"), line, text)
            text, line = "", line + text.count("\n")


def words(source: str) -> str:
    """Roughly the text of some sentences."""
    return " ".join(re.findall(r"^\d+\t([^\t]*)", source, re.MULTILINE))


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
    is_text = pc.starts_with(lines, "# text = ")
    stated = pc.index_in(pa.array(np.arange(len(sources), dtype=np.int32)), sentence.filter(is_text))
    texts = pc.utf8_slice_codeunits(lines.filter(is_text), len("# text = ")).take(stated)
    return Parsed(pa.table(tokens), texts, pa.table({"line": lines, "is_word": is_word}))


def write(piece: Piece, senses: pa.Table, kept: list[str]) -> bytes:
    best = senses.take(piece.rows_in(senses))
    lines = piece.conllu if piece.conllu is not None else _lines(piece, kept)
    line, is_word = whole(lines["line"]), whole(lines["is_word"])
    halves = pc.split_pattern(line.filter(is_word), "\t", max_splits=1, reverse=True)
    misc = pc.replace_substring_regex(pc.list_element(halves, 1), _EARLIER_SENSE, "")
    misc = pc.utf8_ltrim(misc, "|")
    items = [pc.if_else(pc.is_in(misc, pa.array(["_", ""])), None, misc)]
    for key, column in _MISC.items():
        value = pc.replace_substring(_one_line(best[column].cast(pa.string())), "|", r"\p")
        items.append(pc.binary_join_element_wise(f"{key}=", value, ""))
    # With a first item that is never null, no row is all null.
    misc = pc.utf8_slice_codeunits(pc.binary_join_element_wise("", *items, "|", null_handling="skip"), 1)
    misc = pc.if_else(pc.equal(misc, ""), "_", misc)
    word_lines = pc.binary_join_element_wise(pc.list_element(halves, 0), misc, "\t")
    return concatenated(
        pc.binary_join_element_wise(pc.replace_with_mask(line, is_word, whole(word_lines)), "\n", "")
    )


def _lines(piece: Piece, kept: list[str]) -> pa.Table:
    """CoNLL-U for input of another format."""
    tokens, starts = piece.tokens, piece.bounds
    number = np.arange(len(tokens)) - starts[tokens["sentence"].to_numpy()] + 1
    fields = [pa.array(number).cast(pa.string())]
    fields += [pc.fill_null(_one_line(tokens[name]), "_") for name in ("text", "lemma", "upos")]
    word_lines = pc.binary_join_element_wise(*fields, *"_____", _position(piece), "\t")
    comments = pa.array(list(_comments(piece, kept)), pa.string())
    sources = pc.binary_join_element_wise(
        comments, pc.binary_join(grouped(whole(word_lines), starts), "\n"), "", "\n"
    )
    lines = pc.split_pattern(sources.filter(np.diff(starts) > 0), "\n").flatten()
    return pa.table({"line": lines, "is_word": pc.match_substring_regex(lines, r"^\d")})


def _comments(piece: Piece, kept: list[str]) -> Iterator[str]:
    for index, number, text in zip(*piece.sentences.to_pydict().values(), strict=True):
        part = piece.parts[index]
        comments = [("newdoc id", part.doc), *zip(kept, part.kept, strict=True)] if number == 0 else []
        comments += [("sent_id", f"{as_text(part.doc)}-{number}"), ("text", text)]
        yield "\n".join(
            " ".join(f"# {name} = {as_text(value) or ''}".splitlines()) for name, value in comments
        )


def _position(piece: Piece) -> pa.Array:
    """MISC that says where each token was: its id in XML, or its offsets in raw text."""
    tokens = piece.tokens
    if "id" in tokens.column_names:
        return pc.fill_null(pc.binary_join_element_wise("Instance=", _one_line(tokens["id"]), ""), "_")
    start, end, sentence = (tokens[name].to_numpy() for name in ("start", "end", "sentence"))
    touches_next = np.zeros(len(tokens), dtype=bool)
    touches_next[:-1] = (end[:-1] == start[1:]) & (sentence[:-1] == sentence[1:])
    opening = pc.if_else(touches_next, "SpaceAfter=No|TokenRange=", "TokenRange=")
    start, end = (tokens[name].cast(pa.string()) for name in ("start", "end"))
    return pc.binary_join_element_wise(opening, start, ":", end, "")


def _one_line(texts: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(texts, r"\s*[\t\r\n]\s*", " ")
