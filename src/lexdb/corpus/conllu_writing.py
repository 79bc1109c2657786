"""Write CoNLL-U with senses in MISC: the input's own lines, or new ones for another format."""

import re
import unicodedata
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus import markup
from lexdb.corpus.conllu import NAMES_A_SENSE, SENSE_ITEMS
from lexdb.corpus.piece import Passage, Piece, bounds, concatenated, grouped, whole
from lexdb.corpus.values import as_text
from lexdb.text.readings import UPOS_OF_POS

# Senses from an earlier run are replaced. Anything else in MISC is the user's.
_EARLIER_SENSE = rf"(?i)(^|\|)\s*({'|'.join(SENSE_ITEMS)})\s*=[^|]*"
_SPACE = r"[\s\pZ\x0b\x1c-\x1f\x85]"


def write(piece: Piece, senses: pa.Table, kept: list[str]) -> bytes:
    best = senses.take(piece.rows_in(senses))
    lines = piece.conllu if piece.conllu is not None else _new_lines(piece, best, kept)
    line, is_word = whole(lines["line"]), whole(lines["is_word"])
    if best["particle"].null_count < len(best):  # which CoNLL-U names by its ID
        ids = pc.list_element(pc.split_pattern(line.filter(is_word), "\t", max_splits=1), 0)
        rows = pc.add(best["particle"], piece.bounds[piece.tokens["sentence"].to_numpy()])
        best = best.set_column(best.column_names.index("particle"), "particle", ids.take(rows))
    halves = pc.split_pattern(line.filter(is_word), "\t", max_splits=1, reverse=True)
    misc = pc.list_element(halves, 1)
    others = pc.utf8_ltrim(pc.replace_substring_regex(misc, _EARLIER_SENSE, ""), "|")
    misc = pc.if_else(pc.match_substring_regex(misc, NAMES_A_SENSE), others, misc)
    if "correction" in piece.tokens.column_names:
        best = best.append_column("correction", piece.tokens["correction"])
    items = [pc.if_else(pc.is_in(misc, pa.array(["_", ""])), None, misc)]
    items += [_item(key, best[column]) for key, column in SENSE_ITEMS.items() if column in best.column_names]
    word_lines = pc.binary_join_element_wise(pc.list_element(halves, 0), _misc(items), "\t")
    line = pc.replace_with_mask(line, is_word, whole(word_lines))
    data = concatenated(pc.binary_join_element_wise(line, "\n", ""))
    return data if piece.conllu is not None else unicodedata.normalize("NFC", data.decode()).encode()


def _item(key: str, values: pa.Array) -> pa.Array:
    values = pc.replace_substring_regex(values.cast(pa.string()), r"\s*[\t\r\n]\s*", " ")
    return pc.binary_join_element_wise(f"{key}=", pc.replace_substring(values, "|", r"\p"), "")


def _misc(items: list[pa.Array]) -> pa.Array:
    # With a first item that is never null, no row is all null.
    misc = pc.utf8_slice_codeunits(pc.binary_join_element_wise("", *items, "|", null_handling="skip"), 1)
    return pc.if_else(pc.equal(misc, ""), "_", misc)


def _new_lines(piece: Piece, best: pa.Table, kept: list[str]) -> pa.Table:
    """A line per word. A multiword's first word has its lemma and sense, and the others say `PartOf`."""
    tokens = piece.tokens
    texts = pc.replace_substring_regex(whole(tokens["text"]), f"^{_SPACE}+|{_SPACE}+$", "")
    split = pc.split_pattern_regex(texts, f"{_SPACE}+")
    forms, token = split.flatten(), pc.list_parent_indices(split).to_numpy()
    firsts = bounds(token, len(tokens))
    starts = firsts[piece.bounds]
    number = np.arange(len(token)) - np.repeat(starts[:-1], np.diff(starts)) + 1
    is_first = np.arange(len(token)) == firsts[token]
    lemma = pc.replace_substring_regex(tokens["lemma"], f"{_SPACE}+", "_")
    of_sense = pa.array(UPOS_OF_POS.values()).take(pc.index_in(best["pos"], pa.array(UPOS_OF_POS)))
    upos = pc.coalesce(tokens["upos"], of_sense, "X")
    fields = [
        forms,
        pc.if_else(is_first, lemma.take(token), "_"),
        pc.if_else(is_first, upos.take(token), "X"),
    ]
    fields = [pc.if_else(pc.equal(field, ""), "_", field).fill_null("_") for field in fields]
    misc = [_item("PartOf", pa.array(number[firsts[token]], mask=is_first))]
    if "id" in tokens.column_names:
        misc.append(_item("Instance", tokens["id"].take(pa.array(token, mask=~is_first))))
    elif "start" in tokens.column_names:
        misc[:0] = _places(piece, forms, firsts)
    words = pc.binary_join_element_wise(
        pa.array(number).cast(pa.string()), *fields, *"_____", _misc(misc), "\t"
    )
    comments = pa.array(list(_comments(piece, kept)), pa.string())
    sources = pc.binary_join_element_wise(
        comments, pc.binary_join(grouped(whole(words), starts), "\n"), "", "\n"
    )
    lines = pc.split_pattern(sources.filter(np.diff(starts) > 0), "\n").flatten()
    is_word = pc.match_substring_regex(lines, r"^\d").to_numpy(zero_copy_only=False).copy()
    is_word[is_word] = is_first
    return pa.table({"line": lines, "is_word": is_word})


def _places(piece: Piece, forms: pa.Array, firsts: np.ndarray) -> list[pa.Array]:
    """`SpaceAfter` and `TokenRange` of each word of raw text."""
    tokens, counts = piece.tokens, np.diff(firsts)
    start, end, sentence = (
        np.repeat(tokens[name].to_numpy(), counts) for name in ("start", "end", "sentence")
    )
    multiwords = np.flatnonzero(counts > 1)
    for first, text in zip(firsts[multiwords], tokens["text"].take(multiwords).to_pylist(), strict=True):
        spans = np.array([word.span() for word in re.finditer(r"\S+", text)]) + start[first]
        start[first : first + len(spans)], end[first : first + len(spans)] = spans.T
    part = piece.sentences["part"].to_numpy()[sentence]
    # After a passage's last word comes the first of its document's next passage.
    ends = [
        each.offset + len(each.text) if isinstance(each, Passage) and not each.is_last else -1
        for each in piece.parts
    ]
    following = np.where(part == np.append(part[1:], -1), np.roll(start, -1), np.array(ends, np.int64)[part])
    in_files = markup.offsets(piece, part, start, end)
    span = pc.binary_join_element_wise(*(pa.array(each).cast(pa.string()) for each in in_files), ":")
    return [pc.if_else(end == following, "SpaceAfter=No", None), _item("TokenRange", span)]


def _comments(piece: Piece, kept: list[str]) -> Iterator[str]:
    for index, number, text in zip(*piece.sentences.to_pydict().values(), strict=True):
        part = piece.parts[index]
        doc = re.sub(r"[\s/]", "_", as_text(part.doc) or "")  # UD keeps the slash for parallel treebanks
        opening = [
            ("newdoc id", re.sub(r"\s", "_", as_text(part.doc) or "")),
            *zip(kept, part.kept, strict=True),
        ]
        comments = [*(opening if number == 0 else ()), ("sent_id", f"{doc}-{number}"), ("text", text)]
        yield "\n".join(" ".join(f"# {name} = {as_text(value) or ''}".split()) for name, value in comments)
