"""Princeton's disambiguated glosses, as the merged XML files of the WordNet Gloss Corpus."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from lexdb.errors import InputError
from lexdb.files import read_text
from lexdb.ingest.source import Batch, File, Format, Request, Rows, Source, each_file, slug
from lexdb.text.keys import word_key

UNTAGGED = "purposefully_ignored%"


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    yield Source(
        slug("glosstag", file.stem),
        "gloss-tags",
        f"Disambiguated glosses, {file.stem}",
        batches=_Reader(file).batches(request.encoding),
        self_named=True,
    )


class _Reader:
    def __init__(self, file: File) -> None:
        self.file = file
        self.rows = Rows({"gloss_tags": "synset sense key in_example"})
        self.synset, self.in_example = "", False

    def batches(self, encoding: str | None) -> Iterator[Batch]:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        try:
            with self.file.path.open("rb") as stream:
                for text in read_text(stream, self.file.name, encoding):
                    parser.Parse(text)
            parser.Parse("", True)
        except expat.ExpatError as error:
            raise InputError(
                f"{self.file.name}, line {error.lineno}: the XML is malformed or cut short "
                f"({expat.ErrorString(error.code)}). Get the file again."
            ) from error
        yield from self.rows.batches()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "wordnet" and attributes.get("ver", "3.0") != "3.0":
            raise InputError(f"{self.file.name} is for WordNet {attributes['ver']}. Use the edition for 3.0.")
        if tag == "synset":
            self.synset, self.in_example = f"{attributes.get('ofs')}-{attributes.get('pos')}", False
        elif tag in ("def", "ex"):
            self.in_example = tag == "ex"
        elif tag == "id" and not (sense := attributes.get("sk", UNTAGGED)).startswith(UNTAGGED):
            key = word_key(sense.rpartition("%")[0])
            self.rows.adder("gloss_tags")((self.synset, sense, key, self.in_example))


def _recognises(file: File) -> bool:
    return file.head.lstrip().startswith("<") and bool(re.search(r"<wordnet\b[^>]*>\s*<synset\b", file.head))


FORMAT = Format("glosstag", each_file(_recognises, "glosstag"), read)
