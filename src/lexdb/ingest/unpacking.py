"""Turn a file, folder or archive into plain files, within limits."""

import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from lexdb.errors import LexdbError
from lexdb.files import CHUNK_BYTES, open_bytes, reading
from lexdb.ingest.source import File

MAX_NESTING = 4  # a .tar.gz is two levels
MAX_MEMBERS = 100_000
# Unpacking may always give this much, or else this many times the packed size. Wordnets give up to 30 times.
FREE_BYTES = 256 << 20
MAX_RATIO = 100

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
COMPRESSED = (b"\x1f\x8b", b"\xfd7zXZ\x00", b"\x28\xb5\x2f\xfd")


def unpack(path: Path, name: str, scratch: Path) -> list[File]:
    """The plain files at `path`. Those that had to be unpacked are in `scratch`."""
    if not path.is_dir():
        return list(_Unpacker(path, scratch).files(File(path, name)))
    members = (member for member in sorted(path.rglob("*")) if member.is_file())
    names = {
        member: member.relative_to(path).as_posix() for member in members if scratch not in member.parents
    }
    return [
        file
        for member in names
        if not _is_hidden(names[member])
        for file in unpack(member, f"{name}/{names[member]}", scratch)
    ]


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "__MACOSX")) and part != ".." for part in PurePosixPath(name).parts)


class _Unpacker:
    """Each member is written to a folder of its own, so a path in an archive is never a path here."""

    def __init__(self, path: Path, scratch: Path) -> None:
        self.scratch = scratch
        self.limit = max(FREE_BYTES, MAX_RATIO * path.stat().st_size)
        self.bytes = self.members = 0

    def files(self, file: File, depth: int = 0) -> Iterator[File]:
        members = list(self._members(file)) if depth <= MAX_NESTING else None
        if members is None:
            raise LexdbError(f"{file.name}: archives are nested over {MAX_NESTING} deep. Unpack it first.")
        for member in members:
            yield from [file] if member is file else self.files(member, depth + 1)

    def _members(self, file: File) -> Iterator[File]:
        with file.path.open("rb") as stream:
            start = stream.read(512)
        try:
            with reading(file.name):
                if start.startswith(ZIP):
                    yield from self._zip(file)
                elif start[257:262] == b"ustar":
                    yield from self._tar(file)
                elif start.startswith(COMPRESSED) or (start[:3], start[4:10]) == (b"BZh", b"1AY&SY"):
                    with file.path.open("rb") as packed, open_bytes(packed) as stream:
                        yield self._write(stream, file.stem, file.name)
                else:
                    yield file
        except (zipfile.BadZipFile, tarfile.TarError, NotImplementedError, RuntimeError) as error:
            raise LexdbError(f"{file.name} is damaged or cut off ({error}). Get it again.") from error

    def _zip(self, file: File) -> Iterator[File]:
        with zipfile.ZipFile(file.path) as archive:
            for member in sorted(archive.infolist(), key=lambda member: member.filename):
                if not member.is_dir() and not _is_hidden(member.filename):
                    with archive.open(member) as stream:
                        name = member.filename.replace("\\", "/")
                        yield self._write(stream, name, f"{file.name}/{name}")

    def _tar(self, file: File) -> Iterator[File]:
        with tarfile.open(file.path, "r:") as archive:
            for member in archive:
                if (
                    member.isfile()
                    and not _is_hidden(member.name)
                    and (stream := archive.extractfile(member))
                ):
                    yield self._write(stream, member.name, f"{file.name}/{member.name.removeprefix('./')}")
            # tarfile takes a cut between two members for the end, which is marked by an empty block.
            if file.path.stat().st_size < archive.offset + tarfile.BLOCKSIZE:
                raise tarfile.ReadError("no end mark")

    def _write(self, stream: IO[bytes], member: str, name: str) -> File:
        self.members += 1
        if self.members > MAX_MEMBERS:
            raise LexdbError(
                f"{name}: the archive has over {MAX_MEMBERS:,} files. Unpack what you need first."
            )
        base = PurePosixPath(member).name.replace(":", "-").strip(".")[-60:] or "file"
        path = Path(tempfile.mkdtemp(dir=self.scratch)) / base
        with path.open("wb") as target:
            while chunk := stream.read(CHUNK_BYTES):
                self.bytes += target.write(chunk)
                if self.bytes > self.limit:
                    raise LexdbError(
                        f"{name} unpacks to over {self.limit >> 20:,} MB, more than {MAX_RATIO} times its size. "
                        "If that is right, unpack it first."
                    )
        return File(path, name)
