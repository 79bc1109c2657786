"""Stream a WN-LMF file through expat, and give a source per lexicon."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import chain, groupby
from xml.parsers import expat

from lexdb.errors import LexdbError
from lexdb.files import read_text
from lexdb.ingest.lmf.lexicon import Attributes, Lexicon
from lexdb.ingest.source import Batch, File, Format, Request, Source, each_file
from lexdb.ingest.words import BATCH_ROWS
from lexdb.languages import language_tag

MAX_TAG_CHARACTERS = 8_000_000
LEXICONS = ("Lexicon", "LexiconExtension")
ELEMENTS = {name for name in vars(Lexicon) if name[0].isupper()}
WRAPPERS = ("LexicalResource", "ExternalLemma", "ExternalForm")  # they say nothing themselves
# The attributes that are read. The summary counts all others.
ATTRIBUTES = {
    *("id", "ref", "label", "language", "license", "version", "url", "citation", "xml:space", "writtenForm"),
    *(
        "partOfSpeech",
        "synset",
        "n",
        "adjposition",
        "subcat",
        "ili",
        "members",
        "lexfile",
        "relType",
        "target",
    ),
    *("senses", "subcategorizationFrame"),
}
DECLARED_ENCODING = re.compile(r"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)""", re.IGNORECASE)
EXTERNAL_DTD = re.compile(r"""(?<=<!DOCTYPE LexicalResource)\s+(SYSTEM|PUBLIC)(\s*("[^"]*"|'[^']*'))+""")


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    found = False
    for _, group in groupby(_Document(file).parse(request.encoding), key=lambda pair: id(pair[0])):
        source, _ = next(group)
        source.batches = (batch for _, batch in group if batch)  # noqa: B031
        found = True
        yield source
    if not found:
        raise LexdbError(f"{file.name} has no <Lexicon>. Check that it is WN-LMF 1.0 or later.")


class _Document:
    def __init__(self, file: File) -> None:
        self.file = file
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EntityDeclHandler = self._refuse_entity
        self.unfinished = 0
        self.lexicon: Lexicon | None = None
        self.readers: dict[str, Callable[[Attributes], None]] = {}
        # Elements that were not read in full, by their name and those of their attributes.
        self.unread: dict[tuple[str, ...], int] = defaultdict(int)
        self.ready: list[tuple[Source, Batch | None]] = []

    def parse(self, encoding: str | None) -> Iterator[tuple[Source, Batch | None]]:
        """Each lexicon first alone, and then with each batch of its rows."""
        try:
            for text in _text(self.file, encoding):
                self._feed(text)
                self._flush(BATCH_ROWS)
                yield from self.ready
                self.ready.clear()
            self.parser.Parse("", True)
        except expat.ExpatError as error:
            raise self._error(
                f"broken XML ({expat.ErrorString(error.code)}), so nothing was loaded. "
                "Mend it there, or get the file again if it is cut off"
            ) from error
        self._finish_lexicon()
        yield from self.ready

    def _feed(self, text: str) -> None:
        """Expat reads an unfinished tag again with each chunk, so a huge one must be stopped."""
        place = self.parser.CurrentByteIndex
        self.parser.Parse(text)
        self.unfinished = self.unfinished + len(text) if self.parser.CurrentByteIndex == place else 0
        if self.unfinished > MAX_TAG_CHARACTERS:
            raise self._error(
                f"a tag or comment is over {MAX_TAG_CHARACTERS:,} characters. Check that it is closed"
            )

    def _start(self, name: str, attributes: Attributes) -> None:
        try:
            if read := self.readers.get(name):
                read(attributes)
            else:
                self._start_other(name, attributes)
        except KeyError as error:
            raise self._error(f"<{name}> lacks the attribute {error.args[0]}. Add it") from error
        except LexdbError as error:
            raise self._error(error.message.rstrip(".")) from error
        if not ATTRIBUTES.issuperset(attributes):
            self.unread[name, *attributes] += 1

    def _start_other(self, name: str, attributes: Attributes) -> None:
        if name in LEXICONS:
            self._start_lexicon(attributes)
        elif name in ELEMENTS:
            raise LexdbError(f"<{name}> is outside a <Lexicon>. Move it into one")
        else:
            attributes.clear()
            if name not in WRAPPERS:
                self.unread[name,] += 1

    def _start_lexicon(self, attributes: Attributes) -> None:
        self._finish_lexicon()
        name, get = attributes["id"], attributes.get
        source = Source(
            name, "wordnet", get("label", name), language_tag(attributes["language"]), self_named=True
        )
        source.version, source.license, source.url, source.citation = map(
            get, ("version", "license", "url", "citation")
        )
        self.lexicon = Lexicon(source, self.parser, self.file)
        self.readers = {element: getattr(self.lexicon, element) for element in ELEMENTS}
        self.ready.append((source, None))

    def _finish_lexicon(self) -> None:
        if not self.lexicon:
            return
        self.lexicon.finish()
        self._flush(1)
        skipped = self.lexicon.source.skipped
        for (name, *attributes), count in self.unread.items():
            for what in [f"{name} {other}" for other in attributes if other not in ATTRIBUTES] or [
                f"<{name}>"
            ]:
                skipped[what] += count
        self.unread.clear()

    def _flush(self, at_least: int) -> None:
        if self.lexicon:
            self.ready += [(self.lexicon.source, batch) for batch in self.lexicon.rows.batches(at_least)]

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self._error(f"it declares the XML entity {name}, which is unsafe. Write its text in its place")

    def _error(self, message: str) -> LexdbError:
        return LexdbError(f"{self.file.name}, line {self.parser.CurrentLineNumber}: {message}.")


def _text(file: File, encoding: str | None) -> Iterator[str]:
    declared = DECLARED_ENCODING.match(file.head)
    with file.path.open("rb") as stream:
        chunks = read_text(stream, file.name, encoding or (declared[1] if declared else None))
        # Told of a DTD that it does not read, expat would drop an unknown &entity; in silence.
        first = EXTERNAL_DTD.sub(lambda match: "\n" * match[0].count("\n"), next(chunks, ""), count=1)
        # A declaration must come first, and blank lines above it still count.
        first = re.sub(r"\A(\s+)(<\?xml[^>]*>)", r"\2\1", first)
        yield from chain([first], chunks)


def _recognises(file: File) -> bool:
    return file.head.lstrip().startswith("<") and bool(re.search(r"<(!DOCTYPE )?LexicalResource", file.head))


FORMAT = Format("wn-lmf", each_file(_recognises, "wn-lmf"), read)
