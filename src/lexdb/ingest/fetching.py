"""Find the files of a path, an address or a name."""

from pathlib import Path

from lexdb.errors import LexdbError
from lexdb.ingest.source import File
from lexdb.ingest.unpacking import unpack
from lexdb.store.writing import Report


def fetch(location: str, scratch: Path, report: Report) -> list[File]:
    path = Path(location).expanduser()
    if path.exists():
        return unpack(path, path.resolve().as_posix(), scratch)
    raise LexdbError(f"There is no file {location}.")
