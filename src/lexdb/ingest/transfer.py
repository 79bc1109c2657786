"""Copy one address into a file, over the networks that people have: proxies, redirects, busy servers."""

import gzip
import time
import zlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from lexdb.errors import DownloadError
from lexdb.store.writing import Report

if TYPE_CHECKING:
    import httpx2

TIMEOUT_SECONDS = 30
MAX_DOWNLOAD_BYTES = 32 << 30
PAUSES = (0.5, 1, 2)  # seconds before each further try
LONGEST_PAUSE = 15
BUSY = (429, 500, 502, 503, 504)
AS_IT_IS = {"Accept-Encoding": "identity"}


class Failed(Exception):
    """Why an address gave no file, in words that follow its name."""


def transfer(url: str, path: Path, name: str, report: Report, **client_options: Any) -> str:
    """Give the address that the file came from after redirects. The environment's proxy is used."""
    import httpx2

    pauses = iter(PAUSES)
    client_options.setdefault("timeout", TIMEOUT_SECONDS)
    while True:
        try:
            with (
                httpx2.Client(follow_redirects=True, headers=AS_IT_IS, **client_options) as client,
                client.stream("GET", url) as response,
            ):
                if response.is_success:
                    _save(response.iter_raw(), path, name, report)
                    if response.headers.get("Content-Encoding") == "gzip":
                        _decode(path, url, name, report)
                    return str(response.url)
            cause, wait = _refusal(response), response.headers.get("Retry-After", "")
            if response.status_code not in BUSY:
                raise Failed(cause)
        except (
            httpx2.ReadError,
            httpx2.RemoteProtocolError,
            EOFError,
            gzip.BadGzipFile,
            zlib.error,
        ) as error:
            cause, wait = f"broke off ({error})", ""
        except httpx2.ProxyError as error:
            raise Failed(f"was refused by the proxy ({error})") from error
        # The last two are for a proxy's address that is malformed, or that needs a SOCKS library.
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, ImportError) as error:
            raise Failed(f"could not be reached ({str(error) or type(error).__name__})") from error
        if (pause := next(pauses, None)) is None:
            raise Failed(f"{cause}, {len(PAUSES) + 1} times")
        time.sleep(min(int(wait), LONGEST_PAUSE) if wait.isdecimal() else pause)


def _refusal(response: "httpx2.Response") -> str:
    wants = {401: ": it needs a valid user and password", 407: ": the proxy needs a valid user and password"}
    return f"answered {response.status_code} {response.reason_phrase}{wants.get(response.status_code, '')}"


def _save(chunks: Iterable[bytes], path: Path, name: str, report: Report) -> None:
    with path.open("wb") as file:
        for chunk in chunks:
            file.write(chunk)
            if file.tell() > MAX_DOWNLOAD_BYTES:
                raise DownloadError(
                    f"{name} is over {MAX_DOWNLOAD_BYTES >> 30} GB. Download it, and ingest the file."
                )
            report(f"Downloading {name}: {file.tell() / 1e6:.1f} MB")


def _decode(path: Path, url: str, name: str, report: Report) -> None:
    """Some servers compress unasked. Others give that label to any .gz file, which must stay as it is."""
    decoded = path.with_name(f"{path.name}.decoded")
    with gzip.open(path) as stream:
        if urlsplit(url).path.endswith(".gz") and not stream.peek(2).startswith(b"\x1f\x8b"):
            return
        _save(iter(partial(stream.read, 1 << 16), b""), decoded, name, report)
    decoded.replace(path)
