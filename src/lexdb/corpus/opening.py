"""Open an input, tell its format, and hand it to that format's reader."""

import io
import re
import select
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import IO, cast

import webencodings

from lexdb.corpus import analysed, markup, review, tagged_json
from lexdb.corpus.cells import position, split_line
from lexdb.corpus.inputs import Input, ReadOptions
from lexdb.corpus.json_rows import read_json, read_json_lines, spans_lines
from lexdb.corpus.piece import Block, Document
from lexdb.corpus.rows import Columns, read_cells, read_parquet
from lexdb.errors import InputError, OptionError
from lexdb.files import CHUNK_BYTES, Lines, Reject, open_bytes, read_text, reading, stop, xml_encoding

PATIENCE_SECONDS = 0.3  # of waiting for a pipe, before the rows that have come are tagged

_BY_START = {
    "jsonl": re.compile(r'\s*(\[\s*)?\{\s*"'),
    "html": re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)\b", re.IGNORECASE),
    "xml": re.compile(r"\s*<(\?xml|corpus)\b"),
    "conllu": re.compile(r"(?:#.*\n|\s)*+\d[-.\d]*(?:\t[^\t\n]*){9}\n"),
}
# A whole object, or two lines that are not comments.
_ENOUGH = re.compile(r"\s*\{.*\}\s*\n|(?:(?:#.*\n|\s)*+.+\n){2}")
_HTML_ENCODING = re.compile(rb"""<meta[^<>]*charset\s*=\s*["']?(?!utf)(\w[\w.-]*)""", re.IGNORECASE)
_NOT_TEXT = re.compile(rb"PK\x03\x04|%PDF-|\xd0\xcf\x11\xe0|.{257}ustar[\0 ]", re.DOTALL)


@dataclass
class Opened:
    name: str
    format: str
    encoding: str | None
    columns: Columns
    stream: IO[bytes]
    raw: IO[bytes]  # before decompression
    start: str = ""  # of its text
    waited: float = 0

    @property
    def is_analysed(self) -> bool:
        return self.format in analysed.FORMATS

    @property
    def bytes_read(self) -> int:
        return self.raw.tell() if self.raw.seekable() else 0

    def blocks(self) -> Iterator[Block]:
        return analysed.blocks(self._text(), self.name, self.format, self.columns)

    def documents(self, reject: Reject = stop, skipping: bool = False) -> Iterator[Document | None]:
        """Those of raw text or a table, with a None wherever a pipe keeps us waiting for the next.

        When `skipping`, undecodable bytes spoil only their row.
        """
        if self.format == "text":
            yield Document(self.name, self._text())
        elif self.format in markup.FORMATS:
            yield markup.read(self._text(), self.name, self.format)
        elif self.format == "parquet":
            yield from read_parquet(self.stream, self.name, self.columns)
        elif self.format == "jsonl" and spans_lines(self.start):
            yield from read_json(self._text(), self.name, self.columns, reject)
        else:
            lines = Lines(self._text(strict=not skipping), self.name)
            is_pipe = sys.platform != "win32" and not self.raw.seekable()  # Windows cannot watch a pipe
            for document in (
                read_json_lines(lines, self.columns, reject)
                if self.format == "jsonl"
                else read_cells(lines, self.columns, self.format == "tsv", reject)
            ):
                yield document
                if is_pipe and lines.are_late(self._more_arrives):
                    yield None

    def check_columns(self) -> None:
        if self.format in ("text", "xml", "conllu", *markup.FORMATS) and self.columns != Columns():
            raise OptionError(
                f"{self.name} is read as {self.format}, which has no columns. Name its --input-format."
            )

    def _text(self, strict: bool = True) -> Iterator[str]:
        return read_text(self.stream, self.name, self.encoding, strict)

    def _more_arrives(self) -> bool:
        since = time.monotonic()
        select.select([self.raw], [], [], PATIENCE_SECONDS - self.waited)
        self.waited += time.monotonic() - since
        if self.waited < PATIENCE_SECONDS:
            return True
        self.waited = 0
        return False


