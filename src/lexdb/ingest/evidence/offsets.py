"""Files keyed by WordNet 3.0 offsets: information content, and SyntagNet's pairs of synsets."""

import re
from collections.abc import Iterator

import pyarrow as pa

from lexdb.errors import InputError
from lexdb.ingest.cells import is_mostly, read_cells
from lexdb.ingest.source import Batch, File, Format, Request, Rows, Source, each_file, slug
from lexdb.store.pwn30 import pwn30_ilis
from lexdb.text.keys import word_key

OFFSET = re.compile(r"(\d{1,8})-?([nvars])", re.IGNORECASE)
PAIR_ROW = re.compile(r'\s*"?\d{8}-?[nvars]"?\s*?([\t,;])\s*"?\d{8}-?[nvars]\b', re.IGNORECASE)
COUNT_ROW = re.compile(r"\s*(\d{1,8}[nv])\s+(\d+\.?\d*(?:e[-+]?\d+)?)(\s+ROOT)?\s*", re.IGNORECASE)
MAX_UNKNOWN_SHARE = 0.5


class _Offsets:
    """Turns offsets into concepts, and notes those that WordNet 3.0 lacks."""

    def __init__(self, file: File, rows: Rows) -> None:
        self.file, self.rows = file, rows
        self.seen = self.unknown = 0

    def concept(self, text: str, line: int) -> int | None:
        match = OFFSET.fullmatch(text.strip().lower())
        if not match:
            raise InputError(f"{self.file.name}, line {line}: {text!r} is not a synset such as 02084071n.")
        concept = pwn30_ilis().get(f"{match[1]:0>8}-{match[2].replace('s', 'a')}")
        self.seen += 1
        if not concept:
            self.unknown += 1
            self.rows.problem("unknown-offset", self.file, line, f"{text} is no WordNet 3.0 synset")
        return concept

    def check_version(self) -> None:
        if self.unknown >= MAX_UNKNOWN_SHARE * self.seen:
            raise InputError(
                f"{self.file.name}: only {self.seen - self.unknown:,} of its {self.seen:,} offsets are "
                "WordNet 3.0's. Use the file's edition for 3.0."
            )


def _read_counts(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    yield Source(
        slug(file.stem),
        "information-content",
        f"Information content, {file.stem}",
        batches=_counts(file, request),
        self_named=True,
    )


def _counts(file: File, request: Request) -> Iterator[Batch]:
    rows = Rows({})
    offsets, counts, totals = _Offsets(file, rows), {}, {"n": 0.0, "v": 0.0}
    for number, line in file.lines(request.encoding):
        if row := COUNT_ROW.fullmatch(line):
            pos, count = row[1][-1].lower(), float(row[2])
            totals[pos] += count if row[3] else 0
            if concept := offsets.concept(row[1], number):
                counts[concept] = pos, count
        elif offsets.seen and line.strip():
            raise InputError(
                f"{file.name}, line {number}: expected a synset and its count, such as 1930n 69661."
            )
    offsets.check_version()
    if any(count > totals[pos] for pos, count in counts.values()):
        raise InputError(
            f"{file.name}: a count is above the sum of the lines marked ROOT. Get the file again."
        )
    columns = {
        "concept": list(counts),
        "count": [count for _, count in counts.values()],
        "total": [totals[pos] for pos, _ in counts.values()],
    }
    yield "information_content", pa.table(columns)
    yield from rows.batches()


def _read_pairs(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    source = Source(slug(file.stem), "pairs", file.stem, batches=_pairs(file, request))
    if title := re.match(r"\s*#\s*(SyntagNet) ([\d.]+) .*LICENSE: (.+?) - (\S+)", file.head):
        source.label, source.version, source.license, source.url = title.groups()
        source.id, source.self_named = "syntagnet", True
    yield source


def _pairs(file: File, request: Request) -> Iterator[Batch]:
    rows = Rows({"synset_pairs": "concept key other_concept other_key"})
    offsets, add, seen = _Offsets(file, rows), rows.adder("synset_pairs"), set()
    for line, cells in read_cells(file, PAIR_ROW, request.encoding):
        if cells[0].lstrip().startswith("#") or not (offsets.seen or OFFSET.fullmatch(cells[0].strip())):
            continue  # a comment, or a title above the first pair
        if len(cells) < 2 or (len(cells) < 5 and "".join(cells[2:]).strip()):
            raise InputError(
                f"{file.name}, line {line}: expected two synsets, and then perhaps each one's lemma and "
                "part of speech. Mend that line."
            )
        keys = [word_key("".join(cells[at : at + 1])) or None for at in (2, 4)]
        first, second = zip((offsets.concept(cell, line) for cell in cells[:2]), keys, strict=True)
        if first[0] and second[0] and (pair := frozenset((first, second))) not in seen:
            seen.add(pair)
            add((*first, *second))
    offsets.check_version()
    yield from rows.batches()


INFORMATION_CONTENT = Format(
    "information-content",
    each_file(
        lambda file: "wnver::" in file.head[:200] and is_mostly(file, COUNT_ROW), "information-content"
    ),
    _read_counts,
)
PAIRS = Format("pairs", each_file(lambda file: is_mostly(file, PAIR_ROW), "pairs"), _read_pairs)
