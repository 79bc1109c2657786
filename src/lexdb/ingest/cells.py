"""Rows of tab files, as published or as a spreadsheet saves them."""

import csv
import re
from collections.abc import Iterator

from lexdb.errors import LexdbError
from lexdb.ingest.source import File

TITLE_LINES = 4
CELL = re.compile(r'"((?:[^"]|"")*+)"\t|([^\t]*)\t')


def is_mostly(file: File, row: re.Pattern[str]) -> bool:
    """Whether most lines start as `row` says. A README may quote a few."""
    lines = [line for line in file.head.splitlines() if line.strip(' \t;,"')[:1] not in ("", "#")]
    rows = sum(bool(row.match(line)) for line in lines)
    return rows > 0 and 2 * rows >= len(lines) - TITLE_LINES


def read_cells(file: File, row: re.Pattern[str], encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    """The line number and cells of each row that is not empty. The group in `row` finds the separator."""
    matches = map(row.match, file.head.splitlines())
    separator = next((match[1] for match in matches if match and match[1]), "\t")
    rows = _tabbed(file, row, encoding) if separator == "\t" else _delimited(file, separator, encoding)
    return ((line, cells) for line, cells in rows if cells and (cells[0].strip() or "".join(cells).strip()))


def _delimited(file: File, separator: str, encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    lines = (line for _, line in file.lines(encoding))
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        yield from ((rows.line_num, cells) for cells in rows)
    except csv.Error as error:
        raise LexdbError(f"{file.name}, line {rows.line_num}: {error}. Check the quotes there.") from error


def _tabbed(file: File, row: re.Pattern[str], encoding: str | None) -> Iterator[tuple[int, list[str]]]:
    """Published files leave quotes bare and unpaired, so only a cell that is quoted whole is unquoted."""
    held: list[str] = []  # lines that may be one row, with a line break in a quoted cell
    start = 0
    for number, line in file.lines(encoding):
        if held and not row.match(line):
            held.append(line)
            if line.count('"') % 2:
                yield start, _unquoted("".join(held))
                held = []
            continue
        if held:
            yield from enumerate(map(_unquoted, held), start)
            held = []
        if '"' not in line:
            yield number, line.rstrip("\r\n").split("\t")
        elif '\t"' in line and line.count('"') % 2:
            start, held = number, [line]
        else:
            yield number, _unquoted(line)
    yield from enumerate(map(_unquoted, held), start)


def _unquoted(line: str) -> list[str]:
    cells = CELL.findall(line.rstrip("\r\n") + "\t")
    return [quoted.replace('""', '"') or bare for quoted, bare in cells]
