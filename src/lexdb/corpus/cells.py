"""The one reader of CSV and TSV. What can be read in two ways is refused."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.files import MAX_LINE_CHARACTERS, NOT_TEXT, Lines, Reject, is_undecoded, stop

SEPARATORS = ",\t;|"
HEADER_LINES = 50  # the header is among this many first lines
MAX_ROW_LINES = 1_000_000
_NO_SEPARATOR = "\0"  # in a file of one column, a comma needs no quotes
_HIDDEN_RETURN = "\ud800"  # which no decoded text holds

type Row = tuple[int, list[str]]  # the number of its first line, and its cells

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_CHARACTERS))


class Header(NamedTuple):
    names: list[str]
    separator: str
    text: str  # as the file spells it


def read_table(
    lines: Lines, column: str, tabs: bool = False, reject: Reject = stop
) -> tuple[list[str], Iterator[Row]]:
    """The names in the header, which is the row that names `column`, and the rows that are not blank.

    With `tabs` the separator is a tab. Otherwise it is the one that gives the header that column.
    """
    header = find_header(lines, column, tabs)
    if not header:
        _refuse_unless_blank(lines, column, tabs)
        return [], iter(())
    names, separator, text = header
    dialect = _Dialect(
        separator,
        len(names),
        spaced=separator != "\t" and separator + " " in text and not re.search(rf"[{separator}]\w", text),
        quoted=not tabs or text.startswith('"'),
    )
    if text.endswith("\n") and not text.endswith("\r\n"):
        lines.lone_return = _HIDDEN_RETURN  # on some Pythons, pandas leaves one in a cell unquoted
    return names, _Reader(lines, dialect, reject).rows()


def read_rows(
    lines: Lines, separator: str, row: re.Pattern[str] | None = None, reject: Reject = stop
) -> Iterator[Row]:
    """The rows that are not blank, of any width, in a file without a header.

    A line that matches `row` starts a row, even if a stray quote above it is still open.
    """
    return _Reader(lines, _Dialect(separator, spaced=separator != "\t", row=row), reject).rows()


def find_header(lines: Lines, column: str, tabs: bool = False) -> Header | None:
    """Read up to the end of the header. If there is none, nothing is read."""
    above: list[str] = []
    for line in islice(lines, HEADER_LINES):
        for separator in sorted("\t" if tabs else SEPARATORS, key=line.count, reverse=True):
            cells, more = _quoted_row(line, lines, separator, spaced=separator != "\t")
            names = _trimmed(cells or line.rstrip("\r\n").split(separator))
            if position(column, names) is not None and _are_titles(above, line, len(names)):
                separator = separator if tabs or separator in line else _NO_SEPARATOR
                return Header(names, separator, "".join([line, *more]))
            lines.put_back(more)
        above.append(line)
    lines.put_back(above)
    return None


def split_line(line: str, separators: str = SEPARATORS) -> tuple[str, list[str]]:
    """The separator that gives a line the most cells, and those cells."""
    splits = ((each, next(csv.reader([line], delimiter=each), [])) for each in separators)
    return max(((each, _trimmed(cells)) for each, cells in splits), key=lambda split: len(split[1]))


def position(wanted: str, names: Sequence[str]) -> int | None:
    """Where a column is. Letter case and spaces around its name do not matter."""
    if wanted in names:
        return names.index(wanted)
    folded = [name.strip().casefold() for name in names]
    return folded.index(wanted.casefold()) if wanted.casefold() in folded else None


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def _are_titles(above: list[str], header: str, width: int) -> bool:
    """A line as wide as the data is no title: it is the true header, or a row."""
    if width == 1 and len(above) > 1 and split_line(above[0])[1] and not split_line(above[-1])[1]:
        width = 2  # above one column, only a blank line tells a title from a header
    if re.search(r"[,;|][^ ]|\t", header):  # then "Reviews, March" is a phrase, and not two cells
        above = [re.sub(r"[,;|] ", " ", line) for line in above]
    return all(len(split_line(line)[1]) < width for line in above)


def _refuse_unless_blank(lines: Lines, column: str, tabs: bool) -> None:
    head = list(islice((line for line in lines if line.strip()), 5))
    if not head:
        return
    names = max((split_line(line, "\t" if tabs else SEPARATORS)[1] for line in head), key=len)
    advice = "Name another with --column, or make the header the first row."
    if tabs and find_header(Lines(head, lines.name), column):
        advice = "TSV is split at tabs. For another separator, pass --input-format csv."
    shown = ", ".join(repr(name[:40]) for name in names[:20])
    raise InputError(f"{lines.name} has no column {column!r}, only {shown}. {advice}")


def _quoted_row(line: str, lines: Lines, separator: str, spaced: bool) -> tuple[list[str] | None, list[str]]:
    """The cells of the row that starts there, or None if its quotes are wrong; and the other lines taken."""
    more: list[str] = []

    def source() -> Iterator[str]:
        yield line
        for following in islice(lines, MAX_ROW_LINES):
            more.append(following)
            yield following

    try:
        return next(csv.reader(source(), delimiter=separator, skipinitialspace=spaced, strict=True)), more
    except csv.Error:
        lines.put_back(more)  # so a stray quote costs one line, and not all that follow
        return None, []


@dataclass(frozen=True)
class _Dialect:
    separator: str
    width: int | None = None  # of the header
    spaced: bool = False  # a space after a separator is no part of the cell
    quoted: bool = False  # it is known that quotes enclose cells, which in TSV they may not
    row: re.Pattern[str] | None = None


class _BadRow(Exception):
    pass


class _Reader:
    def __init__(self, lines: Lines, dialect: _Dialect, reject: Reject) -> None:
        self._lines, self._dialect, self._reject = lines, dialect, reject
        self._bare_quotes = False  # one was seen that no CSV writer would have left

    def rows(self) -> Iterator[Row]:
        lines, dialect = self._lines, self._dialect
        for line in lines:
            number = lines.number
            try:
                cells = self._quoted(line) if '"' in line else self._split(line)
                # In a table of one column, "" is a row that has no text.
                if cells[0].strip() or "".join(cells).strip() or (dialect.width == 1 and '"' in line):
                    yield number, self._checked(cells) if dialect.width else cells
            except _BadRow as problem:
                self._reject(f"{lines.name}, line {number}: {problem}")

    def _split(self, line: str) -> list[str]:
        cells = line.rstrip("\r\n").split(self._dialect.separator)
        return [cells[0], *(cell.lstrip(" ") for cell in cells[1:])] if self._dialect.spaced else cells

    def _quoted(self, line: str) -> list[str]:
        separator, spaced = self._dialect.separator, self._dialect.spaced
        cells, more = _quoted_row(line, self._lines, separator, spaced)
        if separator == "\t":
            return self._quoted_or_bare(line, cells, more)
        if not (cells and self._fits(cells)):  # as in: 1, "a, b"
            self._lines.put_back(more)
            cells, more = _quoted_row(line, self._lines, separator, spaced=True)
        if cells is None:
            raise _BadRow(
                f"a quoted cell is not closed properly in {MAX_ROW_LINES:,} lines. Double each quote in it."
            )
        if not self._fits(cells):
            self._lines.put_back(more)
        return cells

    def _quoted_or_bare(self, line: str, cells: list[str] | None, more: list[str]) -> list[str]:
        """Much TSV has no quoting at all, so a cell may simply start with a quotation mark."""
        bare, dialect = self._split(line), self._dialect
        is_row: Callable[[str], object] = dialect.row.match if dialect.row else self._is_row
        if cells is None or cells == bare or not self._fits(cells):
            self._bare_quotes |= not dialect.quoted and not dialect.row and self._fits(bare)
        elif not more:
            return bare if self._bare_quotes and '""' not in line and self._fits(bare) else cells
        elif dialect.quoted or not (self._fits(bare) and any(map(is_row, more))):
            return cells
        elif not (self._bare_quotes or dialect.row):
            last = self._lines.number
            self._lines.put_back(more)
            raise _BadRow(
                f"the quote that opens here closes on line {last}, so these lines are one row or several. "
                "If cells are quoted, pass --input-format csv. Otherwise take that quote out."
            )
        self._lines.put_back(more)
        return bare

    def _is_row(self, line: str) -> bool:
        return self._fits(self._split(line)) and ("\t" in line or self._dialect.width == 1)

    def _fits(self, cells: list[str]) -> bool:
        width = self._dialect.width
        return not width or len(cells) == width or (len(cells) > width and not "".join(cells[width:]).strip())

    def _checked(self, cells: list[str]) -> list[str]:
        if not self._fits(cells):
            raise _BadRow(
                f"has {len(cells)} cells where the header has {self._dialect.width}. "
                "Quote text that holds a separator or a line break."
            )
        if (text := "".join(cells)).isascii():
            return cells
        if is_undecoded(text):
            raise _BadRow(NOT_TEXT)
        return [cell.replace(_HIDDEN_RETURN, "\r") for cell in cells]
