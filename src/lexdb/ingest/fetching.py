"""Find the files of a path, an address or a name."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from lexdb.errors import DownloadError, InputError, LexdbError
from lexdb.ingest import downloads, package_index
from lexdb.ingest.downloads import shown as shown
from lexdb.ingest.source import File
from lexdb.ingest.unpacking import unpack
from lexdb.store.writing import Report

# A name such as oewn:2024, as against a mistyped file name.
NAME = re.compile(r"[\w-]+(:[\w.+*-]+)?")


def fetch(location: str, scratch: Path, report: Report) -> list[File]:
    if re.match(r"https?://", location, re.IGNORECASE):
        return unpack(downloads.from_url(location, scratch, report), shown(location), scratch)
    path = Path(location).expanduser()
    if location and path.exists():
        return unpack(path, path.resolve().as_posix(), scratch)
    if location == "wordnet":
        return unpack(package_index.wordnet(scratch, report), location, scratch, package_index.WANTED)
    if location in downloads.NLTK_NAMES:
        copies = downloads.nltk_copies(location)
        return _once(location, copies, lambda: downloads.from_nltk(location, scratch, report), scratch)
    if NAME.fullmatch(location) and (addresses := downloads.wn_addresses(location)):
        copies = [downloads.wn_copy(address) for address in addresses]
        return _once(location, copies, lambda: downloads.from_wn(location, report), scratch)
    raise InputError(
        f"There is no file or folder {location}, and no wordnet has that name. "
        "Check the path, or try a name such as wordnet, oewn:2024, omw-it or omw-1.4."
    )


def _once(name: str, copies: Iterable[Path], download: Callable[[], Path], scratch: Path) -> list[File]:
    """Download only if no copy is sound. Other programs keep error pages and half files in these folders."""
    unsound = ""
    for copy in filter(Path.exists, copies):
        with suppress(LexdbError):
            files = unpack(copy, name, scratch)
            if files and (files[0].path != copy or _is_whole_lmf(copy)):
                return files
        unsound = f"The copy at {copy} is damaged. "
    try:
        return unpack(download(), name, scratch)
    except DownloadError as error:
        raise DownloadError(unsound + error.message) from error


def _is_whole_lmf(path: Path) -> bool:
    """Unlike an archive, a plain file has nothing but its end to show that it is whole."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 512, 0))
        return b"</LexicalResource>" in file.read()
