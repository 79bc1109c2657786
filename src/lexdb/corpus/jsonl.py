"""Write a JSON object per sentence, a column at a time."""

from functools import cache

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.piece import Integers, Piece, bounds, concatenated, grouped, whole
from lexdb.corpus.values import as_json

_PLAIN = bytes(byte for byte in range(0x20, 0x100) if byte not in b'"\\')
OF_SEARCH = ("match", "matched")
_ONLY_WHERE_SET = ("id", "correction", "particle", *OF_SEARCH)
_NOTHING, _COMMA, _NULL = pa.scalar(""), pa.scalar(","), pa.scalar("null")


def lines(piece: Piece, senses: pa.Table, kept: list[str], ranked: bool) -> pa.Array:
    """A line for each sentence. With `ranked`, each tagged token also lists all its `senses`."""
    heads = [
        as_json(dict(zip(("doc", *kept), (part.doc, *part.kept), strict=True)))[:-1] for part in piece.parts
    ]
    sentences = piece.sentences
    return _join(
        pa.array(heads, pa.string()).take(whole(sentences["part"])),
        *_members(sentences.select(["sentence", "text"])),
        ',"tokens":[',
        pc.binary_join(grouped(_tokens(piece, senses, ranked), piece.bounds), _COMMA),
        "]}\n",
    )


def _tokens(piece: Piece, senses: pa.Table, ranked: bool) -> pa.Array:
    tokens, best, rivals = piece.tokens, senses, []
    if ranked:
        starts = np.flatnonzero(senses["rank"].to_numpy() == 1)
        best = senses.take(starts)
        own = [name for name in senses.column_names if name not in ("token", "rank", *OF_SEARCH)]
        rivals = [',"senses":', _array(_objects(senses.select(own)), np.append(starts, len(senses)))]
    shown = [name for name in best.column_names if name not in ("token", "rank", "lemma", "evidence")]
    members = [*_members(best.select(shown)), *rivals]
    row_of_token = piece.rows_in(best)
    lemma = pc.coalesce(best["lemma"].take(row_of_token), tokens["lemma"])
    offsets = ["start", "end"] if "start" in tokens.column_names else []
    words = (
        tokens.select(["text", *offsets]).append_column("lemma", lemma).append_column("upos", tokens["upos"])
    )
    for name in ("id", "correction"):
        words = words.append_column(name, tokens[name]) if name in tokens.column_names else words
    sense = pc.coalesce(_join(*members).take(row_of_token), _NOTHING)
    return _join("{", *_members(words, first=True), sense, "}")


def _members(table: pa.Table, first: bool = False) -> list[str | pa.Array]:
    """What to join for `,"name":value` of every column."""
    parts: list[str | pa.Array] = []
    for name, column in zip(table.column_names, table.columns, strict=True):
        key = f'{"" if first and not parts else ","}"{name}":'
        if name in _ONLY_WHERE_SET:
            if column.null_count < len(column):
                values = _values(whole(column))
                parts.append(pc.if_else(whole(column).is_valid(), _join(key, values), _NOTHING))
        elif column.type == pa.string() and not column.null_count:
            parts += [key + '"', _escaped(whole(column)), '"']
        else:
            parts += [key, _values(whole(column))]
    return parts


def _values(column: pa.Array) -> pa.Array:
    if pa.types.is_struct(column.type):
        values = _objects(pa.Table.from_struct_array(column))
    elif pa.types.is_list(column.type):
        starts = bounds(column.value_parent_indices().to_numpy(), len(column))
        values = _array(_values(column.flatten()), starts)
    elif column.type == pa.string():
        values = _join('"', _escaped(column), '"')
    elif pa.types.is_floating(column.type):  # Arrow writes 1.0 as 1, which readers take for an integer
        values = pc.replace_substring_regex(column.cast(pa.string()), r"^-?\d+$", r"\0.0")
    else:
        values = column.cast(pa.string())
    return pc.coalesce(values, _NULL) if values.null_count else values


def _objects(table: pa.Table) -> pa.Array:
    return _join("{", *_members(table, first=True), "}")


def _array(values: pa.Array, starts: Integers) -> pa.Array:
    return _join("[", pc.binary_join(grouped(values, starts), _COMMA), "]")


def _escaped(texts: pa.Array) -> pa.Array:
    present = set(concatenated(texts).translate(None, _PLAIN).decode())
    # The backslash sorts last, and must be escaped first.
    for character in sorted(present, reverse=True):
        texts = pc.replace_substring(texts, character, orjson.dumps(character)[1:-1].decode())
    return texts


def _join(*parts: str | pa.Array) -> pa.Array:
    """Join row by row. Each argument costs a copy per row, so neighbouring constants become one."""
    merged: list[str | pa.Array] = []
    for part in parts:
        if merged and isinstance(part, str) and isinstance(merged[-1], str):
            merged[-1] += part
        else:
            merged.append(part)
    arguments = [_scalar(part) if isinstance(part, str) else part for part in merged]
    return pc.binary_join_element_wise(*arguments, _NOTHING)


_scalar = cache(pa.scalar)
