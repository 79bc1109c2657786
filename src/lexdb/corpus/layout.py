"""The output formats. Each piece is written on its own, and the output is those bytes end to end."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO

import pyarrow as pa

from lexdb.corpus import conllu_writing, jsonl, markup, objects, readable, review, tabular
from lexdb.corpus.piece import Piece, concatenated
from lexdb.corpus.spreadsheet import DELIMITERS, delimited
from lexdb.corpus.values import as_text
from lexdb.errors import OptionError

FORMATS = ("table", "jsonl", "conllu", "tsv", "csv", "parquet", "key", "review")
_DOC_ALONE = pa.schema({"doc": pa.string()})


@dataclass(frozen=True)
class Layout:
    format: str = "jsonl"
    carried: pa.Schema = _DOC_ALONE  # the types of `doc` and of the kept columns
    requested: tuple[str, ...] = ()  # of rank, definition and evidence
    width: int = 100
    colour: bool = False

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise OptionError(f"Unknown --format {self.format}. Choose from {', '.join(FORMATS)}.")
        sheet = review.SHEET.names if self.format == "review" else ()
        for name in self.kept:
            if name in (*tabular.RESERVED, *self.requested, *sheet) or self.kept.count(name) > 1:
                raise OptionError(
                    f"--keep {name}: the output has a field of that name already. Rename the column."
                )
        if self.kept and self.format in ("key", "table"):
            raise OptionError(
                f"--format {self.format} has no place for --keep. Use jsonl, conllu, tsv, csv or parquet."
            )
        if self.is_ranked and self.format == "conllu":
            raise OptionError("--format conllu holds one sense per word. For --top or --explain, use jsonl.")

    @property
    def kept(self) -> list[str]:
        return list(self.carried.names[1:])

    @property
    def is_packed(self) -> bool:
        """Whether pieces cannot just be put end to end."""
        return self.format in ("parquet", "review")

    @property
    def is_ranked(self) -> bool:
        return "rank" in self.requested

    @property
    def schema(self) -> pa.Schema:
        return tabular.row_schema(self.carried, self.requested)

    def header(self) -> bytes:
        delimiter = DELIMITERS.get(self.format)
        return delimited(self.schema.empty_table(), delimiter) if delimiter else b""

    def json_lines(self, piece: Piece, senses: pa.Table) -> pa.Array:
        return jsonl.lines(piece, senses, self.kept, self.is_ranked)

    def rows(self, piece: Piece, senses: pa.Table, shared: bool = False) -> pa.Table:
        return tabular.rows(
            piece, senses, tabular.row_schema(self.carried, self.requested, shared), self.kept
        )

    def write(self, piece: Piece, senses: pa.Table) -> bytes:
        if self.format not in ("conllu", "review"):
            piece = markup.as_in_files(piece)
        match self.format:
            case "jsonl":
                return concatenated(self.json_lines(piece, senses))
            case "table":
                return "".join(self._tables(piece, senses)).encode()
            case "conllu":
                return conllu_writing.write(piece, senses, self.kept)
            case "parquet":
                return tabular.packed(self.rows(piece, senses, shared=True))
            case "review":
                return tabular.packed(review.rows(piece, senses, self.kept))
            case "key":
                schema = tabular.row_schema(_DOC_ALONE, ["rank"])
                return tabular.key_lines(tabular.rows(piece, senses, schema, []))
            case _:
                return delimited(self.rows(piece, senses, shared=True), DELIMITERS[self.format], header=False)

    def finish(self, written: IO[bytes], sink: IO[bytes]) -> None:
        """Turn all that was written into one file, if the format `is_packed`."""
        if self.format == "review":
            review.write(tabular.unpacked(written), self.kept, sink)
        else:
            tabular.write_parquet(tabular.unpacked(written), self.carried, self.requested, sink)

    def _tables(self, piece: Piece, senses: pa.Table) -> Iterator[str]:
        places = piece.sentences.select(["part", "sentence"]).to_pydict().values()
        for sentence, part, number in zip(
            objects.sentences(piece, senses, self.is_ranked), *places, strict=True
        ):
            doc = as_text(piece.parts[part].doc)
            heading = None if number or doc in ("text", "stdin") else doc
            yield readable.as_table(sentence, heading, self.width, self.colour)
