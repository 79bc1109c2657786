"""ILI maps: a row per interlingual id, with a wordnet's offset or with a definition and status."""

import re
from collections.abc import Iterator

from lexdb.ingest.cells import is_mostly, read_cells
from lexdb.ingest.source import Batch, File, Format, Request, Rows, Source, each_file, slug
from lexdb.ingest.words import ILI

ROW = re.compile(r'\W*i\d+"? *(?:([\t;,])|$)', re.IGNORECASE)
CONFIDENCE = re.compile(r"[01](\.\d+)?")
OFFSET = re.compile(r"\d{8}-[nvars]")


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    source = Source(slug(file.stem), "ili", file.stem)
    source.batches = _batches(file, source, request.encoding)
    yield source


def _batches(file: File, source: Source, encoding: str | None) -> Iterator[Batch]:
    rows = Rows({"ilis": "ili synset confidence definition status"})
    add, header = rows.adder("ilis"), ["ili", "definition", "status"]
    for line, row in read_cells(file, ROW, encoding):
        first = row[0].strip().lower()
        if first == "ili":
            header = [name.strip().lower() for name in row]
        elif ILI.fullmatch(first):
            named = {
                name: cell.strip() for name, cell in zip(header[1:], row[1:], strict=False) if cell.strip()
            }
            offset = next((name for name, cell in named.items() if OFFSET.fullmatch(cell.lower())), None)
            synset = named.pop(offset).lower().replace("-s", "-a") if offset else None
            sure = next((name for name, cell in named.items() if CONFIDENCE.fullmatch(cell)), None)
            confidence = float(named.pop(sure)) if synset and sure else None
            add(
                (int(first[1:]), synset, confidence, named.pop("definition", None), named.pop("status", None))
            )
            source.skipped.update(f"cells under {name}" for name in named)
        elif not first.startswith("#"):
            rows.problem("bad-row", file, line, f"does not start with an ILI: {' '.join(row)[:80]}")
    yield from rows.batches()


FORMAT = Format("ili", each_file(lambda file: is_mostly(file, ROW), "ili"), read)
