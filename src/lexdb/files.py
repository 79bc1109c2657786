"""Bytes to text, for every reader."""

import io
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO, cast

import webencodings
from xopen import xopen

from lexdb.errors import LexdbError

CHUNK_BYTES = 1 << 16


def open_bytes(file: Path | IO[bytes]) -> BinaryIO:
    """Open a file or wrap a stream, decompressing gzip, bzip2, xz and zstd."""
    return cast(BinaryIO, xopen(file, "rb", threads=0))


def read_text(stream: IO[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """Decode a stream chunk by chunk: as its byte-order mark says, else as `encoding` or UTF-8."""
    line = 1
    try:
        chunks = iter(partial(stream.read, CHUNK_BYTES), b"")
        for text in webencodings.iter_decode(chunks, encoding or "utf-8", errors="strict")[0]:
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise LexdbError(
            f"{name}, line {line}: not valid {error.encoding}. "
            "Name the file's encoding, such as --encoding windows-1252."
        ) from error
    except LookupError as error:
        raise LexdbError(f"Unknown --encoding {encoding}. Try a name such as windows-1252.") from error


def read_lines(stream: IO[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """The lines of `read_text`, each with its own line end."""
    rest = ""
    for text in read_text(stream, name, encoding):
        *lines, rest = io.StringIO(rest + text, newline="").readlines()
        yield from lines
    if rest:
        yield rest
