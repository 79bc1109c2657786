"""lexdb's own CoNLL-U, JSON Lines and review sheets, with a person's corrections."""

import re
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus import review, tagged_json
from lexdb.corpus.conllu import NAMES_A_SENSE
from lexdb.corpus.corrected import read_corrected
from lexdb.corpus.inputs import Input
from lexdb.files import Lines, plain_suffix, read_text
from lexdb.ingest.evidence.settings import SAMPLE_CHARACTERS, language, settings
from lexdb.ingest.evidence.tagged import token_rows
from lexdb.ingest.source import File, Format, Request, Source, each_file, slug

CONLLU_WORD = re.compile(r"^\d+(\t[^\t\n]*){9}\r?$", re.MULTILINE)


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    assert request.loaded
    name = re.sub(r"\.(gz|bz2|xz|zst)$", "", file.name, flags=re.IGNORECASE)  # it is unpacked already
    gold = read_corrected(
        request.loaded.connection(), Input(name, file.path), request.encoding, request.reviewed
    )
    senses = pa.array(map(gold.answers.get, gold.tokens["id"].to_pylist()), pa.list_(pa.string()))
    rows = token_rows(gold.tokens).append_column("senses", senses)
    rows = rows.filter(pc.is_in(rows["sentence"], rows["sentence"].filter(senses.is_valid()).unique()))
    sample = " ".join(gold.tokens["text"][:SAMPLE_CHARACTERS].to_pylist())
    source = Source(slug(file.stem), "tagged", file.stem, language(file, request))
    source.batches = [("tokens", rows), settings(request, sample)]
    source.depends_on = lambda: gold.answers
    yield source


def _recognises(file: File) -> bool:
    if plain_suffix(file.name) == ".conllu" or CONLLU_WORD.search(file.head):
        with file.path.open("rb") as stream:  # a treebank without senses is no source
            return any(
                map(
                    re.compile(NAMES_A_SENSE).search,
                    Lines(read_text(stream, file.name, None, False), file.name),
                )
            )
    return bool(tagged_json.START.match(file.head) or review.is_sheet(file.head))


FORMAT = Format("corrections", each_file(_recognises, "corrections"), read)
