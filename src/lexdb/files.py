"""Bytes to text, for every reader; and replacing a file safely, for every writer."""

import io
import lzma
import os
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO

import webencodings

from lexdb.errors import LexdbError

CHUNK_BYTES = 1 << 16
MAX_LINE_CHARACTERS = 1 << 26
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


def open_bytes(file: Path | IO[bytes]) -> BinaryIO:
    """Open a file or wrap a stream, decompressing gzip, bzip2, xz and zstd."""
    from xopen import xopen

    return xopen(file, "rb", threads=0)


def plain_suffix(name: str) -> str:
    """The extension under any compression, in lower case: `A.CSV.gz` gives `.csv`."""
    path = Path(name.lower())
    return (path.with_suffix("") if path.suffix in COMPRESSED else path).suffix


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Name the file when it turns out to be cut short or damaged."""
    try:
        yield
    except Exception as error:
        # Each of xopen's decompressors has an error class of its own.
        decompressor = type(error).__module__.startswith(
            ("isal", "igzip", "zlib_ng", "backports", "compression")
        )
        if decompressor or isinstance(error, EOFError | OSError | lzma.LZMAError | zlib.error):
            raise LexdbError(f"{name} is damaged or cut short ({error}). Get a fresh copy.") from error
        raise


def read_text(
    stream: IO[bytes], name: str, encoding: str | None = None, strict: bool = True
) -> Iterator[str]:
    """Decode a stream chunk by chunk: as its byte-order mark says, else as `encoding` or UTF-8.

    Unless `strict`, bytes that are not text become lone surrogates, for the caller to find.
    """
    if webencodings.lookup(encoding or "utf-8") is None:
        raise LexdbError(f"Unknown --encoding {encoding}. Try a name such as windows-1252 or shift_jis.")
    line, errors = 1, "strict" if strict else "surrogateescape"
    chunks = iter(partial(stream.read, CHUNK_BYTES), b"")
    try:
        with reading(name):
            for text in webencodings.iter_decode(chunks, encoding or "utf-8", errors)[0]:
                # UTF-16 without its byte-order mark, like many binary files, is valid UTF-8.
                if strict and "\0" in text:
                    line += text.count("\n", 0, text.index("\0"))
                    raise LexdbError(
                        f"{name}, line {line}: has a NUL byte. If it is a text file, "
                        "name its encoding, such as --encoding utf-16le."
                    )
                line += text.count("\n")
                yield text
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise LexdbError(
            f"{name}, line {line}: not valid {encoding or error.encoding}. "
            "Name the file's encoding, such as --encoding windows-1252."
        ) from error


def with_plain_line_ends(chunks: Iterable[str]) -> Iterator[str]:
    """Turn CRLF and CR into LF."""
    translator = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(translator.decode, chunks)
    yield translator.decode("", final=True)


def split_lines(chunks: Iterable[str], name: str) -> Iterator[str]:
    """The lines of chunks of text, each with its own line end: LF, CRLF or CR."""
    unfinished: list[str] = []
    number = 1
    for text in chunks:
        unfinished.append(text)
        if "\n" in text or "\r" in text:
            *lines, rest = io.StringIO("".join(unfinished), newline="").readlines()
            unfinished = [rest]
            number += len(lines)
            yield from lines
        elif sum(map(len, unfinished)) > MAX_LINE_CHARACTERS:
            raise LexdbError(
                f"{name}, near line {number}: a line is longer than the limit of "
                f"{MAX_LINE_CHARACTERS:,} characters. Check that the file is what its name says."
            )
    yield from io.StringIO("".join(unfinished), newline="")


def read_lines(stream: IO[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """The lines of `read_text`, each with its own line end."""
    return split_lines(read_text(stream, name, encoding), name)


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that appears whole or not at all."""
    draft = hidden_beside(path, "draft")
    try:
        with draft.open("wb") as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        rename_over(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def rename_over(draft: Path, path: Path) -> None:
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)


def hidden_beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")