@contextmanager
def open_input(source: Input, options: ReadOptions) -> Iterator[Opened]:
    """Unless it is given, the format is what the extension says, or failing that the first lines."""
    if source.text is not None:
        text = io.BytesIO(source.text.encode())
        yield Opened(source.name, options.format or "text", None, options.columns, text, text, source.text)
        return
    with ExitStack() as stack:
        try:
            raw = stack.enter_context(source.path.open("rb")) if source.path else sys.stdin.buffer
        except OSError as error:
            raise InputError(f"{source.name} cannot be opened: {error.strerror}.") from error
        with reading(source.name):
            plain = open_bytes(raw)
            head = _head(plain, options.encoding, slow=not raw.seekable())
        if _NOT_TEXT.match(head):
            raise InputError(
                f"{source.name} is an archive, PDF or Office file. Unpack it, or save it as text or CSV."
            )
        stream, start = cast(IO[bytes], _Rewound(head, plain)), _decoded(head, options.encoding)
        format = options.named_format(source) or _sniffed(start, options.columns)
        if not options.format and replace(options.columns, keep=()) == Columns():
            format = _own_format(start, format)
        encoding = options.encoding or _declared_encoding(head, format)
        if format == "parquet":  # which is read from its end
            if plain is not raw or not raw.seekable():
                raw = stack.enter_context(tempfile.TemporaryFile())
                with reading(source.name):
                    shutil.copyfileobj(stream, raw)
            stream = raw
        yield Opened(source.name, format, encoding, options.columns, stream, raw, start)


def _head(stream: IO[bytes], encoding: str | None, slow: bool) -> bytes:
    """Enough to tell the format by. From a pipe it is no more than that, since more may be long in coming."""
    if not slow:
        return stream.read(CHUNK_BYTES)
    head = b""
    while len(head) < CHUNK_BYTES and not _ENOUGH.match(_decoded(head, encoding)):
        if not (more := cast(io.BufferedIOBase, stream).read1(CHUNK_BYTES)):
            break
        head += more
    return head


def _declared_encoding(head: bytes, format: str) -> str | None:
    if format == "html" and (declared := _HTML_ENCODING.search(head)):
        return declared[1].decode()
    return xml_encoding(head) if format in ("xml", "html") else None


def _decoded(head: bytes, encoding: str | None) -> str:
    return re.sub("\r\n?", "\n", webencodings.decode(head, webencodings.lookup(encoding or "") or "utf-8")[0])


def _own_format(start: str, format: str) -> str:
    """What lexdb wrote is read with its tokens and corrections."""
    if format == "jsonl" and tagged_json.START.match(start):
        return "tagged"
    return "review" if format in ("csv", "tsv", "text") and review.is_sheet(start[:2000]) else format


def _sniffed(start: str, columns: Columns) -> str:
    if start.startswith("PAR1"):
        return "parquet"
    for format, pattern in _BY_START.items():
        if pattern.match(start):
            return format
    header, _, rest = start.lstrip().partition("\n")
    separator, names = split_line(header)
    if position(columns.text, split_line(header, "\t")[1]) is not None and "\t" in header:
        return "tsv" if "\t" in rest or columns != Columns() else "text"
    # Prose can start with the word "Text" and a comma, but then a space follows.
    is_table = len(names) > 1 and f"{separator} " not in header and separator in rest
    return "csv" if columns != Columns() or (is_table and position("text", names) is not None) else "text"


class _Rewound:
    """A stream with what was read from it put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = io.BytesIO(head), cast(io.BufferedIOBase, rest)

    def read(self, size: int = -1) -> bytes:
        """What has arrived, without waiting for all of `size`."""
        return self._head.read(size) or self._rest.read1(size)
