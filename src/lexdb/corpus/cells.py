"""Read CSV and TSV, whose separator is whichever gives the header its text column."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from lexdb.corpus.passages import Document
from lexdb.corpus.piece import Reject
from lexdb.corpus.rows import Columns, document, position
from lexdb.errors import LexdbError
from lexdb.files import MAX_LINE_CHARACTERS

DELIMITERS = ",\t;|"
HEADER_LINES = 50  # the header is among this many first lines
MAX_ROW_LINES = 1_000_000
_UNDECODED = re.compile("[\ud800-\udfff]")

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))


def read_cells(lines: Iterator[str], name: str, columns: Columns, reject: Reject) -> Iterator[Document]:
    head = list(islice(lines, HEADER_LINES))
    if not "".join(head).strip():
        return
    above, delimiter, names = _header(head, name, columns)
    text, doc, kept = columns.find(names, f"{name}, line {above + 1}")
    records = _records(_Lines(head[above + 1 :], lines, above + 2), delimiter, len(names))
    for row, (line, cells) in enumerate(records, 1):
        if isinstance(cells, str):
            reject(f"{name}, line {line}: {cells}")
        else:
            yield document(
                name, row, cells[text], doc if doc is None else cells[doc].strip(), (cells[at] for at in kept)
            )


def split_header(line: str) -> tuple[str, list[str]]:
    """The separator that gives a line the most cells, and those cells."""
    splits = (
        (each, next(csv.reader([line], delimiter=each, skipinitialspace=each != "\t"), []))
        for each in DELIMITERS
    )
    delimiter, names = max(splits, key=lambda split: len(split[1]))
    while names and not names[-1].strip():
        names.pop()
    return delimiter, names


def _header(head: list[str], name: str, columns: Columns) -> tuple[int, str, list[str]]:
    """The number of lines above the header, the separator, and the names of the columns."""
    splits = [split_header(line) for line in head]
    for above, (delimiter, names) in enumerate(splits):
        if position(columns.text, names) is not None:
            # A file of one column has no separator, so a comma in a cell needs no quotes.
            return above, delimiter if delimiter in head[above] else "\0", names
    widest = max((names for _, names in splits[:5]), key=len)
    raise LexdbError(
        f"{name}: no header row names a column {columns.text!r}; it starts {', '.join(widest)[:200]!r}. "
        "Name the text's column with --column, or add a header row."
    )


class _Lines:
    """Lines that can be read again, so that a stray quote costs one line and not all that follow."""

    def __init__(self, first: Iterable[str], rest: Iterator[str], number: int) -> None:
        self.number = number  # of the first line taken
        self.taken: list[str] = []
        self._again, self._rest = deque(first), rest

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        if len(self.taken) == MAX_ROW_LINES:
            raise csv.Error(f"the limit is {MAX_ROW_LINES:,} lines")
        self.taken.append(self._again.popleft() if self._again else next(self._rest))
        return self.taken[-1]

    def put_back_all_but_one(self) -> None:
        self._again.extendleft(reversed(self.taken[1:]))
        del self.taken[1:]

    def move_on(self) -> None:
        self.number += len(self.taken)
        self.taken.clear()


def _records(lines: _Lines, delimiter: str, width: int) -> Iterator[tuple[int, list[str] | str]]:
    """Each row that is not blank, with its line number: its cells, or what is wrong with it."""
    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=delimiter in ",;")
    while True:
        lines.move_on()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            lines.put_back_all_but_one()
            # Much TSV has no quoting at all, so a cell may simply start with a quotation mark.
            cells = lines.taken[0].rstrip("\r\n").split(delimiter)
            if delimiter != "\t" or len(cells) != width:
                yield (
                    lines.number,
                    f"a quoted cell is not closed properly ({error}). Double each quote in it.",
                )
                continue
        if "".join(cells).strip():
            yield lines.number, _problem(cells, width) or cells


def _problem(cells: list[str], width: int) -> str | None:
    if len(cells) < width or "".join(cells[width:]).strip():
        return (
            f"has {len(cells)} cells where the header has {width}. "
            "Quote text that holds a separator or a line break."
        )
    if not (text := "".join(cells)).isascii() and _UNDECODED.search(text):
        return "has bytes that are not text. Name the file's encoding, such as --encoding windows-1252."
    return None
