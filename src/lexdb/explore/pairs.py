"""Read a file of pairs to compare."""

import sys
from contextlib import nullcontext
from pathlib import Path

from lexdb.corpus.cells import read_rows, split_line
from lexdb.errors import InputError
from lexdb.files import Lines, open_bytes, plain_suffix, read_lines


def read_pairs(path: Path, encoding: str | None) -> list[tuple[str, str]]:
    """The first two cells of each row that is not blank. The first such row shows the separator."""
    with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as stream:
        lines = list(read_lines(open_bytes(stream), str(path), encoding))
    first = next((line for line in lines if line.strip()), "")
    separator = "\t" if "\t" in first or plain_suffix(path.name) == ".tsv" else split_line(first)[0]
    pairs = []
    for number, cells in read_rows(Lines(lines, str(path)), separator):
        if len(cells) < 2 or "\n" in cells[0] + cells[1]:
            raise InputError(
                f"{path}, line {number}: is not a pair. Put two words or sense names on each line, "
                "with a tab between them, or a comma unless the file is a .tsv."
            )
        pairs.append((cells[0].strip(), cells[1].strip()))
    return pairs
