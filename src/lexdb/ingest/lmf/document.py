"""Stream a WN-LMF file, and give a source per lexicon."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

import pyarrow as pa

from lexdb.errors import InputError, LexdbError
from lexdb.ingest.lmf import halves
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
    for _, group in groupby(_lexicons(file, request.encoding), key=lambda pair: id(pair[0])):
        source, _ = next(group)
        source.batches = (batch for _, batch in group if batch)  # noqa: B031
        found = True
        yield source
    if not found:
        raise InputError(f"{file.name} has no <Lexicon>. Check that it is WN-LMF 1.0 or later.")


def _lexicons(file: File, encoding: str | None) -> Iterator[tuple[Source, Batch | None]]:
    """Each lexicon first alone, and then with each batch of its rows."""
    cut = halves.find_cut(file)
    if cut is None:
        resource = _Resource(file, encoding)
        yield from resource.read()
    else:
        with halves.elsewhere(_read_second_half, file, encoding, cut) as second_half:
            resource = _Resource(file, encoding, halves.first_half(file, cut))
            yield from resource.read()
            assert resource.lexicon
            lexicon, (batches, frames, subcats, skipped) = resource.lexicon, second_half()
            lexicon.leave_entry()
            yield from ((lexicon.source, batch) for batch in [*lexicon.rows.batches(), *batches])
            lexicon.frames |= frames
            lexicon.subcats += subcats
            lexicon.source.skipped += skipped
    resource.finish_lexicon()
    yield from resource.ready


def _read_second_half(file: File, encoding: str | None, cut: int) -> tuple[object, ...]:
    """Its rows, and what can be settled only with the first half."""
    resource = _Resource(file, encoding, halves.second_half(file, cut))
    batches = [batch for _, batch in resource.read() if batch]
    lexicon = resource.lexicon
    assert lexicon
    lexicon.leave_entry()
    by_table = defaultdict(list)
    for table, rows in [*batches, *lexicon.rows.batches()]:
        by_table[table].append(rows)
    # DuckDB writes the parts of one batch on all cores.
    joined = [
        (table, pa.concat_tables(parts, promote_options="default")) for table, parts in by_table.items()
    ]
    return joined, lexicon.frames, lexicon.subcats, lexicon.source.skipped


class _Resource(Document):
    def __init__(self, file: File, encoding: str | None, content: Iterable[bytes] | None = None) -> None:
        super().__init__(file, encoding, content)
        self.parser.StartElementHandler = self._start
        self.lexicon: Lexicon | None = None
        self.readers: dict[str, Callable[[Attributes], None]] = {}
        self.ready: list[tuple[Source, Batch | None]] = []

    def read(self) -> Iterator[tuple[Source, Batch | None]]:
        """All but the last rows of the last lexicon."""
        for _ in self.parse():
            self._flush(BATCH_ROWS)
            yield from self.ready
            self.ready.clear()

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
        self.finish_lexicon()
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

    def finish_lexicon(self) -> None:
        if self.lexicon:
            self.lexicon.finish()
            self._flush(1)

    def _flush(self, at_least: int) -> None:
        if self.lexicon:
            self.ready += [(self.lexicon.source, batch) for batch in self.lexicon.rows.batches(at_least)]


def _recognises(file: File) -> bool:
    return file.head.lstrip().startswith("<") and bool(re.search(r"<(!DOCTYPE )?LexicalResource", file.head))


FORMAT = Format("wn-lmf", each_file(_recognises, "wn-lmf"), read)
