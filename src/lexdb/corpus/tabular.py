"""A row per tagged word: for Parquet, TSV, CSV and key files."""

import base64
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.piece import Piece, concatenated, grouped, whole
from lexdb.corpus.values import to_arrow

WORD = pa.schema(
    {"sentence": pa.int64(), "token": pa.int64(), "id": pa.string(), "text": pa.string()}
    | {"start": pa.int64(), "end": pa.int64(), "lemma": pa.string(), "upos": pa.string(), "pos": pa.string()}
    | {"concept": pa.int64()}
    | {name: pa.string() for name in ("lexicon", "synset", "ili", "pwn30", "sense_key")}
    | {"confidence": pa.float64()}
)
_EVIDENCE = pa.struct({"kind": pa.string(), "share": pa.float64(), "words": pa.list_(pa.string())})
_ON_REQUEST = pa.schema(
    {"rank": pa.int64(), "definition": pa.string(), "evidence": pa.list_(_EVIDENCE)}
    | {"supersense": pa.string(), "particle": pa.int64()}
    | {"match": pa.float64(), "matched": pa.int64(), "sentence_text": pa.string()}
)
RESERVED = {"doc", "tokens", *WORD.names, "rank", "definition", "evidence"}
_SHARED_TEXT = pa.dictionary(pa.int32(), pa.string())


def row_schema(carried: pa.Schema, requested: Iterable[str], shared: bool = False) -> pa.Schema:
    """With `shared`, the words of a document point to one copy of each kept text."""
    doc, *kept = carried
    kept = [each.with_type(_SHARED_TEXT) if shared and each.type == pa.string() else each for each in kept]
    return pa.schema([doc, *WORD, *map(_ON_REQUEST.field, requested), *kept])


def rows(piece: Piece, senses: pa.Table, schema: pa.Schema, kept: Sequence[str]) -> pa.Table:
    token = senses["token"].to_numpy()
    shown = [name for name in WORD.names if name in piece.tokens.column_names]
    words = piece.tokens.select(shown).take(token)
    sentence = words["sentence"].to_numpy()
    sentences = piece.sentences.select(["part", "sentence"]).take(sentence)
    columns = {name: table[name] for table in (words, senses, sentences) for name in table.column_names}
    columns["token"] = pa.array(token - piece.bounds[sentence])
    docs = [part.doc for part in piece.parts]
    if schema.field("doc").type != pa.string():  # in a Dask frame, a gap among the ids shows only now
        docs = [None if isinstance(doc, str) else doc for doc in docs]
    carried = [docs, *zip(*(part.kept for part in piece.parts), strict=True)]
    for name, values in zip(("doc", *kept), carried, strict=False):
        kind = schema.field(name).type
        array = (
            to_arrow(values, pa.string()).dictionary_encode()
            if kind == _SHARED_TEXT
            else to_arrow(values, kind)
        )
        columns[name] = array.take(sentences["part"])
    arrays = [
        columns[each.name] if each.name in columns else pa.nulls(len(senses), each.type) for each in schema
    ]
    return pa.table(arrays, names=schema.names).cast(schema)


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
    """Rows on their way to a format that, unlike this, cannot be appended to."""
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(
        sink, table.schema, options=pa.ipc.IpcWriteOptions(compression="lz4", use_threads=False)
    ) as stream:
        stream.write_table(table.combine_chunks())
    return bytes(sink.getvalue())


def unpacked(source: IO[bytes]) -> Iterator[pa.Table]:
    size = source.seek(0, os.SEEK_END)
    source.seek(0)
    while source.tell() < size:
        yield pa.ipc.open_stream(source).read_all()


def write_parquet(
    tables: Iterable[pa.Table], carried: pa.Schema, requested: Sequence[str], sink: IO[bytes]
) -> None:
    """Each table is a row group."""
    import pyarrow.parquet

    with pyarrow.parquet.ParquetWriter(
        sink,
        row_schema(carried, requested, shared=True),
        compression="zstd",
        dictionary_pagesize_limit=1 << 28,
        store_schema=False,
    ) as writer:
        for table in tables:
            writer.write_table(table)
        # Readers are to see shared texts as plain ones, and not as categories.
        plain = row_schema(carried, requested).serialize()
        writer.add_key_value_metadata({"ARROW:schema": base64.b64encode(plain)})
