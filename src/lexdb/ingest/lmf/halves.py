"""Cut a large file of one lexicon between its entries and its synsets, so that two processes can read it.

Each half is a whole document, with the file's line numbers.
"""

import mmap
import os
import pickle
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import Any

from lexdb.ingest.source import File

MIN_BYTES = 20_000_000  # below this, starting a process costs what it saves
LEXICON = re.compile(rb"""<Lexicon\s(?:[^>"']|"[^"]*"|'[^']*')*>""")
CHILD = """
import pickle, sys
from lexdb.cli.process import start_quickly
start_quickly(needs_pandas=False)
function, arguments = pickle.load(sys.stdin.buffer)
pickle.dump(function(*arguments), sys.stdout.buffer)
"""


def find_cut(file: File) -> int | None:
    """Where the first synset starts, if the bytes alone prove that it is no comment or other text."""
    if file.path.stat().st_size < MIN_BYTES or (os.cpu_count() or 1) < 2 or "\n" not in file.head:
        return None
    with file.path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        start, cut = data.find(b"<Lexicon"), data.find(b"<Synset ")
        if not 0 < start < cut or not LEXICON.match(data, start) or data.find(b"<Lexicon", start + 1) > 0:
            return None
        for place in (start, cut):
            for opening, closing in ((b"<!--", b"-->"), (b"<![CDATA[", b"]]>"), (b"<?", b"?>")):
                if (opened := data.rfind(opening, 0, place)) >= 0 and data.find(closing, opened, place) < 0:
                    return None
        return cut


def first_half(file: File, cut: int) -> Iterator[bytes]:
    yield from file.chunks(0, cut)
    yield b"</Lexicon></LexicalResource>"


def second_half(file: File, cut: int) -> Iterator[bytes]:
    with file.path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        tag = LEXICON.search(data)
        assert tag
        header = data[: tag.end()]
    yield header
    yield from (b"\n" * chunk.count(b"\n") for chunk in file.chunks(len(header), cut))
    yield from file.chunks(cut)


@contextmanager
def elsewhere(function: Callable[..., Any], *arguments: object) -> Iterator[Callable[[], Any]]:
    """Start the call in another process, and give a function that waits for its result.

    Unlike multiprocessing, this does not run the caller's script again. If that process fails in any way,
    the call is made here, where its error can be raised.
    """
    with TemporaryFile() as call, TemporaryFile() as answer:
        pickle.dump((function, arguments), call)
        call.seek(0)
        command = [sys.executable, "-P", "-c", CHILD]

        def result() -> Any:
            if process.wait():
                return function(*arguments)
            answer.seek(0)
            return pickle.load(answer)

        with subprocess.Popen(command, stdin=call, stdout=answer, stderr=subprocess.DEVNULL) as process:
            try:
                yield result
            finally:
                process.kill()
