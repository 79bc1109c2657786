"""Stream a WN-LMF file, and give a source per lexicon."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

from lexdb.errors import InputError, LexdbError
from lexdb.ingest.lmf.lexicon import Lexicon
from lexdb.ingest.source import Batch, File, Format, Request, Source, each_file
from lexdb.ingest.words import BATCH_ROWS, Attributes
from lexdb.ingest.xml import Document
from lexdb.languages import language_tag

LEXICONS = ("Lexicon", "LexiconExtension")
ELEMENTS = {name for name in vars(Lexicon) if name[0].isupper()}
VERSION = re.compile(r"<!DOCTYPE[^>]*WN-LMF-(?:relaxed-)?(1\.[0-4])\.dtd")


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    found = False
    for _, group in groupby(_Resource(file, request.encoding).lexicons(), key=lambda pair: id(pair[0])):
        source, _ = next(group)
        source.batches = (batch for _, batch in group if batch)  # noqa: B031
        found = True
        yield source
    if not found:
        raise InputError(f"{file.name} has no <Lexicon>. Check that it is WN-LMF 1.0 or later.")


class _Resource(Document):
    def __init__(self, file: File, encoding: str | None) -> None:
        super().__init__(file, encoding)
        self.parser.StartElementHandler = self._start
        self.lexicon: Lexicon | None = None
        self.readers: dict[str, Callable[[Attributes], None]] = {}
        self.ready: list[tuple[Source, Batch | None]] = []

    def lexicons(self) -> Iterator[tuple[Source, Batch | None]]:
        """Each lexicon first alone, and then with each batch of its rows."""
        for _ in self.parse():
            self._flush(BATCH_ROWS)
            yield from self.ready
            self.ready.clear()
        self._finish_lexicon()
        yield from self.ready

    def _start(self, name: str, attributes: Attributes) -> None:
        try:
            if read := self.readers.get(name):
                read(attributes)
            else:
                self._start_other(name, attributes)
        except KeyError as error:
            raise self.error(f"<{name}> lacks the attribute {error.args[0]}. Add it") from error
        except LexdbError as error:
            raise self.error(error.message.rstrip(".")) from error

    def _start_other(self, name: str, attributes: Attributes) -> None:
        if name in LEXICONS:
            self._start_lexicon(attributes)
        elif name in ELEMENTS:
            raise InputError(f"<{name}> is outside a <Lexicon>. Move it into one")
        elif self.lexicon:
            self.lexicon.skip(name)

    def _start_lexicon(self, attributes: Attributes) -> None:
        self._finish_lexicon()
        name, get = attributes["id"], attributes.get
        source = Source(
            name, "wordnet", get("label", name), language_tag(attributes["language"]), self_named=True
        )
        source.version, source.license, source.url, source.citation = map(
            get, ("version", "license", "url", "citation")
        )
        stated = VERSION.search(self.file.head)
        source.attributes = attributes | ({"WN-LMF": stated[1]} if stated else {})
        self.lexicon = Lexicon(source, self.parser, self.file)
        self.readers = {element: getattr(self.lexicon, element) for element in ELEMENTS}
        self.ready.append((source, None))

    def _finish_lexicon(self) -> None:
        if self.lexicon:
            self.lexicon.finish()
            self._flush(1)

    def _flush(self, at_least: int) -> None:
        if self.lexicon:
            self.ready += [(self.lexicon.source, batch) for batch in self.lexicon.rows.batches(at_least)]


def _recognises(file: File) -> bool:
    return file.head.lstrip().startswith("<") and bool(re.search(r"<(!DOCTYPE )?LexicalResource", file.head))


FORMAT = Format("wn-lmf", each_file(_recognises, "wn-lmf"), read)
