"""A row per tagged word: for Parquet, TSV, CSV and key files."""

import os
from collections.abc import Iterable, Sequence
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.piece import Piece, grouped, whole
from lexdb.corpus.spreadsheet import as_text, concatenated
from lexdb.errors import LexdbError

WORD = pa.schema(
    {"sentence": pa.int64(), "token": pa.int64(), "id": pa.string(), "text": pa.string()}
    | {"start": pa.int64(), "end": pa.int64(), "lemma": pa.string(), "upos": pa.string(), "pos": pa.string()}
    | {"concept": pa.int64()}
    | {name: pa.string() for name in ("lexicon", "synset", "ili", "pwn30", "sense_key")}
    | {"confidence": pa.float64()}
)
_EVIDENCE = pa.struct({"kind": pa.string(), "share": pa.float64(), "words": pa.list_(pa.string())})
_ON_REQUEST = pa.schema({"rank": pa.int64(), "definition": pa.string(), "evidence": pa.list_(_EVIDENCE)})
RESERVED = {"doc", "tokens", *WORD.names, *_ON_REQUEST.names}


def row_schema(carried: pa.Schema, requested: Iterable[str]) -> pa.Schema:
    doc, *kept = carried
    return pa.schema([doc, *WORD, *map(_ON_REQUEST.field, requested), *kept])


def rows(piece: Piece, senses: pa.Table, schema: pa.Schema, kept: Sequence[str]) -> pa.Table:
    token = senses["token"].to_numpy()
    words = piece.tokens.select([name for name in WORD.names if name in piece.tokens.column_names]).take(
        token
    )
    sentence = words["sentence"].to_numpy()
    sentences = piece.sentences.select(["part", "sentence"]).take(sentence)
    columns = {name: table[name] for table in (words, senses, sentences) for name in table.column_names}
    columns["token"] = pa.array(token - piece.bounds[sentence])
    values = zip(*((part.doc, *part.kept) for part in piece.parts), strict=True)
    for name, column in zip(("doc", *kept), values, strict=False):
        columns[name] = carried(column, schema.field(name)).take(sentences["part"])
    absent = pa.nulls(len(senses))
    return pa.table([columns.get(name, absent) for name in schema.names], names=schema.names).cast(schema)


def carried(values: Sequence[Any], field: pa.Field) -> pa.Array:
    """The user's ids, or the values of a kept column."""
    try:
        return pa.array(map(as_text, values) if field.type == pa.string() else values, field.type)
    except pa.ArrowException as error:
        raise LexdbError(
            f"A row has no id of type {field.type}. Name a full column with --id-column."
        ) from error


def key_lines(table: pa.Table) -> bytes:
    """Each word's id and senses. A word without an id gets one such as `doc.s003.t012`."""
    starts = np.flatnonzero(table["rank"].to_numpy() == 1)
    senses = whole(pc.coalesce(table["sense_key"], table["pwn30"], table["synset"]))
    words = table.select(["id", "doc", "sentence", "token"]).take(starts)
    ids = words["id"]
    if ids.null_count:
        doc = pc.replace_substring_regex(words["doc"], r"[\s\pZ]", "_")
        sentence, token = (
            pc.ascii_lpad(words[name].cast(pa.string()), 3, "0") for name in ("sentence", "token")
        )
        ids = pc.coalesce(ids, pc.binary_join_element_wise(doc, ".s", sentence, ".t", token, ""))
    answers = pc.binary_join(grouped(senses, np.append(starts, len(table))), " ")
    return concatenated(pc.binary_join_element_wise(ids, " ", answers, "\n", ""))


def packed(table: pa.Table) -> bytes:
    """Rows on their way to Parquet, which unlike this cannot be appended to."""
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(
        sink, table.schema, options=pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    ) as stream:
        stream.write_table(table.combine_chunks())
    return bytes(sink.getvalue())


def write_parquet(source: IO[bytes], schema: pa.Schema, sink: IO[bytes]) -> None:
    """Write a file of packed tables, each as a row group."""
    import pyarrow.parquet

    size = source.seek(0, os.SEEK_END)
    source.seek(0)
    with pyarrow.parquet.ParquetWriter(sink, schema, compression="zstd") as writer:
        while source.tell() < size:
            writer.write_table(pa.ipc.open_stream(source).read_all())
