"""The output formats. Each piece is written on its own, and the output is those bytes end to end."""

from dataclasses import dataclass, field

import orjson
import pyarrow as pa

from lexdb.corpus import conllu, jsonl, readable, tabular
from lexdb.corpus.piece import Piece
from lexdb.corpus.spreadsheet import concatenated, delimited
from lexdb.errors import LexdbError

FORMATS = ("table", "jsonl", "conllu", "tsv", "csv", "parquet", "key")
_DELIMITERS = {"tsv": "\t", "csv": ","}


@dataclass(frozen=True)
class Layout:
    format: str = "jsonl"
    carried: pa.Schema = field(
        default_factory=lambda: pa.schema({"doc": pa.string()})
    )  # and the kept columns
    requested: tuple[str, ...] = ()  # of rank, definition and evidence
    width: int = 100
    colour: bool = False

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise LexdbError(f"Unknown --format {self.format}. Choose from {', '.join(FORMATS)}.")
        for name in self.kept:
            if name in tabular.RESERVED or self.kept.count(name) > 1:
                raise LexdbError(
                    f"--keep {name}: the output has a field of that name already. Rename the column."
                )
        if self.kept and self.format in ("key", "table"):
            raise LexdbError(
                f"--format {self.format} has no place for --keep. Use jsonl, conllu, tsv, csv or parquet."
            )
        if "rank" in self.requested and self.format == "conllu":
            raise LexdbError("--format conllu holds one sense per word. For --top or --explain, use jsonl.")

    @property
    def kept(self) -> list[str]:
        return list(self.carried.names[1:])

    @property
    def schema(self) -> pa.Schema:
        return tabular.row_schema(self.carried, self.requested)

    def header(self) -> bytes:
        delimiter = _DELIMITERS.get(self.format)
        return delimited(self.schema.empty_table(), delimiter) if delimiter else b""

    def json_lines(self, piece: Piece, senses: pa.Table) -> pa.Array:
        return jsonl.lines(piece, senses, self.kept, ranked="rank" in self.requested)

    def rows(self, piece: Piece, senses: pa.Table) -> pa.Table:
        return tabular.rows(piece, senses, self.schema, self.kept)

    def write(self, piece: Piece, senses: pa.Table) -> bytes:
        match self.format:
            case "jsonl":
                return concatenated(self.json_lines(piece, senses))
            case "table":
                sentences = map(orjson.loads, self.json_lines(piece, senses).to_pylist())
                return "".join(
                    readable.as_table(each, self.width, self.colour) for each in sentences
                ).encode()
            case "conllu":
                return conllu.write(piece, senses, self.kept)
            case "parquet":
                return tabular.packed(self.rows(piece, senses))
            case "key":
                schema = tabular.row_schema(pa.schema({"doc": pa.string()}), ["rank"])
                return tabular.key_lines(tabular.rows(piece, senses, schema, []))
            case _:
                return delimited(self.rows(piece, senses), _DELIMITERS[self.format], header=False)
