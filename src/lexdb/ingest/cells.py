"""Sources that have no header, and are known by how their rows start."""

import re
from collections.abc import Iterator

from lexdb.corpus.cells import Row, read_rows
from lexdb.files import read_lines
from lexdb.ingest.source import File

TITLE_LINES = 4


def is_mostly(file: File, row: re.Pattern[str]) -> bool:
    """Whether most lines start as `row` says. A README may quote a few."""
    lines = [line for line in file.head.splitlines() if line.strip(' \t;,"')[:1] not in ("", "#")]
    rows = sum(bool(row.match(line)) for line in lines)
    return rows > 0 and 2 * rows >= len(lines) - TITLE_LINES


def read_cells(file: File, row: re.Pattern[str], encoding: str | None) -> Iterator[Row]:
    """The line number and cells of each row that is not empty. The group in `row` finds the separator."""
    matches = map(row.match, file.head.splitlines())
    separator = next((match[1] for match in matches if match and match[1]), "\t")
    with file.path.open("rb") as stream:
        yield from read_rows(read_lines(stream, file.name, encoding), separator, row)
