"""Bytes to text, for every reader; and replacing a file safely, for every writer."""

import io
import lzma
import os
import re
import stat
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO

import webencodings

from lexdb.errors import InputError, OptionError

CHUNK_BYTES = 1 << 16
MAX_LINE_CHARACTERS = 1 << 26
COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
NOT_TEXT = "has bytes that are not text. Name the file's encoding, such as --encoding windows-1252."
_UNDECODED = re.compile("[\udc80-\udcff]")
_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)""", re.IGNORECASE)

# Told of each bad record, with its file and line. If it returns, the record is left out.
type Reject = Callable[[str], None]


def stop(problem: str) -> None:
    raise InputError(problem)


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
            raise InputError(f"{name} is damaged or cut short ({error}). Get a fresh copy.") from error
        raise


def read_text(
    stream: IO[bytes], name: str, encoding: str | None = None, strict: bool = True
) -> Iterator[str]:
    return decode(iter(partial(stream.read, CHUNK_BYTES), b""), name, encoding, strict)


def decode(
    chunks: Iterable[bytes], name: str, encoding: str | None = None, strict: bool = True
) -> Iterator[str]:
    """Decode chunk by chunk: as the byte-order mark says, else as `encoding` or UTF-8.

    Unless `strict`, bytes that are not text become lone surrogates, for the caller to find.
    """
    if webencodings.lookup(encoding or "utf-8") is None:
        raise OptionError(f"Unknown --encoding {encoding}. Try a name such as windows-1252 or shift_jis.")
    line, errors = 1, "strict" if strict else "surrogateescape"
    try:
        with reading(name):
            for text in webencodings.iter_decode(chunks, encoding or "utf-8", errors)[0]:
                # UTF-16 without its byte-order mark, like many binary files, is valid UTF-8.
                if strict and "\0" in text:
                    line += text.count("\n", 0, text.index("\0"))
                    raise InputError(
                        f"{name}, line {line}: has a NUL byte. If it is a text file, "
                        "name its encoding, such as --encoding utf-16le."
                    )
                line += text.count("\n")
                yield text
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise InputError(
            f"{name}, line {line}: not valid {encoding or error.encoding}. "
            "Name the file's encoding, such as --encoding windows-1252."
        ) from error


def with_plain_line_ends(chunks: Iterable[str]) -> Iterator[str]:
    """Turn CRLF and CR into LF."""
    translator = io.IncrementalNewlineDecoder(None, translate=True)
    yield from map(translator.decode, chunks)
    yield translator.decode("", final=True)


class Lines:
    """The lines of chunks of text, each with its own line end: LF, CRLF or CR."""

    def __init__(self, chunks: Iterable[str], name: str) -> None:
        self.name = name
        self.number = 0  # of the line that was read last
        self.lone_return = ""  # if set, a CR without LF ends no line, and is replaced by this
        self._chunks = iter(chunks)
        self._whole: deque[str] = deque()
        self._unfinished: list[str] = []

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        while not self._whole:
            if not self._read():
                raise StopIteration
        line = self._whole.popleft()
        while line[-1] == "\r" and self.lone_return and (self._whole or self._read()):
            line = line[:-1] + self.lone_return + self._whole.popleft() if self._whole else line
        self.number += 1
        return line

    def put_back(self, lines: list[str]) -> None:
        self._whole.extendleft(reversed(lines))
        self.number -= len(lines)

    def are_late(self, arrives: Callable[[], bool]) -> bool:
        """Whether the next line is still on its way. `arrives` waits a moment for the next chunk."""
        while not any(map(str.strip, self._whole)):
            if not arrives():
                return True
            if not self._read():
                break
        return False

    def _read(self) -> bool:
        """Take in one more chunk, if there is anything left."""
        text = next(self._chunks, None)
        self._unfinished.append(text or "")
        if text is None or "\n" in text or "\r" in text:
            lines = io.StringIO("".join(self._unfinished), newline="").readlines()
            self._unfinished = [lines.pop()] if text and not text.endswith("\n") else []
            self._whole += lines
            return bool(text or lines)
        if sum(map(len, self._unfinished)) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{self.name}, near line {self.number + 1}: a line is longer than the limit of "
                f"{MAX_LINE_CHARACTERS:,} characters. Check that the file is what its name says."
            )
        return True


def read_lines(stream: IO[bytes], name: str, encoding: str | None = None) -> Lines:
    return Lines(read_text(stream, name, encoding), name)


def is_undecoded(text: str) -> bool:
    """Whether `read_text`, when not strict, met bytes here that are not text."""
    return not text.isascii() and bool(_UNDECODED.search(text))


def xml_encoding(head: bytes) -> str | None:
    """The encoding that XML declares, unless it is Unicode, which the byte-order mark tells better."""
    declared = _XML_ENCODING.match(head)
    return declared[1].decode() if declared else None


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
        give_same_access(path, draft)
    draft.replace(path)


def give_same_access(path: Path, other: Path, also: int = 0) -> None:
    """The mode, group and owner of `path`, as far as this user may give them."""
    status = path.stat()
    for owner in (-1, status.st_uid) if hasattr(os, "chown") else ():
        with suppress(OSError):
            os.chown(other, owner, status.st_gid)
    other.chmod(stat.S_IMODE(status.st_mode) | also)


def hidden_beside(path: Path, suffix: str) -> Path:
    return path.with_name(f".{path.name}.{suffix}")
