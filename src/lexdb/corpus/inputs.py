"""Find the inputs, and open each as a stream of a known format."""

import io
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

import pyarrow as pa
import webencodings

from lexdb.corpus.cells import position, split_line
from lexdb.corpus.passages import Document
from lexdb.corpus.rows import Columns, read_cells, read_jsonl, read_parquet
from lexdb.errors import LexdbError
from lexdb.files import (
    CHUNK_BYTES,
    Lines,
    Reject,
    open_bytes,
    plain_suffix,
    read_text,
    reading,
    stop,
    xml_encoding,
)

FORMATS = ("text", "jsonl", "csv", "tsv", "parquet", "conllu", "xml")
_BY_SUFFIX = {f".{name}": name for name in FORMATS}
_BY_SUFFIX |= {".ndjson": "jsonl", ".json": "jsonl", ".tab": "tsv", ".pq": "parquet"}
_IN_FOLDERS = {*_BY_SUFFIX, ".txt", ".md"}
_BY_START = {
    "jsonl": re.compile(r'\s*\{\s*"'),
    "xml": re.compile(r"\s*<(\?xml|corpus)\b"),
    "conllu": re.compile(r"(?:#.*\n|\s)*+\d[-.\d]*(?:\t[^\t\n]*){9}\n"),
}


@dataclass(frozen=True)
class Input:
    name: str
    path: Path | None = None  # with neither path nor text, it is standard input
    text: str | None = None

    @property
    def size(self) -> int | None:
        """Its length in bytes, unless it is a pipe."""
        if self.text is not None:
            return len(self.text.encode())
        return self.path.stat().st_size if self.path and self.path.is_file() else None


def find_inputs(paths: Iterable[str | os.PathLike[str]], warn: Callable[[str], None]) -> list[Input]:
    """The files named, or under the folders named, in order."""
    inputs = []
    for path in map(Path, paths):
        if str(path) == "-":
            inputs.append(Input("stdin"))
        elif path.is_dir():
            files = list(_files_under(path))
            known = [file for file in files if plain_suffix(file.name) in _IN_FOLDERS]
            if not known:
                raise LexdbError(
                    f"{path} has no file named *{', *'.join(sorted(_IN_FOLDERS))}. Name the files to tag."
                )
            inputs += [Input(_name(file), file) for file in known]
            if others := sorted({*files} - {*known}):
                warn(
                    f"warning: left out {len(others):,} of the files in {path}, "
                    f"such as {others[0].name}. To tag one, name it."
                )
        elif path.exists():
            inputs.append(Input(_name(path), path))
        else:
            raise LexdbError(
                f"{_name(path)}: no such file or folder. To tag those words, pass them to --text."
            )
    return inputs


def _files_under(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in above:  # links may form a loop
            yield from _files_under(path, (*above, folder.resolve()))


def _name(path: Path) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")


def column_types(source: Input, format: str | None) -> pa.Schema:
    """The schema of a Parquet file. Other inputs state no types."""
    if source.path and source.size and (format or _BY_SUFFIX.get(source.path.suffix.lower())) == "parquet":
        import pyarrow.parquet

        with suppress(
            pa.ArrowException, OSError, UnicodeDecodeError
        ):  # reading its rows will say what is wrong
            return pyarrow.parquet.read_schema(source.path)
    return pa.schema([])


@dataclass(frozen=True)
class Opened:
    name: str
    format: str
    encoding: str | None
    stream: IO[bytes]
    raw: IO[bytes]  # before decompression

    def text(self, strict: bool = True) -> Iterator[str]:
        return read_text(self.stream, self.name, self.encoding, strict)

    def documents(
        self, columns: Columns, reject: Reject = stop, skipping: bool = False
    ) -> Iterator[Document]:
        """Those of raw text or a table. When `skipping`, undecodable bytes spoil only their row."""
        if self.format == "text":
            return iter([Document(self.name, self.text())])
        if self.format == "parquet":
            return read_parquet(self.stream, self.name, columns)
        lines = Lines(self.text(strict=not skipping), self.name)
        if self.format == "jsonl":
            return read_jsonl(lines, self.name, columns, reject)
        return read_cells(lines, columns, self.format == "tsv", reject)

    @property
    def bytes_read(self) -> int:
        return self.raw.tell() if self.raw.seekable() else 0


@contextmanager
def open_input(source: Input, format: str | None, encoding: str | None, columns: Columns) -> Iterator[Opened]:
    """Unless it is given, the format is what the extension says, or failing that the first lines."""
    if format and format not in FORMATS:
        raise LexdbError(f"Unknown --input-format {format}. Choose from {', '.join(FORMATS)}.")
    if source.text is not None:
        text = io.BytesIO(source.text.encode())
        yield Opened(source.name, format or "text", None, text, text)
        return
    with ExitStack() as stack:
        raw = stack.enter_context(source.path.open("rb")) if source.path else sys.stdin.buffer
        with reading(source.name):
            plain = open_bytes(raw)
            head = plain.read(CHUNK_BYTES)
        stream = cast(IO[bytes], _Rewound(head, plain))
        if head.startswith((b"PK\3\4", b"%PDF-", b"\xd0\xcf\x11\xe0")) or head[257:263] in (
            b"ustar\0",
            b"ustar ",
        ):
            raise LexdbError(
                f"{source.name} is an archive, PDF or Office file. Unpack it, or save it as text or CSV."
            )
        format = format or _BY_SUFFIX.get(plain_suffix(source.name)) or _sniff(head, columns)
        if format == "xml":
            encoding = encoding or xml_encoding(head)
        if format == "parquet":  # which is read from its end
            if plain is not raw or not raw.seekable():
                raw = stack.enter_context(tempfile.TemporaryFile())
                with reading(source.name):
                    shutil.copyfileobj(stream, raw)
            stream = raw
        yield Opened(source.name, format, encoding, stream, raw)


def _sniff(head: bytes, columns: Columns) -> str:
    if head.startswith(b"PAR1"):
        return "parquet"
    start = re.sub("\r\n?", "\n", webencodings.decode(head, "utf-8")[0])
    for format, pattern in _BY_START.items():
        if pattern.match(start):
            return format
    header, _, rest = start.lstrip().partition("\n")
    delimiter, names = split_line(header)
    # Prose can start with the word "Text" and a comma, but then a space follows.
    is_table = len(names) > 1 and f"{delimiter} " not in header and delimiter in rest
    if columns != Columns() or (is_table and position("text", names) is not None):
        return "tsv" if delimiter == "\t" else "csv"
    return "text"


class _Rewound:
    """A stream with what was read from it put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or self._rest.read(size)
