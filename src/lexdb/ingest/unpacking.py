"""Turn a file, folder or archive into plain files, within limits."""

import errno
import re
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from lexdb.errors import InputError
from lexdb.files import CHUNK_BYTES, open_bytes, reading
from lexdb.ingest.source import File

MAX_NESTING = 4  # a .tar.gz is two levels
MAX_MEMBERS = 100_000
# Unpacking may always give this much, or else this many times the packed size. Wordnets give under 30 times.
FREE_BYTES = 256 << 20
MAX_RATIO = 100

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
COMPRESSED = re.compile(rb"\x1f\x8b|BZh\d1AY&SY|\xfd7zXZ\x00|\x28\xb5\x2f\xfd")
# zipfile raises the general ones for an unknown method, a password, a bad name and a wild offset.
DAMAGE = (zipfile.BadZipFile, tarfile.TarError, RuntimeError, ValueError, OverflowError, OSError)
HIDDEN = re.compile(r"(^|/)(\.[^./]|__MACOSX/)")
EVERYTHING = re.compile("")


def unpack(path: Path, name: str, scratch: Path, wanted: re.Pattern[str] = EVERYTHING) -> list[File]:
    """The plain files at `path`, but hidden ones and unwanted members. Those unpacked are in `scratch`."""
    if not path.is_dir():
        return list(_Unpacker(path, scratch, wanted).files(File(path, name)))
    files = []
    for member in sorted(path.rglob("*")):
        inner = member.relative_to(path).as_posix()
        if member.is_file() and not HIDDEN.search(inner) and scratch not in member.resolve().parents:
            files += unpack(member, f"{name}/{inner}", scratch)
    return files


class _Unpacker:
    """Each member is written to a folder of its own, so a path in an archive is never a path here."""

    def __init__(self, path: Path, scratch: Path, wanted: re.Pattern[str]) -> None:
        self.scratch, self.wanted = scratch, wanted
        self.limit = max(FREE_BYTES, MAX_RATIO * path.stat().st_size)
        self.bytes = self.members = 0

    def files(self, file: File, depth: int = 0) -> Iterator[File]:
        if depth > MAX_NESTING:
            raise InputError(f"{file.name}: archives are nested over {MAX_NESTING} deep. Unpack it first.")
        if not file.path.is_file():  # a pipe, which can be read only once
            with file.path.open("rb") as stream:
                file = self._write(stream, file.path.name, file.name)
        members = self._members(file)
        if members is None:
            yield File(file.path, file.name.encode(errors="replace").decode())  # a name need not be UTF-8
            return
        for member in members:
            yield from self.files(member, depth + 1)
        if depth:
            file.path.unlink()

    def _members(self, file: File) -> list[File] | None:
        with file.path.open("rb") as packed:
            start = packed.read(512)
            packed.seek(0)
            try:
                if start.startswith(ZIP):
                    return list(self._zip(packed, file.name))
                if start[257:262] == b"ustar":
                    return list(self._tar(packed, file.name))
            except DAMAGE as error:
                if isinstance(error, OSError) and error.errno != errno.EINVAL:
                    raise  # the disk's fault, not the archive's
                raise InputError(
                    f"{file.name} is damaged or cut short ({error}). Get a fresh copy."
                ) from error
            if COMPRESSED.match(start):
                with open_bytes(packed) as stream:
                    return [self._write(stream, file.path.stem, file.name)]
        return None

    def _zip(self, packed: IO[bytes], name: str) -> Iterator[File]:
        with zipfile.ZipFile(packed) as archive:
            self._count(len(archive.infolist()), name)
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                inner = member.filename.replace("\\", "/")
                if not inner.endswith("/") and self._is_wanted(inner):
                    with archive.open(member) as stream:
                        yield self._write(stream, inner, f"{name}/{inner}")

    def _tar(self, packed: IO[bytes], name: str) -> Iterator[File]:
        with tarfile.open(fileobj=packed, mode="r:") as archive:
            for member in archive:
                self._count(1, name)
                if (
                    member.isfile()
                    and self._is_wanted(member.name)
                    and (stream := archive.extractfile(member))
                ):
                    yield self._write(stream, member.name, f"{name}/{member.name.removeprefix('./')}")
            # tarfile takes a cut or a bad header for the end, which is marked by an empty block.
            packed.seek(archive.offset)
            if packed.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise tarfile.ReadError("no end mark")

    def _is_wanted(self, member: str) -> bool:
        return bool(self.wanted.search(member)) and not HIDDEN.search(member)

    def _count(self, members: int, name: str) -> None:
        self.members += members
        if self.members > MAX_MEMBERS:
            raise InputError(f"{name} has over {MAX_MEMBERS:,} files. Unpack the ones that you need.")

    def _write(self, stream: IO[bytes], member: str, name: str) -> File:
        base = re.sub(r"[^\w .-]", "-", PurePosixPath(member).name).strip(".")[-60:] or "file"
        path = Path(tempfile.mkdtemp(dir=self.scratch)) / base
        with path.open("wb") as target:
            for chunk in _chunks(stream, name):
                self.bytes += target.write(chunk)
                if self.bytes > self.limit:
                    raise InputError(
                        f"{name} unpacks to over {self.limit >> 20:,} MB, more than {MAX_RATIO} times "
                        "its size. If that is right, unpack it first."
                    )
        return File(path, name)


def _chunks(stream: IO[bytes], name: str) -> Iterator[bytes]:
    with reading(name):
        yield from iter(partial(stream.read, CHUNK_BYTES), b"")
