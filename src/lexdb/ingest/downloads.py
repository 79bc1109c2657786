"""Download an address, or a name from the index of wn or of NLTK.

Their indexes and folders are used, but not their downloaders: NLTK's refuses every proxy, and wn's keeps
whatever it was sent, even half a file.
"""

import hashlib
import re
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lexdb.errors import DownloadError, OptionError
from lexdb.ingest.transfer import Failed, transfer
from lexdb.store.writing import Report

NLTK_NAMES = (
    *("omw-1.4", "omw-2.0", "extended_omw", "wordnet31", "wordnet2021", "wordnet2022", "english_wordnet"),
    *("semcor", "wordnet_ic"),
)
NLTK_CHECKSUMS = {"sha256": "sha256_checksum", "md5": "checksum"}
BY_HAND = "Download it some other way, and ingest the file."
WEB_PAGE = re.compile(rb"\W*(?:\?xml[^>]*>\W*)?(?:doctype html|html|head|body|script|meta)\b", re.IGNORECASE)


def shown(location: str) -> str:
    """An address without its password and query, which may hold a token. A digest tells queries apart."""
    if "://" not in location:
        return location
    try:
        url = urlsplit(location)
    except ValueError as error:
        raise OptionError(f"The address is not valid ({error}). Check it.") from error
    query = f"?{hashlib.sha256(url.query.encode()).hexdigest()[:8]}" if url.query else ""
    return f"{url.scheme}://{url.netloc.rpartition('@')[2]}{unquote(url.path)}{query}"


def from_url(url: str, scratch: Path, report: Report) -> Path:
    """Download afresh each time, since the file there may have been edited."""
    path = Path(tempfile.mkdtemp(dir=scratch)) / "download"
    try:
        transfer(url, path, shown(url), report)
    except Failed as cause:
        raise DownloadError(f"{shown(url)} {cause}. Check the address and your network.") from cause
    return path


def wn_addresses(name: str) -> list[str]:
    """Where wn's index has that project. Empty if it has no such project."""
    import wn
    from wn import config  # type: ignore[attr-defined]

    if not (project := config.index.get(name.partition(":")[0])):
        return []
    try:
        return config.get_project_info(name)["resource_urls"]
    except wn.ProjectError as error:
        versions = ", ".join(project["versions"]) or "none"
        raise DownloadError(f"Could not download {name} ({error}). Its versions: {versions}.") from error


def wn_copy(url: str) -> Path:
    from wn import config  # type: ignore[attr-defined]

    return config.get_cache_path(url)


def from_wn(name: str, report: Report) -> Path:
    causes = []
    for url in wn_addresses(name):
        try:
            with keeping(wn_copy(url), {}) as draft:
                transfer(url, draft, name, report)
            return wn_copy(url)
        except Failed as cause:
            causes.append(f"{shown(url)} {cause}")
    raise DownloadError(f"Could not download {name}: {'; '.join(causes)}. {BY_HAND}")


def nltk_copies(name: str) -> list[Path]:
    import nltk

    return [Path(folder, "corpora", file) for folder in nltk.data.path for file in (f"{name}.zip", name)]


def from_nltk(name: str, scratch: Path, report: Report) -> Path:
    from xml.etree import ElementTree

    from nltk.downloader import Downloader

    url, index = Downloader.DEFAULT_URL, Path(tempfile.mkdtemp(dir=scratch)) / "index.xml"
    try:
        with keeping(index, {}) as draft:
            transfer(url, draft, "NLTK's index", report)
        if (package := ElementTree.parse(index).find(f".//package[@id='{name}']")) is None:
            raise Failed("does not list it")
        url, path = package.get("url", ""), Path(Downloader().download_dir, "corpora", f"{name}.zip")
        stated = {kind: digest for kind, field in NLTK_CHECKSUMS.items() if (digest := package.get(field))}
        with keeping(path, stated) as draft:
            transfer(url, draft, name, report)
    except (Failed, ElementTree.ParseError) as cause:
        raise DownloadError(f"Could not download {name}: {shown(url)} {cause}. {BY_HAND}") from cause
    return path


@contextmanager
def keeping(path: Path, checksums: Mapping[str, str]) -> Iterator[Path]:
    """A draft to download into. It becomes `path` only if it is the file that was meant."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        yield (draft := Path(folder) / path.name)
        with draft.open("rb") as file:
            head = file.read(512)
        if not head or WEB_PAGE.match(head):
            raise Failed("sent a web page, such as a network's log-in page" if head else "sent nothing")
        if not has_checksums(draft, checksums):
            raise Failed("sent a file with the wrong checksum")
        draft.replace(path)


def has_checksums(path: Path, checksums: Mapping[str, str]) -> bool:
    for kind, expected in checksums.items():
        with path.open("rb") as file:
            if hashlib.file_digest(file, kind).hexdigest() != expected:
                return False
    return True
