"""Tell what each file is from its content."""

import re

from lexdb.corpus.cells import split_line
from lexdb.errors import InputError, OptionError
from lexdb.files import plain_suffix
from lexdb.ingest import evidence, ili, visdic
from lexdb.ingest.evidence import corrections
from lexdb.ingest.lmf import document
from lexdb.ingest.source import File, Format, Request
from lexdb.ingest.tables import omw, spreadsheet
from lexdb.ingest.wndb import folder

Group = tuple[Format, list[File]]

# Those that refer to no other source. They are loaded first, since a table may refer to them.
SELF_CONTAINED = [folder.FORMAT, document.FORMAT, visdic.FORMAT, ili.FORMAT]
# In the order in which they may claim a file. A table's rows may start with ILIs, and pairs with offsets.
FORMATS: list[Format] = [
    *(
        folder.FORMAT,
        document.FORMAT,
        visdic.FORMAT,
        corrections.FORMAT,
        omw.FORMAT,
        spreadsheet.FORMAT,
        ili.FORMAT,
    ),
    *evidence.FORMATS,
    omw.UNTYPED_FORMAT,
]
CONVERTER = "Convert it to WN-LMF with github.com/jmccrae/gwn-scala-api: gwn -i FILE -f {} -o wn.xml -t WNLMF"
# Formats that are not read: a pattern of a file's name, one of how it starts, and what to do.
UNREAD = [
    (
        r"\.ya?ml$",
        r"(?m)^\s+(partOfSpeech|members|sense):",
        "is Open English WordNet's YAML source. To get WN-LMF, run python scripts/from_yaml.py in its "
        "repository and ingest wn.xml. Or ingest a release by name, such as oewn:2024",
    ),
    ("", r'(?s)\A\s*[{[].*("@context"|"@graph"|"writtenForm")', f"is JSON-LD. {CONVERTER.format('JSON')}"),
    ("", r"(?im)^\s*@?prefix \w*: *<|\A<http\S+> <http", f"is RDF Turtle. {CONVERTER.format('RDF')}"),
    ("", r"<rdf:RDF", f"is RDF/XML. {CONVERTER.format('RDF')}"),
    (r"/xl/workbook\.xml$|\.ods/content\.xml$", "", "is a workbook. Save its sheet as CSV, in UTF-8"),
]


def recognise(files: list[File], request: Request) -> tuple[list[Group], list[File]]:
    """The groups of files to read, each with its format, and the files that no format took."""
    formats = [format for format in FORMATS if request.as_ in (None, format.name)]
    if not formats:
        names = dict.fromkeys(format.name for format in FORMATS)
        raise OptionError(f"Unknown --as {request.as_}. Choose from: {', '.join(names)}.")
    groups = []
    for format in formats:
        claimed = format.claim(files, request)
        groups += [(format, group) for group in claimed]
        taken = {file for group in claimed for file in group}
        files = [file for file in files if file not in taken]
    return sorted(groups, key=lambda group: group[0] not in SELF_CONTAINED), files


def refusal(name: str, files: list[File]) -> InputError:
    """Why none of these files is read, and what to do about it."""
    for ending, start, advice in UNREAD:
        if any(re.search(ending, file.name) and re.search(start, file.head) for file in files):
            return InputError(f"{name} {advice}.")
    columns = ""
    if len(files) == 1 and plain_suffix(name) in (".csv", ".tsv", ".tab"):
        header = max((split_line(line)[1] for line in files[0].head.splitlines()[:5]), key=len, default=[])
        columns = (
            f" As a table it has no column lemma, only {', '.join(repr(cell[:40]) for cell in header[:20])}: "
            "give it a header, and say which is which with --columns lemma=NAME,definition=NAME."
        )
    return InputError(
        f"{name} holds nothing that lexdb recognises.{columns} It reads WN-LMF, WNDB folders, VisDic, "
        "tables, OMW tab files, ILI maps, vectors and tagged corpora. "
        "For plain text to learn from, add --as text."
    )
