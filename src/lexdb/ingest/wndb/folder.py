"""Find a WNDB folder, and tell which wordnet it holds."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lexdb.errors import InputError
from lexdb.ingest.source import File, Format, Request, Source, slug
from lexdb.ingest.wndb.codes import POS_OF_FILE
from lexdb.ingest.wndb.reader import Reader
from lexdb.store.pwn30 import pwn30_names

PART = re.compile(
    r"(data|index)\.(noun|verb|adj|adv|sense)|(noun|verb|adj|adv)\.exc|lexnames|cntlist\.rev|sent(s|idx)\.vrb"
)
COPYRIGHT = re.compile(r"^ +\d+ (\w[^\n]*?) (\d[\w.+-]*) Copyright", re.MULTILINE)


def claim(files: list[File], request: Request) -> list[list[File]]:
    folders: dict[Path, list[File]] = defaultdict(list)
    for file in files:
        if PART.fullmatch(file.path.name.lower()):
            folders[Path(file.name).parent].append(file)
    return [parts for parts in folders.values() if _data_files(parts)]


def _data_files(files: list[File]) -> list[File]:
    return [file for file in files if file.stem.lower() == "data"]


def read(files: list[File], request: Request) -> Iterator[Source]:
    parts = {file.path.name.lower(): file for file in files}
    folder = Path(files[0].name).parent
    for name in POS_OF_FILE:
        if (f"data.{name}" in parts) != (f"index.{name}" in parts):
            raise InputError(f"{folder} needs both data.{name} and index.{name}. Ingest a whole WNDB folder.")
    head = "\n".join(file.head[:4000] for file in _data_files(files))
    stated = COPYRIGHT.search(head)
    name, version = stated.groups() if stated else (folder.name, None)
    # Other builds call themselves 3.0 too, but their offsets mean other synsets.
    is_pwn30 = (name, version) == ("WordNet", "3.0") and _has_pwn30_offsets(files, request)
    source = Source(
        "wordnet" if is_pwn30 else slug(name, version),
        "wordnet",
        name,
        "en" if stated or len(request.langs) != 1 else request.langs[0],
        version=version,
        license="CC BY 4.0" if "CC-BY 4.0" in head else "WordNet licence" if "Princeton" in head else None,
        self_named=bool(stated),
    )
    source.batches = Reader(parts, source, request.encoding, is_pwn30).batches()
    yield source


def _has_pwn30_offsets(files: list[File], request: Request) -> bool:
    """Whether next to all are WordNet 3.0's: a copy with a few synsets added by hand still is."""
    offsets = [
        f"{line[:8]}-{POS_OF_FILE[file.path.suffix[1:].lower()]}"
        for file in _data_files(files)
        for _, line in file.lines(request.encoding)
        if line[0].isdigit()
    ]
    return len(set(offsets).difference(pwn30_names())) <= len(offsets) // 10_000


FORMAT = Format("wndb", claim, read)
