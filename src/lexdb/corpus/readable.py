"""Tagged sentences for people to read: as a table on a terminal, and as HTML in a notebook."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from lexdb.corpus.objects import Sentence, Token

# In users' text, these could move the cursor or restyle the terminal.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_BOLD, _DIM = "\x1b[1m{}\x1b[0m", "\x1b[2m{}\x1b[0m"


class Row(NamedTuple):
    word: str  # empty for a rival sense
    lemma: str
    sense: str
    confidence: str
    definition: str
    evidence: list[str]


def _rows(sentence: "Sentence") -> Iterator[Row]:
    for token in sentence.tokens:
        for rank, sense in enumerate(token.ranked):
            yield Row(
                "" if rank else _word(token, sentence),
                f"{sense.lemma} ({sense.pos})",
                str(sense.pwn30 or sense.synset),
                "" if sense.confidence is None else f"{sense.confidence:.2f}",
                sense.definition or "",
                [
                    f"{kind.kind} {kind.share:+.0%}" + (f": {', '.join(kind.words)}" if kind.words else "")
                    for kind in getattr(sense, "evidence", ())
                ],
            )


def _word(token: "Token", sentence: "Sentence") -> str:
    return token.text if token.particle is None else f"{token.text} … {sentence.tokens[token.particle].text}"


def as_table(sentence: "Sentence", heading: str | None = None, width: int = 100, colour: bool = False) -> str:
    bold, dim = (_BOLD, _DIM) if colour else ("{}", "{}")
    rows = list(_rows(sentence))
    cells = [[printable(cell) for cell in row[:4]] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    indent = sum(widths) + 2 * len(widths) + 2
    narrow = width - indent < 30  # then definitions go below their rows
    margin = " " * (6 if narrow else indent)
    room = max(width - len(margin), 20)
    lines = [bold.format(line) for line in textwrap.wrap(printable(sentence.text), max(width, 20))]
    if heading:
        lines.insert(0, dim.format(printable(f"# {heading}")))
    for row, shown in zip(rows, cells, strict=True):
        start = "  " + "".join(
            cell + " " * (size - width_of(cell) + 2) for cell, size in zip(shown, widths, strict=True)
        )
        notes = textwrap.wrap(printable(row.definition), room)
        first = "" if narrow or not notes else notes.pop(0)
        for kind in row.evidence:
            notes += map(
                dim.format,
                textwrap.wrap(printable(kind), room, initial_indent="  ", subsequent_indent="    "),
            )
        lines += [(start + first).rstrip(), *(margin + note for note in notes)]
    return "\n".join(lines) + ("\n\n" if rows else f"\n  {dim.format('No word has a sense.')}\n\n")


def as_html(sentence: "Sentence") -> str:
    cell = '<td dir="auto" style="text-align: start">{}</td>'
    rows = (
        "".join(cell.format(escape(text)) for text in row[:4])
        + cell.format("<br>".join(map(escape, [row.definition, *row.evidence])))
        for row in _rows(sentence)
    )
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<p dir="auto"><b>{escape(sentence.text)}</b></p><table>{body}</table>'


def printable(text: str) -> str:
    return _CONTROLS.sub("\N{REPLACEMENT CHARACTER}", " ".join(text.split()))


def width_of(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.category(character) == "Mn" for character in text)
