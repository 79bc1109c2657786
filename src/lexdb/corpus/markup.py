"""HTML and Markdown: the text that a reader sees, and where each stretch of it is in the file."""

import html
import re
from collections.abc import Iterable, Iterator
from html.parser import HTMLParser
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from lexdb.corpus.piece import Document, Integers, Origin, Passage, Piece, bounds
from lexdb.errors import InputError
from lexdb.files import MAX_LINE_CHARACTERS

FORMATS = ("html", "markdown")
_BREAK = "\n\n"  # which ends a sentence
_NOT_PROSE = {"script", "style", "pre", "template", "svg", "math", "textarea"}
_INLINE_CODE = {"code", "kbd", "samp", "var", "tt", "rt", "rp"}
_INLINE = {"a", "abbr", "b", "bdi", "bdo", "big", "cite", "data", "del", "dfn", "em", "font", "i", "ins"}
_INLINE |= {"mark", "nobr", "q", "ruby", "s", "small", "span", "strike", "strong", "time", "u", "wbr"}
_SPACING = {"br", "img", "sub", "sup", "input", *_INLINE_CODE} - {"rt", "rp"}
_INLINE_MARKDOWN = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_ENTITY_OR_GAP = re.compile(r"&#?\w{1,32};?|[ \t\r\n]{2,}|[\t\r\n]")


class _Stretch(NamedTuple):
    text: str
    start: int  # in the file
    end: int


def read(chunks: Iterable[str], name: str, format: str) -> Document:
    taken, size = [], 0
    for chunk in chunks:
        taken.append(chunk)
        if (size := size + len(chunk)) > MAX_LINE_CHARACTERS:
            raise InputError(
                f"{name} is longer than the limit of {MAX_LINE_CHARACTERS:,} characters. Split it."
            )
    source = "".join(taken)
    stretches = [
        each for each in (_Html().read(source) if format == "html" else _markdown(source)) if each.text
    ]
    texts, starts, ends = zip(_Stretch(" ", 0, 0), *stretches, strict=True)
    edges = np.cumsum([0, *map(len, texts)])
    return Document(name, ["".join(texts)], origin=Origin(source, 0, edges, np.array(starts), np.array(ends)))


class _Html(HTMLParser):
    """It may read several fragments, as Markdown has them, and remembers which elements are open."""

    def __init__(self) -> None:
        super().__init__()
        self._hidden: list[str] = []  # the open elements whose content is not prose

    @property
    def is_hiding(self) -> bool:
        return bool(self._hidden)

    def read(self, source: str, offset: int = 0) -> list[_Stretch]:
        self.reset()
        self._source, self._offset = source, offset
        self._lines = [0, *(found.end() for found in re.finditer("\n", source))]
        self._found: list[_Stretch] = []
        # Entities are decoded here, where their lengths are known. Browsers take <![ for a comment.
        self.feed(source.replace("&", "_").replace("<![", "<!_"))
        self.close()
        return self._found

    def end_block(self) -> None:
        """Inline code that was never closed ends here."""
        while self._hidden and self._hidden[-1] in _INLINE_CODE:
            self._hidden.pop()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._boundary(tag)
        if tag in _NOT_PROSE or tag in _INLINE_CODE:
            self._hidden.append(tag)

    def handle_endtag(self, tag: str) -> None:
        while tag in self._hidden and self._hidden.pop() != tag:
            pass
        self._boundary(tag)

    def handle_data(self, data: str) -> None:
        start = self._position()
        end = start + len(data)
        if self._hidden:
            return
        for found in _ENTITY_OR_GAP.finditer(self._source, start, end):
            self._add(self._source[start : found.start()], start, found.start())
            self._add(" " if found[0].isspace() else html.unescape(found[0]), *found.span())
            start = found.end()
        self._add(self._source[start:end], start, end)

    def _boundary(self, tag: str) -> None:
        if tag in _SPACING:
            self._add(" ", self._position(), self._position())
        elif tag not in _INLINE and tag not in _INLINE_CODE:
            self.end_block()
            self._add(_BREAK, self._position(), self._position())

    def _position(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def _add(self, text: str, start: int, end: int) -> None:
        self._found.append(_Stretch(text, self._offset + start, self._offset + end))


def _markdown(source: str) -> Iterator[_Stretch]:
    from pyromark import Options, events_with_range

    options = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES | Options.ENABLE_STRIKETHROUGH
    options |= Options.ENABLE_TASKLISTS | Options.ENABLE_HEADING_ATTRIBUTES | Options.ENABLE_GFM
    options |= Options.ENABLE_YAML_STYLE_METADATA_BLOCKS | Options.ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS
    # The parser counts bytes, of which all but a character's first are 10xxxxxx.
    later_bytes = np.flatnonzero(np.frombuffer(source.encode(), np.uint8) >> 6 == 2)
    markup, done = _Html(), 0
    for event, place in events_with_range(source, options=options):
        start, end = (place[edge] - int(later_bytes.searchsorted(place[edge])) for edge in ("start", "end"))
        [(kind, value)] = event.items() if isinstance(event, dict) else [(event, None)]
        element = next(iter(value)) if isinstance(value, dict) else value
        if start < done:
            continue
        if kind == "Text":
            if not markup.is_hiding:
                yield _Stretch(str(value), start, end)
        elif kind == "InlineHtml":
            yield from markup.read(source[start:end], start)
        elif kind not in ("Start", "End"):  # code, a line break, a footnote's mark
            yield _Stretch(" ", start, start)
        elif element not in _INLINE_MARKDOWN:
            markup.end_block()
            yield _Stretch(_BREAK, start, start) if kind == "Start" else _Stretch(_BREAK, end, end)
            if element == "HtmlBlock":
                yield from markup.read(source[start:end], start)
            if element in ("HtmlBlock", "CodeBlock", "MetadataBlock"):
                done = end


def offsets(piece: Piece, part: Integers, start: Integers, end: Integers) -> tuple[Integers, Integers]:
    """The offsets in their files of some stretches of text, each of which is in the `part` of that index."""
    start, end, firsts = start.copy(), end.copy(), bounds(part, len(piece.parts))
    for index, each in enumerate(piece.parts):
        if isinstance(each, Passage) and each.origin:
            rows = slice(firsts[index], firsts[index + 1])
            start[rows], end[rows] = each.origin.offsets(start[rows], end[rows])
    return start, end


def as_in_files(piece: Piece) -> Piece:
    """With each token placed and spelt as its file has it."""
    origins = [each.origin if isinstance(each, Passage) else None for each in piece.parts]
    if not any(origins):
        return piece
    tokens = piece.tokens
    part = piece.sentences["part"].to_numpy()[tokens["sentence"].to_numpy()]
    start, end = offsets(piece, part, tokens["start"].to_numpy(), tokens["end"].to_numpy())
    places = zip(map(origins.__getitem__, part.tolist()), start.tolist(), end.tolist(), strict=True)
    texts = [
        origin.source[first - origin.offset : last - origin.offset] if origin else text
        for (origin, first, last), text in zip(places, tokens["text"].to_pylist(), strict=True)
    ]
    for name, column in {"text": pa.array(texts, pa.string()), "start": start, "end": end}.items():
        tokens = tokens.set_column(tokens.column_names.index(name), name, [column])
    return piece._replace(tokens=tokens)
