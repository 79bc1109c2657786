"""Search what `lexdb tag` wrote, without tagging again."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import batched, islice, pairwise
from pathlib import Path
from typing import IO, Any

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.batch.job import Result, Results
from lexdb.batch.run import Run
from lexdb.corpus import tabular
from lexdb.corpus.inputs import Input, ReadOptions
from lexdb.corpus.jsonl import OF_SEARCH
from lexdb.corpus.spreadsheet import DELIMITERS, delimited
from lexdb.corpus.values import as_json, as_text
from lexdb.errors import InputError, LexdbError, OptionError
from lexdb.files import open_bytes, read_lines, reading
from lexdb.search.highlighting import Sentence, highlighted
from lexdb.search.job import SearchJob
from lexdb.store.runs import Numbers, firsts

_NEEDED = ("doc", "sentence", "token", "text", "concept", "confidence")
_NOT_OF_RIVALS = {"id", "text", "start", "end", "upos"}
_SENTENCES_AT_ONCE = 2048


def is_saved(source: Input, options: ReadOptions) -> bool:
    """Whether it is a file with the columns or fields that `lexdb tag` writes."""
    format = options.named_format(source)
    if not (source.path and source.size and format in ("parquet", "jsonl", *DELIMITERS)):
        return False
    with suppress(pa.ArrowException, OSError, LexdbError, ValueError):  # reading it as text will say why
        if format == "parquet":
            from pyarrow import parquet

            return {*_NEEDED} <= {*parquet.read_schema(source.path).names}
        with open_bytes(source.path) as stream:
            line = next(read_lines(stream, source.name, options.encoding), "")
        if format in DELIMITERS:
            return {*_NEEDED} <= {*line.replace('"', "").strip().split(DELIMITERS[format])}
        return isinstance(first := orjson.loads(line), dict) and {"doc", "sentence", "tokens"} <= first.keys()
    return False


@dataclass(frozen=True)
class SavedRun(Run):
    """It is so quick that it uses no workers."""

    job: SearchJob

    @classmethod
    def like(cls, run: Run) -> "SavedRun":
        if run.job.layout.format == "conllu":
            raise OptionError("Saved tags cannot be written as conllu. Choose another --format.")
        by_doc = replace(run.reading, columns=replace(run.reading.columns, id="doc"))
        job = replace(run.job, layout=replace(run.job.layout, carried=by_doc.carried(run.inputs)))
        return cls(**vars(replace(run, job=job)))

    def _results(self, done: int, *_: object, **__: object) -> Results:
        batches = (found for source in self.inputs for found in self._found(source))
        for found in islice(batches, done, None):
            matches = sum("match" in token for sentence in found for token in sentence["tokens"])
            data = self.job.compressed(self._written(found) if found else b"")
            yield Result(data, {"batches": 1, "matches": matches}, [], 0)

    def _found(self, source: Input) -> Iterator[list[Sentence]]:
        """The sentences that match, a batch at a time."""
        assert source.path
        format = self.reading.named_format(source)
        try:
            with reading(source.name), open_bytes(source.path) as stream:
                if format == "jsonl":
                    lines = filter(str.strip, read_lines(stream, source.name, self.reading.encoding))
                    for sentences in batched(map(orjson.loads, lines), _SENTENCES_AT_ONCE, strict=False):
                        yield self._in_objects(sentences)
                else:
                    rows = _batches(source.path, stream, format, self.reading.encoding)
                    yield from map(self._in_rows, _whole_sentences(rows))
        except (pa.ArrowException, ValueError, KeyError, TypeError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise InputError(f"{source.name} is not as lexdb tag writes it: {cause}") from error

    def _in_objects(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        tagged = [token for each in sentences for token in each["tokens"] if token.get("concept")]
        senses = [
            (at == 0, sense) for token in tagged for at, sense in enumerate(token.get("senses") or [token])
        ]
        first = np.array([is_first for is_first, _ in senses], bool)
        concepts = np.array([sense["concept"] for _, sense in senses], np.int64)
        # A correction has no confidence, and is sure.
        sure = np.array(
            [1 if sense.get("confidence") is None else sense["confidence"] for _, sense in senses]
        )
        found = self.job.query.matches(self.snapshot, first, concepts, sure).filter(first).to_pydict()
        for token, match, matched in zip(tagged, *found.values(), strict=True):
            if match:
                token.update(match=match, matched=matched)
            elif "match" in token:  # of an earlier search
                del token["match"], token["matched"]
        return [each for each in sentences if any("match" in token for token in each["tokens"])]

    def _in_rows(self, rows: pa.Table) -> list[Sentence]:
        """Only the sentences that match become objects, and for a table only the matches."""
        rows = rows.drop_columns([name for name in OF_SEARCH if name in rows.column_names])
        opens = _opens_sentence(rows)
        first = opens | (np.diff(rows["token"].to_numpy(), prepend=-1) != 0)
        concepts, sure = rows["concept"].fill_null(0).to_numpy(), rows["confidence"].fill_null(1).to_numpy()
        found = self.job.query.matches(self.snapshot, first, concepts, sure)
        sentence = opens.cumsum()
        kept = np.asarray(found["match"].is_valid())
        if self.job.layout.format in ("jsonl", "table"):
            kept = np.isin(sentence, sentence[kept])
        for name in OF_SEARCH:
            rows = rows.append_column(name, found[name])
        flat = rows.filter(kept).to_pylist()
        starts = [*np.flatnonzero(firsts(sentence[kept])).tolist(), len(flat)]
        return [_sentence(flat[start:end], self.job.layout.kept) for start, end in pairwise(starts)]

    def _written(self, sentences: list[Sentence]) -> bytes:
        layout = self.job.layout
        if layout.format == "jsonl":
            return b"".join(as_json(sentence) + b"\n" for sentence in sentences)
        if layout.format == "table":
            return highlighted(self.snapshot, sentences, layout)
        rows = [
            {"token": index, "rank": 1, "sentence_text": sentence["text"], "sentence": sentence["sentence"]}
            | {each.name: _as_type(sentence.get(each.name), each.type) for each in layout.carried}
            | token
            for sentence in sentences
            for index, token in enumerate(sentence["tokens"])
            if "match" in token
        ]
        if layout.format == "key":
            return tabular.key_lines(pa.Table.from_pylist(rows, tabular.row_schema(layout.carried, ["rank"])))
        table = pa.Table.from_pylist(rows, tabular.row_schema(layout.carried, layout.requested, shared=True))
        if layout.format == "parquet":
            return tabular.packed(table)
        return delimited(table, DELIMITERS[layout.format], header=False)


def _batches(
    path: Path, stream: IO[bytes], format: str | None, encoding: str | None
) -> Iterator[pa.RecordBatch]:
    from pyarrow import csv, parquet

    if format == "parquet":
        yield from parquet.ParquetFile(path, pre_buffer=False).iter_batches(use_threads=False)
        return
    types = tabular.WORD.append(pa.field("doc", pa.string()))
    yield from csv.open_csv(
        stream,
        csv.ReadOptions(encoding=encoding or "utf8"),
        csv.ParseOptions(delimiter=DELIMITERS[str(format)], newlines_in_values=True),
        csv.ConvertOptions(column_types=types, null_values=[""], strings_can_be_null=True),
    )


def _whole_sentences(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.Table]:
    """The same rows, cut only between sentences."""
    rest: list[pa.RecordBatch] = []
    for batch in filter(len, batches):
        rows = pa.Table.from_batches([*rest, batch])
        last = int(np.flatnonzero(_opens_sentence(rows))[-1])
        rest = rows.slice(last).to_batches()
        if last:
            yield rows.slice(0, last)
    if rest:
        yield pa.Table.from_batches(rest)


def _opens_sentence(rows: pa.Table) -> Numbers:
    sentence, token, doc = rows["sentence"].to_numpy(), rows["token"].to_numpy(), rows["doc"]
    same_doc = np.asarray(pc.equal(doc[1:], doc[:-1]).fill_null(False))
    return np.append(True, ~same_doc | (np.diff(sentence) != 0) | (np.diff(token) < 0))


def _sentence(rows: Sequence[dict[str, Any]], kept: list[str]) -> Sentence:
    """The object of a table's rows, which have no text but the tagged words."""
    tokens: list[dict[str, Any]] = []
    own = [name for name in rows[0] if name in (*tabular.WORD.names[1:], "definition", "supersense")]
    for row in rows:
        if not tokens or tokens[-1]["token"] != row["token"]:
            tokens.append({name: row[name] for name in (*own, *(OF_SEARCH if row["match"] else ()))})
        if "rank" in row:
            rival = {name: row[name] for name in own[1:] if name not in _NOT_OF_RIVALS}
            tokens[-1].setdefault("senses", []).append(rival)
    head = {name: rows[0][name] for name in ("doc", *kept, "sentence")}
    return head | {"text": rows[0].get("sentence_text"), "tokens": tokens}


def _as_type(value: object, kind: pa.DataType) -> object:
    return as_text(value) if kind == pa.string() else value
