"""The text of an XML element. Expat is quicker when it reports text and end tags only here."""

from collections import Counter
from collections.abc import Callable
from xml.parsers.expat import XMLParserType


class Text:
    def __init__(self, parser: XMLParserType, skipped: Counter[str]) -> None:
        self._parser, self._skipped = parser, skipped
        self._start = parser.StartElementHandler
        self._pieces: list[str] = []
        self._depth = 0

    def read(self, attributes: dict[str, str], use: Callable[[str], None]) -> None:
        """Call `use` with the text of the element that has just started, once it ends."""
        parser = self._parser
        self.attributes, self.line, self._use = attributes, parser.CurrentLineNumber, use
        parser.StartElementHandler, parser.EndElementHandler = self._start_inner, self._end
        parser.CharacterDataHandler = self._pieces.append

    def _start_inner(self, name: str, _: object) -> None:
        self._depth += 1
        self._skipped[f"<{name}> marks in text"] += 1

    def _end(self, _: str) -> None:
        if self._depth:
            self._depth -= 1
            return
        parser = self._parser
        parser.StartElementHandler = self._start
        parser.EndElementHandler = parser.CharacterDataHandler = None
        text = "".join(self._pieces)
        self._pieces.clear()
        if self.attributes.get("xml:space") == "preserve":
            self.attributes["text"] = text  # its exact spelling
            self._use(text.strip())
        else:
            self._use(" ".join(text.split()))
