"""Read the JSON Lines that lexdb writes, which a person may have corrected."""

import html
import re
from collections.abc import Iterator
from typing import Any

import orjson
import pyarrow as pa

from lexdb.corpus.claims import claim
from lexdb.corpus.json_rows import carried, json_values
from lexdb.corpus.rows import Columns
from lexdb.corpus.unparsed import BadSentence, Parsed, Unparsed, universal_tags
from lexdb.corpus.values import as_json
from lexdb.errors import InputError

START = re.compile(
    r'[\s\[]*\{\s*"doc"\s*:.*?"sentence"\s*:\s*\d+\s*,.*?"tokens"\s*:\s*\[\s*\{.*?"upos"', re.DOTALL
)
_TOKEN = pa.schema(
    {name: pa.string() for name in ("text", "lemma", "upos", "id")} | {"start": pa.int64(), "end": pa.int64()}
)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>|\]\([^()]*\)|[*_\[]")


def sentences(chunks: Iterator[str], name: str, columns: Columns) -> Iterator[Unparsed]:
    last = None
    for line, found in json_values(chunks, name):
        if not isinstance(found, dict) or not {"doc", "sentence", "tokens", *columns.keep} <= found.keys():
            fields = ", ".join(["doc", "sentence", "tokens", *columns.keep])
            raise InputError(f"{name}, line {line}: a tagged sentence is an object with {fields}.")
        doc = carried(found["doc"])
        new_doc = doc if doc != last or found["sentence"] == 0 else None
        source = as_json({"text": found.get("text"), "tokens": found["tokens"]}).decode()
        yield Unparsed(new_doc, line, source, kept=tuple(carried(found[each]) for each in columns.keep))
        last = doc


def words(sources: list[str]) -> str:
    return " ".join(str(orjson.loads(source)["text"]) for source in sources)


def parse(sources: list[str]) -> Parsed:
    found = list(map(orjson.loads, sources))
    try:
        rows = [
            token | {"sentence": number, "claim": claim(token), "text": _as_read(token["text"], each["text"])}
            for number, each in enumerate(found)
            for token in each["tokens"]
        ]
        tokens = pa.Table.from_pylist(
            rows, _TOKEN.append(pa.field("sentence", pa.int32())).append(pa.field("claim", pa.string()))
        )
        texts = pa.array([each["text"] for each in found], pa.string())
    except (TypeError, KeyError, AttributeError, pa.ArrowException) as error:
        raise BadSentence("each of its tokens must be an object with a text", 0) from error
    lacking = ["start", "end"] if tokens["start"].null_count or tokens["end"].null_count else ["id"]
    tokens = tokens.set_column(2, "upos", universal_tags(tokens["upos"].combine_chunks()))
    return Parsed(tokens.drop_columns(lacking), texts)


def _as_read(text: str, sentence: Any) -> str:
    """A token of HTML or Markdown is spelt as in its file, and its sentence as it is read."""
    return text if text in (sentence or text) else html.unescape(_TAG.sub("", text))
