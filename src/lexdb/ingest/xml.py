"""Feed an XML file to expat, safely, and name the line of each error."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from xml.parsers import expat

from lexdb.errors import InputError
from lexdb.files import decode, xml_encoding
from lexdb.ingest.source import File

MAX_TAG_CHARACTERS = 8_000_000
EXTERNAL_DTD = re.compile(r"""(<!DOCTYPE \w+)(\s+(?:SYSTEM|PUBLIC)(?:\s*(?:"[^"]*"|'[^']*'))+)""")


class Document:
    def __init__(self, file: File, encoding: str | None, content: Iterable[bytes] | None = None) -> None:
        """`content` is read in place of the file's own."""
        self._content = content or file.chunks()
        self.file, self._encoding = file, encoding or xml_encoding(file.head.encode())
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.EntityDeclHandler = self._refuse_entity

    def parse(self, root_before: str | None = None) -> Iterator[None]:
        """Pause after each chunk. A file that has no root element gets one, before the text `root_before`."""
        unfinished = 0
        try:
            for text in self._text(root_before):
                place = self.parser.CurrentByteIndex
                self.parser.Parse(text)
                # Expat reads an unfinished tag again with each chunk, so a huge one must be stopped.
                unfinished = unfinished + len(text) if self.parser.CurrentByteIndex == place else 0
                if unfinished > MAX_TAG_CHARACTERS:
                    raise self.error(
                        f"a tag or comment is over {MAX_TAG_CHARACTERS:,} characters. Check that it is closed"
                    )
                yield
            self.parser.Parse("</root>" if root_before else "", True)
            yield
        except expat.ExpatError as error:
            raise self.error(
                f"broken XML ({expat.ErrorString(error.code)}), so nothing was loaded. "
                "Mend it there, or get the file again if it is cut off"
            ) from error

    def error(self, message: str) -> InputError:
        return InputError(f"{self.file.name}, line {self.parser.CurrentLineNumber}: {message}.")

    def _refuse_entity(self, name: str, *_: object) -> None:
        raise self.error(f"it declares the XML entity {name}, which is unsafe. Write its text in its place")

    def _text(self, root_before: str | None) -> Iterator[str]:
        chunks = decode(self._content, self.file.name, self._encoding)
        # Told of a DTD that it does not read, expat would drop an unknown &entity; in silence.
        first = EXTERNAL_DTD.sub(lambda dtd: dtd[1] + "\n" * dtd[2].count("\n"), next(chunks, ""), count=1)
        # A declaration must come first, and blank lines above it still count.
        first = re.sub(r"\A(\s+)(<\?xml[^>]*>)", r"\2\1", first)
        if root_before:
            first = first.replace(root_before, f"<root>{root_before}", 1)
        yield from chain([first], chunks)
