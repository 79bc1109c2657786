"""Download an address, or a name from the index of wn or of NLTK."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from lexdb.errors import LexdbError
from lexdb.store.writing import Report

NLTK_NAMES = (
    *("omw-1.4", "omw-2.0", "extended_omw", "wordnet31", "wordnet2021", "wordnet2022", "english_wordnet"),
    *("semcor", "wordnet_ic"),
)
TIMEOUT_SECONDS = 30
MAX_DOWNLOAD_BYTES = 32 << 30
BY_HAND = "Download it some other way, and ingest the file."


def from_url(url: str, name: str, scratch: Path, report: Report) -> Path:
    """Download afresh each time, since the file there may have been edited."""
    import httpx

    path = Path(tempfile.mkdtemp(dir=scratch)) / "download"
    try:
        with httpx.stream("GET", url, follow_redirects=True, timeout=TIMEOUT_SECONDS) as response:
            if not response.is_success:
                raise LexdbError(
                    f"{name} answered {response.status_code} {response.reason_phrase}. Check it."
                )
            save(response.iter_bytes(), path, name, report)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise LexdbError(f"Could not download {name} ({error}). {BY_HAND}") from error
    return path


def save(chunks: Iterable[bytes], path: Path, name: str, report: Report) -> None:
    with path.open("wb") as file:
        for chunk in chunks:
            file.write(chunk)
            _report_bytes(name, file.tell(), report)


def _report_bytes(name: str, count: int, report: Report) -> None:
    if count > MAX_DOWNLOAD_BYTES:
        raise LexdbError(f"{name} is over {MAX_DOWNLOAD_BYTES >> 30} GB. {BY_HAND}")
    report(f"Downloading {name}: {count / 1e6:.1f} MB")


def from_wn(name: str, report: Report) -> Path | None:
    """The file in wn's cache, or None if its index has no such project."""
    import httpx
    import wn
    from wn import config  # type: ignore[attr-defined]
    from wn.util import ProgressHandler

    class Progress(ProgressHandler):
        def update(self, n: int = 1, force: bool = False) -> None:
            super().update(n)
            _report_bytes(name, self.kwargs["count"], report)  # type: ignore[arg-type]

    if name.partition(":")[0] not in config.index:
        return None
    try:
        return wn.download(name, add=False, progress_handler=Progress)
    except wn.ProjectError as error:
        versions = ", ".join(config.index[name.partition(":")[0]]["versions"]) or "none"
        raise LexdbError(f"Could not download {name} ({error}). Its versions: {versions}.") from error
    except (wn.Error, httpx.HTTPError) as error:
        address = config.get_project_info(name)["resource_urls"][0]
        raise LexdbError(f"Could not download {address} ({error.__cause__ or error}). {BY_HAND}") from error


def from_nltk(name: str, report: Report) -> Path:
    """The copy that NLTK has, which its downloader fetches if there is none."""
    import nltk
    from nltk.downloader import Downloader, ErrorMessage, ProgressMessage

    for folder in nltk.data.path:
        if (path := Path(folder) / "corpora" / f"{name}.zip").exists() or (
            path := path.with_name(name)
        ).exists():
            return path
    downloader = Downloader()
    for message in downloader.incr_download(name, extract=False):
        if isinstance(message, ErrorMessage):
            raise LexdbError(f"NLTK could not download {name} ({message.message}). {BY_HAND}")
        if isinstance(message, ProgressMessage):
            report(f"Downloading {name}: {message.progress:.0f}%")
    return Path(downloader.download_dir) / str(downloader.info(name).filename)
