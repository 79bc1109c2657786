"""Read a file of pairs to compare."""

import csv
import sys
from contextlib import nullcontext
from pathlib import Path

from lexdb.corpus.cells import split_header
from lexdb.errors import LexdbError
from lexdb.files import open_bytes, read_lines


def read_pairs(path: Path, encoding: str | None) -> list[tuple[str, str]]:
    """The first two cells of each row that is not blank. The first such row shows the separator."""
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as stream:
        lines = list(read_lines(open_bytes(stream), str(path), encoding))
    first = next((line for line in lines if line.strip()), "")
    delimiter = "\t" if "\t" in first else split_header(first)[0]
    pairs = []
    for number, line in enumerate(lines, 1):
        cells = [
            cell.strip()
            for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=delimiter != "\t"))
        ]
        if any(cells):
            if len(cells) < 2:
                raise LexdbError(
                    f"{path}, line {number}: is not a pair. Put two words or sense names on each line, "
                    "with a tab or a comma between them."
                )
            pairs.append((cells[0], cells[1]))
    return pairs
