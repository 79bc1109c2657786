"""What a format is: a way to recognise files, and a reader that gives sources."""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

import pyarrow as pa
import webencodings

from lexdb.files import CHUNK_BYTES, COMPRESSED, read_lines

if TYPE_CHECKING:
    from lexdb.ingest.loaded import Loaded

HEAD_BYTES = 1 << 14

# The name of a stored table, and rows for it: any of its columns but `source`.
type Batch = tuple[str, pa.Table]


@dataclass(frozen=True)
class Request:
    """The options of an ingest."""

    langs: tuple[str, ...] = ()
    id: str | None = None
    as_: str | None = None
    encoding: str | None = None
    neighbours: int = 50  # to keep per word, of vectors
    vocabulary: int = 100_000  # words to keep, of vectors
    column: str = "text"  # of a table of text
    named: tuple[str, ...] = ()  # every location of this ingest
    default_lang: str = "en"  # the only loaded wordnet language, else English
    columns: Mapping[str, str] = field(default_factory=dict)  # of a wordnet's table: the user's name for each
    reviewed: bool = False  # of a corrected file: all its senses were checked
    loaded: "Loaded | None" = None  # what a wordnet can refer to


@dataclass(frozen=True)
class File:
    """A plain file on this machine, already out of its archive and decompressed."""

    path: Path
    name: str  # as the user knows it, such as /data/omw-1.4.zip/omw-1.4/ita/wn-data-ita.tab

    @cached_property
    def head(self) -> str:
        """How it starts, with undecodable bytes replaced: enough to recognise a format by."""
        with self.path.open("rb") as stream:
            return str(webencodings.decode(stream.read(HEAD_BYTES), "utf-8")[0])

    @property
    def stem(self) -> str:
        """The last part of its name, without extensions."""
        path = PurePosixPath(self.name.partition("?")[0] if "://" in self.name else self.name)
        return PurePosixPath(path.stem).stem if path.suffix.lower() in COMPRESSED else path.stem

    def chunks(self, start: int = 0, end: int = sys.maxsize) -> Iterator[bytes]:
        with self.path.open("rb") as stream:
            stream.seek(start)
            while chunk := stream.read(min(CHUNK_BYTES, end - stream.tell())):
                yield chunk

    def lines(self, encoding: str | None = None) -> Iterator[tuple[int, str]]:
        """Each line with its number, and with its line end."""
        with self.path.open("rb") as stream:
            yield from enumerate(read_lines(stream, self.name, encoding), 1)


@dataclass
class Source:
    """One thing that `lexdb list` shows. `--id` overrides its id, and `--lang` picks by its language."""

    id: str
    kind: str
    label: str
    lang: str | None = None
    batches: Iterable[Batch] = ()  # read only if the source is new or has changed
    version: str | None = None
    license: str | None = None
    url: str | None = None
    citation: str | None = None
    extends: str | None = None
    # Whether the content gives the id. If it comes from a file name, only that same file replaces the source.
    self_named: bool = False
    checksum: str | None = None  # default: that of its files and options
    attributes: dict[str, str] = field(default_factory=dict)  # all that a wordnet says of itself
    # What its rows depend on besides its files, such as the concepts that its names stand for.
    depends_on: Callable[[], object] = lambda: None
    # Its id if that is taken by another variety of its language, as Persian's is for Dari.
    other_id: str | None = None
    # What lexdb does not model, by description. It may fill up while the batches are read.
    skipped: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Format:
    name: str  # what `--as` calls it
    # Of the files that no earlier format took, those of this format, grouped as `read` takes them.
    claim: Callable[[list[File], Request], list[list[File]]]
    read: Callable[[list[File], Request], Iterable[Source]]


def each_file(
    recognises: Callable[[File], object], name: str = ""
) -> Callable[[list[File], Request], list[list[File]]]:
    """The `claim` of a format whose sources are single files. With `--as name` it takes any file."""
    return lambda files, request: [[file] for file in files if request.as_ == name or recognises(file)]


def slug(*parts: str | None) -> str:
    """An id that needs no quoting in a shell."""
    return "-".join(re.findall(r"\w+(?:\.\d\w*)*", " ".join(filter(None, parts)).lower()))


class Rows:
    """Collects rows as tuples, and hands them on as batches."""

    def __init__(self, columns: Mapping[str, str]) -> None:
        """`columns` gives, for each stored table, the names of a tuple's fields, with spaces between."""
        tables = {"problems": "code file line message id", **columns}
        self._columns = {table: names.split() for table, names in tables.items()}
        # A flat list per table: a million live tuples would keep the garbage collector busy.
        self._cells: dict[str, list[object]] = {table: [] for table in tables}

    def adder(self, table: str) -> Callable[[tuple[object, ...]], None]:
        return self._cells[table].extend

    def problem(self, code: str, file: File, line: int | None, message: str, id: str | None = None) -> None:
        self._cells["problems"] += code, file.name, line, message, id

    def batches(self, at_least: int = 1) -> Iterator[Batch]:
        """Empty the tables that have that many rows."""
        for table, cells in self._cells.items():
            names = self._columns[table]
            if len(cells) >= at_least * len(names):
                batch = pa.table([_column(cells[place :: len(names)]) for place in range(len(names))], names)
                cells.clear()
                yield table, batch


def _column(cells: list[object]) -> pa.Array:
    """Arrow takes six times as long over strings if it must find out that they are strings."""
    return pa.array(cells, pa.string() if isinstance(next(filter(None, cells), None), str) else None)
