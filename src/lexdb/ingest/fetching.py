"""Find the files of a path, an address or a name."""

import hashlib
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lexdb.errors import LexdbError
from lexdb.ingest import downloads, package_index
from lexdb.ingest.source import File
from lexdb.ingest.unpacking import unpack
from lexdb.store.writing import Report

# A name such as oewn:2024, as against a mistyped file name.
NAME = re.compile(r"[\w-]+(:[\w.+*-]+)?")


def fetch(location: str, scratch: Path, report: Report) -> list[File]:
    if re.match(r"https?://", location, re.IGNORECASE):
        name = shown(location)
        return unpack(downloads.from_url(location, name, scratch, report), name, scratch)
    path = Path(location).expanduser()
    if location and path.exists():
        return unpack(path, path.resolve().as_posix(), scratch)
    if location == "wordnet":
        return unpack(package_index.wordnet(report), location, scratch, package_index.WANTED)
    if location in downloads.NLTK_NAMES:
        return unpack(downloads.from_nltk(location, report), location, scratch)
    if NAME.fullmatch(location) and (cached := downloads.from_wn(location, report)):
        try:
            return unpack(cached, location, scratch)
        except LexdbError:
            cached.unlink()  # wn's cache keeps a download that was killed half-way
            raise
    raise LexdbError(
        f"There is no file or folder {location}, and no wordnet has that name. "
        "Check the path, or try a name such as wordnet, oewn:2024, omw-it or omw-1.4."
    )


def shown(location: str) -> str:
    """An address without its password and query, which may hold a token. A digest tells queries apart."""
    if "://" not in location:
        return location
    try:
        url = urlsplit(location)
    except ValueError as error:
        raise LexdbError(f"The address is not valid ({error}). Check it.") from error
    query = f"?{hashlib.sha256(url.query.encode()).hexdigest()[:8]}" if url.query else ""
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{unquote(url.path)}{query}"
