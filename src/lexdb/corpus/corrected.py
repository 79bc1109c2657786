"""A file that lexdb wrote and a person corrected, as sense-tagged text."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import pyarrow as pa

from lexdb.corpus import analysed
from lexdb.corpus.claims import NO_SENSE, Settled, settle
from lexdb.corpus.gold import Gold, read_gold
from lexdb.corpus.inputs import Input, ReadOptions
from lexdb.corpus.opening import open_input
from lexdb.corpus.piece import Block, Piece
from lexdb.corpus.semcor import GOLD_TOKENS
from lexdb.corpus.values import as_text
from lexdb.errors import InputError, OptionError
from lexdb.store.sql import Connection
from lexdb.text.readings import POS_OF_UPOS, UPOS_OF_POS

FORMATS = ("conllu", "tagged", "review")


def is_corrected(source: Input, encoding: str | None) -> bool:
    """Whether it is in one of the formats that can hold corrections."""
    if not (source.path and source.path.is_file()) or source.name.lower().endswith(".zip"):
        return False
    try:
        with open_input(source, ReadOptions(None, encoding)) as opened:
            return opened.format in FORMATS
    except InputError:
        return False


def read_any_gold(
    cursor: Connection, data: Path, keys: Path | None, encoding: str | None, reviewed: bool
) -> Gold:
    source = Input(str(data), data)
    if keys is None and is_corrected(source, encoding):
        return read_corrected(cursor, source, encoding, reviewed)
    if reviewed:
        raise OptionError(
            "--reviewed is for lexdb's own CoNLL-U, JSON Lines and review sheets. Leave it out."
        )
    return read_gold(data, keys, encoding)


def read_corrected(cursor: Connection, source: Input, encoding: str | None, reviewed: bool) -> Gold:
    """A word that no sense fits has an empty answer. If `reviewed`, lexdb's guesses are answers too."""
    with open_input(source, ReadOptions(None, encoding)) as opened:
        piece = analysed.parse(list(opened.blocks()))
    said = settled(cursor, piece)
    rows: list[dict[str, Any]] = []
    answers: dict[str, list[str]] = {}
    firsts, sentences = piece.bounds.tolist(), piece.sentences.to_pylist()
    for index, (token, sense) in enumerate(zip(piece.tokens.to_pylist(), said, strict=True)):
        first = firsts[token["sentence"]]
        if token.get("is_part") and not sense and index > first:
            rows[-1]["text"] += " " + token["text"]
            continue
        part, number, _ = sentences[token["sentence"]].values()
        doc = as_text(piece.parts[part].doc) or ""
        rows.append(token | {"doc": doc, "id": None, "target": False})
        if not (reviewed or (sense and sense.is_correction)):
            continue
        id = token.get("id") or f"{'_'.join(doc.split())}.s{number:03}.t{index - first:03}"
        id = f"{id}.{index}" if id in answers else id  # two documents may have one name
        answers[id] = [sense.name] if sense and sense.name else []
        rows[-1] |= {"id": id, "target": bool(answers[id])}
        if sense and sense.pos in UPOS_OF_POS and sense.pos != POS_OF_UPOS.get(token["upos"]):
            rows[-1] |= {"upos": UPOS_OF_POS[sense.pos], "lemma": None}
    if not answers or not any(said):
        raise InputError(
            f"{source.name} has no corrections: no word has a sense without a confidence, or a changed one. "
            "If all of it was checked, add --reviewed. To learn from its text alone, add --as text."
        )
    return Gold(None, pa.Table.from_pylist(rows, GOLD_TOKENS), answers, is_of_one_wordnet=False)


def settled(cursor: Connection, piece: Piece) -> list[Settled | None]:
    if "claim" not in piece.tokens.column_names:
        return [None] * len(piece.tokens)
    return settle(cursor, piece.tokens["claim"], _place(piece))


def with_corrections(cursor: Connection, piece: Piece) -> pa.Table:
    """The tokens, with the concept that each was `corrected` to, and a `correction` of none if none fits."""
    concepts = [each.concept if each and each.is_correction else None for each in settled(cursor, piece)]
    nones = pa.array(["none" if concept == NO_SENSE else None for concept in concepts], pa.string())
    return piece.tokens.append_column("corrected", pa.array(concepts, pa.int64())).append_column(
        "correction", nones
    )


def _place(piece: Piece) -> Callable[[int], str]:
    def place(row: int) -> str:
        [token] = piece.tokens.slice(row, 1).to_pylist()
        [sentence] = piece.sentences.slice(token["sentence"], 1).to_pylist()
        block = cast(Block, piece.parts[sentence["part"]])
        line = block.lines[sentence["sentence"] - block.first_sentence]
        return f"{block.file}, {token['text']!r} in the sentence on line {line}"

    return place
