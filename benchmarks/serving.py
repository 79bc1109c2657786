"""What the server's benchmarks share: a server on loopback, a light client, and sentences."""

import gzip
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path

import orjson

from benchmarks.harness import DATA, LEXDB


@contextmanager
def serving(database: Path) -> Iterator[tuple[int, int]]:
    """The port and process id of `lexdb serve`, with its default options."""
    command = [*LEXDB, "serve", "--db", str(database), "--port", "0", "--token", ""]
    process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        line = process.stderr.readline()
        if not line.startswith("Serving"):
            sys.exit(f"The server did not start: {line}")
        yield int(line.split()[2].rpartition(":")[2]), process.pid
    finally:
        process.terminate()
        sys.stderr.write(process.communicate()[1])


class Client(HTTPConnection):
    """One kept connection. It shares the machine with the server, so it must cost little."""

    def __init__(self, port: int) -> None:
        super().__init__("127.0.0.1", port, timeout=60)

    def ask(self, path: str, **body: object) -> tuple[int, bytes]:
        if body:
            self.request("POST", path, orjson.dumps(body), {"Content-Type": "application/json"})
        else:
            self.request("GET", path)
        response = self.getresponse()
        return response.status, response.read()

    def answer(self, path: str, **body: object) -> bytes:
        status, content = self.ask(path, **body)
        if status != 200:
            raise RuntimeError(f"{path} answered {status}: {content.decode()}")
        return content


def sentences() -> list[str]:
    """The distinct lines of the English Europarl sample."""
    text = gzip.decompress((DATA / "text" / "europarl-en.txt.gz").read_bytes()).decode()
    return [line for line in dict.fromkeys(text.splitlines()) if line.strip()]
