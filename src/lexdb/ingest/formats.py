"""Tell what each file is from its content."""

from lexdb.errors import LexdbError
from lexdb.ingest import evidence, ili, tab
from lexdb.ingest.lmf import document
from lexdb.ingest.source import File, Format, Request
from lexdb.ingest.wndb import folder

Group = tuple[Format, list[File]]

FORMATS: list[Format] = [folder.FORMAT, document.FORMAT, tab.FORMAT, ili.FORMAT, *evidence.FORMATS]


def recognise(files: list[File], request: Request) -> tuple[list[Group], list[File]]:
    """The groups of files to read, each with its format, and the files that no format took."""
    formats = [format for format in FORMATS if request.as_ in (None, format.name)]
    if not formats:
        raise LexdbError(f"Unknown --as {request.as_}. Choose from: {', '.join(f.name for f in FORMATS)}.")
    groups = []
    for format in formats:
        claimed = format.claim(files, request)
        groups += [(format, group) for group in claimed]
        taken = {file for group in claimed for file in group}
        files = [file for file in files if file not in taken]
    return groups, files
