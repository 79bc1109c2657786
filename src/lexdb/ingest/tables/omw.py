"""Tab files in the style of the Open Multilingual Wordnet.

A row is a synset, a type such as `ita:lemma`, and its cells. Some files have no types: a row is then an
offset, a lemma, and perhaps its forms.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from lexdb.corpus.cells import Row
from lexdb.ingest.cells import is_mostly, read_cells
from lexdb.ingest.source import Batch, File, Format, Request, Source, each_file, slug
from lexdb.ingest.tables.draft import Draft, spelling
from lexdb.ingest.tables.naming import Naming, Synset
from lexdb.ingest.words import BATCH_ROWS, Attributes, as_json, unstated_language
from lexdb.languages import language_tag
from lexdb.store.relations import relation_types

ROW = re.compile(
    r'(?:[^\t;,]*\d[^\t;,]*|[^\t;,]+(?=[\t;,]\W*[\w-]+:))([\t;,])\s*"?\s*'
    r'(?:lemma(?::\w+)*|def|exe|(?:[a-z]{2,3}(?:-\w+)*|synrel):[\w:]+)(?: \d+)?\s*"?\s*\1',
    re.IGNORECASE,
)
UNTYPED_ROW = re.compile(r'\W*\d{8}-[a-z]"?\s*?([\t;,])\s*\S', re.IGNORECASE)
TYPE = re.compile(r"(?:([a-z]{2,3}(?:-\w+)*|synrel):)?(\w+)(?::(\S+))?(?:\s+\d+)?", re.IGNORECASE)
NUMBERED_NAME = re.compile(r"\W*(.*\d-[a-z]|i\d+|\S+\.[nvars]\.\d+)\W*", re.IGNORECASE)
# A type, a score, a flag or a part of speech.
NO_WORD = re.compile(r":|^(0|1|\d\.\d+|[a-z]|noun|verb|adj|adv)$", re.IGNORECASE)
KINDS = ("lemma", "def", "exe", "count", "pron")
MOST_WORDS_IN_A_FORM = 5


class RowType(NamedTuple):
    code: str | None  # of its language, as written
    lang: str | None
    kind: str
    subtype: str | None  # `root`, in arb:lemma:root


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    row = ROW if any(map(ROW.match, file.head.splitlines())) else UNTYPED_ROW
    label, code, url, license = _header(file, row, request.encoding)
    code = code or _language_of_rows(file) or unstated_language(file, request)
    lang = language_tag(code)
    source = Source(
        slug(label or file.stem, lang),
        "wordnet",
        label or file.stem,
        lang,
        license=license or None,
        url=url or None,
        self_named=bool(label),
        attributes={"language": code},
        other_id=slug(label or file.stem, lang, code),
    )
    reader = _Reader(file, source, request, row)
    source.batches, source.depends_on = reader.batches(), lambda: reader.naming.looked_up()
    yield source


def _header(file: File, row: re.Pattern[str], encoding: str | None) -> list[str]:
    """The label, language, address and licence in the comment above the rows."""
    rows = (cells for _, cells in read_cells(file, row, encoding))
    for cells in takewhile(lambda cells: not row.match("\t".join(cells)) or "#" in cells[0], rows):
        label, code, url, license, *_ = map(str.strip, "\t".join([*cells, "", "", ""]).split("\t"))
        if label.startswith("#") and re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", code):
            return [label.lstrip("# "), code, url, license]
    return [""] * 4


def _language_of_rows(file: File) -> str | None:
    """That of most lemmas."""
    codes = re.findall(r"\b([a-z]{2,3})(?:-\w+)*:lemma\b", file.head.lower())
    return max(sorted(set(codes)), key=codes.count, default=None)


@cache
def _row_type(text: str) -> RowType:
    if not (match := TYPE.fullmatch(text.strip())):
        return RowType(None, None, "", None)
    code, kind = match[1] and match[1].lower(), match[2].lower()
    if code == "def":  # def:0
        code, kind = None, code
    return RowType(code, language_tag(code) if code and kind in KINDS else None, kind, match[3])


class _Reader:
    def __init__(self, file: File, source: Source, request: Request, row: re.Pattern[str]) -> None:
        self.file, self.source, self.request, self.row = file, source, request, row
        self.later: list[
            tuple[Synset, RowType, list[str], int]
        ] = []  # rows about a word that may follow them

    @cached_property
    def rows(self) -> list[Row]:
        """All of them, since only all the offsets tell their version. An untyped row becomes typed ones."""
        cells = read_cells(self.file, self.row, self.request.encoding)
        rows = [row for row in cells if not row[1][0].lstrip().startswith("#")]
        return rows if self.row is ROW else [(line, typed) for line, cells in rows for typed in _typed(cells)]

    @cached_property
    def quoted(self) -> dict[int, str]:
        """The lines with a cell in quotes. They may belong to the text, so an export keeps them."""
        if b'\t"' not in self.file.path.read_bytes():
            return {}
        return {number: line for number, line in self.file.lines(self.request.encoding) if '\t"' in line}

    @cached_property
    def kinds(self) -> set[str]:
        return {_row_type(type).kind for type in {cells[1] for _, cells in self.rows if len(cells) > 2}}

    @cached_property
    def naming(self) -> Naming:
        whole = [cells for _, cells in self.rows if len(cells) > 2]
        links = [cells for cells in whole if self._is_link(cells)] if self.kinds - {*KINDS} else []
        names = dict.fromkeys([*(cells[0] for cells in whole), *(cells[2] for cells in links)])
        naming = Naming(names, self.request.id or self.source.id, self.file, self.request.loaded)
        naming.settle_pos({}, {cells[0]: cells[2] for cells in links if "hypernym" in cells[1].lower()})
        return naming

    def batches(self) -> Iterator[Batch]:
        self.draft = Draft(self.file, self.source, self.naming, not self.kinds <= {"lemma", "def", "exe"})
        for line, cells in self.rows:
            self._row(line, cells)
            if not line % BATCH_ROWS:
                yield from self.draft.rows.batches()
        for row in self.later:
            self._about_a_word(*row)
        yield from self.draft.finish()

    def _is_link(self, cells: list[str]) -> bool:
        """A type that points at a synset is a relation, even if it is misspelt."""
        kind = _row_type(cells[1]).kind
        return kind not in KINDS and (kind in relation_types() or bool(NUMBERED_NAME.fullmatch(cells[2])))

    def _row(self, line: int, cells: list[str]) -> None:
        type = _row_type(cells[1]) if len(cells) > 2 and cells[0].strip() else None
        if not type or (type.kind not in KINDS and not self._is_link(cells)):
            self._other(line, cells)
        elif not (synset := self.draft.synset(cells[0], line)):
            self._keep(line, cells)
        elif type.kind in ("def", "exe"):
            self._text(line, synset, type, cells)
        elif type.kind not in KINDS:
            self.draft.link(synset, type.kind, cells[2], line)
            self._note(line, synset, cells[3:])
        elif type.lang and type.lang != self.source.lang:
            self.draft.problem(
                "other-language", line, f"a word in {type.lang}, not {self.source.lang}", synset
            )
            self._keep(line, cells)
        elif type.kind != "lemma":
            self.later.append((synset, type, cells, line))
        elif type.subtype:
            self.draft.form(
                synset, cells[2], line, {"type": type.subtype} | self._note(line, synset, cells[3:])
            )
        else:
            self.draft.word(
                synset, cells[2], line, self._note(line, synset, cells[3:]) if cells[3:] else None
            )

    def _other(self, line: int, cells: list[str]) -> None:
        if len(cells) < 3 or not NUMBERED_NAME.fullmatch(cells[0]):
            self.draft.problem("bad-row", line, f"not synset, type and text: {' '.join(cells)[:80]}")
            return
        what = f"rows of type {cells[1][:40]}"
        if not self.source.skipped[what]:
            self.draft.problem("unknown-type", line, f"{what} are left out")
        self.source.skipped[what] += 1
        self._keep(line, cells)

    def _keep(self, line: int, cells: list[str]) -> None:
        """A row that is not loaded still comes back in an export."""
        self.draft.add["details"](("row", None, None, None, "\t".join(cells), line, None))

    def _note(self, line: int, synset: Synset, cells: list[str]) -> Attributes:
        if not (note := "\t".join(cells).rstrip()):
            return {}
        self.draft.problem("extra-cells", line, f"only a note, after the text: {note.strip()[:80]}", synset)
        return {"note": note}

    def _text(self, line: int, synset: Synset, type: RowType, cells: list[str]) -> None:
        # Its number is a cell of its own, unless it ends the type.
        numbered = not cells[1].strip()[-1].isdigit() and (cells[2].strip().isdigit() or not cells[2].strip())
        text, *more = cells[3 if numbered else 2 :] or [""]
        attributes = self._note(line, synset, more) if more else {}
        if type.code and type.lang != self.source.lang:
            attributes["code"] = type.code
        if line in self.quoted and f'\t"{text}"' in self.quoted[line]:
            attributes["quoted"] = "yes"
        if not text.strip():
            self._keep(line, cells)
        self.draft.text(
            "glosses" if type.kind == "def" else "examples", synset, text, line, type.lang, attributes
        )

    def _about_a_word(self, synset: Synset, type: RowType, cells: list[str], line: int) -> None:
        lemma, values = spelling(cells[2]), [cell.strip() for cell in cells[3:]] or [""]
        if lemma not in dict(self.draft.words[synset.id]):
            self.draft.problem("dangling-reference", line, f"{synset.id} has no word {lemma}", synset)
            self._keep(line, cells)
        elif type.kind == "count":
            self.draft.count(synset, lemma, values[0], line)
        else:
            stated = zip(("variety", "audio", "notation"), values[1:], strict=False)
            attributes = as_json({name: value for name, value in stated if value})
            row = "Pronunciation", synset.id, f"{lemma}-{synset.pos}", 0, values[0], line, attributes
            self.draft.add["details"](row)


def _typed(cells: list[str]) -> list[list[str]]:
    if len(cells) < 2 or not NUMBERED_NAME.fullmatch(cells[0]):
        return [cells[:2]]
    forms = (form.strip() for cell in cells[2:] for form in cell.split(","))
    return [[cells[0], "lemma", cells[1]], *([cells[0], "lemma:form", form] for form in forms if form)]


def _is_untyped(file: File) -> bool:
    """Under a header, or with glosses or codes in them, the columns mean something else."""
    if not is_mostly(file, UNTYPED_ROW):
        return False
    lines = [line for line in file.head.splitlines() if line.strip(' \t;,"')[:1] not in ("", "#")]
    separator = next(match[1] for line in lines if (match := UNTYPED_ROW.match(line)))
    if separator in lines[0] and not UNTYPED_ROW.match(lines[0]):
        return False
    words = [word.strip() for line in lines for word in re.split(f"[,{separator}]", line)[1:]]
    others = sum(bool(NO_WORD.search(word)) or len(word.split()) > MOST_WORDS_IN_A_FORM for word in words)
    return 10 * others <= len(lines)


FORMAT = Format("omw-tab", each_file(lambda file: is_mostly(file, ROW), "omw-tab"), read)
UNTYPED_FORMAT = Format("omw-tab", each_file(_is_untyped), read)
