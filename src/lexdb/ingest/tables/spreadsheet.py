"""A wordnet or glossary as a table with a header, and a row per sense."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property

from lexdb.corpus.cells import find_header, position, read_table
from lexdb.errors import InputError, OptionError
from lexdb.files import Lines, plain_suffix, read_lines
from lexdb.ingest.source import Batch, File, Format, Request, Source, slug
from lexdb.ingest.tables.draft import Draft, spelling
from lexdb.ingest.tables.naming import Naming, Synset
from lexdb.ingest.words import POS_CODES, Attributes
from lexdb.store.pwn30 import pwn30_ilis
from lexdb.store.relations import relation_types

COLUMNS = ("lemma", "pos", "synset", "definition", "example", "forms", "count", "always", "extends")
HINT = "hint_"  # starts the columns that are there only for the person who fills the table in
YES, NO = ("yes", "y", "true", "1", "x"), ("no", "n", "false", "0", "")
# lexdb puts this before text that a spreadsheet would run as a formula.
GUARD = re.compile(r"^'(?=\s*[=+\-@＝＋－＠]|[\t\r\n])")

Cells = dict[str, str]  # those that are not blank, by column


def parse_columns(columns: str | Mapping[str, str]) -> dict[str, str]:
    """`lemma=Word,definition=Gloss`, or the other way round, as the user's name for each of our columns."""
    pairs = (
        [pair.partition("=")[::2] for pair in columns.split(",")]
        if isinstance(columns, str)
        else columns.items()
    )
    found = {}
    for ours, theirs in pairs:
        if not _is_known(_plain(ours)):
            ours, theirs = theirs, ours
        if not _is_known(_plain(ours)) or not theirs.strip():
            raise OptionError(
                f"--columns takes pairs such as lemma=Word,definition=Gloss, not {theirs}={ours}. "
                f"One side is a relation or one of: {', '.join(COLUMNS)}."
            )
        found[_plain(ours)] = theirs.strip()
    return found


def _plain(name: str) -> str:
    return "_".join(name.lower().split())


def _is_known(column: str) -> bool:
    return column in COLUMNS or column in relation_types()


def _claim(files: list[File], request: Request) -> list[list[File]]:
    if request.as_ == "table" or (request.columns and len(files) == 1):
        return [[file] for file in files]
    return [[file] for file in files if _recognises(file, request.columns.get("lemma", "lemma"))]


def _recognises(file: File, column: str) -> bool:
    lines = Lines([file.head], file.name)
    header = find_header(lines, column)
    # What lexdb tag writes has lemmas too.
    if not header or {"start", "end"} <= set(header.names):
        return False
    return plain_suffix(file.name) in (".csv", ".tsv") or (len(header.names) > 1 and lines.number <= 5)


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    reader = _Reader(file, request)
    source = Source(reader.id, "wordnet", file.stem, reader.lang, attributes={"language": reader.lang})
    source.extends = reader.base if reader.base != source.id else None
    source.batches = reader.batches(source)
    source.depends_on = lambda: [*reader.naming.looked_up(), *sorted(request.columns.items())]
    yield source


class _Reader:
    def __init__(self, file: File, request: Request) -> None:
        self.file, self.request = file, request
        column = request.columns.get("lemma", "lemma")
        header = find_header(Lines([file.head], file.name), column)
        with file.path.open("rb") as stream:
            lines = read_lines(stream, file.name, request.encoding)
            try:
                names, rows = read_table(lines, column, tabs=bool(header and header.separator == "\t"))
                self.header_line, self.columns = lines.number, self._columns(names)
                self.rows = [(line, self._cells(cells)) for line, cells in rows]
            except InputError as error:  # its advice is in the options of lexdb tag
                message = error.message.replace("--column,", "--columns lemma=NAME,")
                raise InputError(message.replace("pass --input-format csv", "save it as CSV")) from error
        _complete_offsets([cells for _, cells in self.rows])
        self.lang, self.base = self._language_and_base()
        self.id = request.id or slug(file.stem, self.lang)

    def _language_and_base(self) -> tuple[str, str | None]:
        """That of --lang, else of the wordnet that it adds to or replaces, else the usual default."""
        bases = {cells["extends"].strip() for _, cells in self.rows if "extends" in cells}
        if len(bases) > 1 or len(self.request.langs) > 1:
            raise InputError(
                f"{self.file.name} can have only one language and extend only one wordnet, not "
                f"{' and '.join(sorted(bases if len(bases) > 1 else self.request.langs)[:5])}."
            )
        base, wordnets = (
            min(bases, default=None),
            self.request.loaded.wordnets() if self.request.loaded else [],
        )
        langs = [lang for id, lang, _ in wordnets if id == base]
        if base and not langs and not self.request.langs:
            raise InputError(f"{self.file.name} extends {base}, which is not loaded. Load it, or add --lang.")
        langs += [lang for _, lang, origin in wordnets if origin == self.file.name]
        return next(iter([*self.request.langs, *langs, self.request.default_lang])), base

    @cached_property
    def names(self) -> dict[int, str]:
        """Each line's synset. A new concept is named after its word, so that its id is stable."""
        names = {line: cells["synset"] for line, cells in self.rows if "synset" in cells}
        taken = Counter({name.strip().lower(): 1 for name in names.values()})
        for line, cells in self.rows:
            if line not in names and "lemma" in cells:
                name = stem = f"new-{slug(spelling(cells['lemma']))}"
                while taken[name]:
                    taken[stem] += 1
                    name = f"{stem}-{taken[stem]}"
                names[line], taken[name] = f"{self.id}-{name}", 1
        return names

    @cached_property
    def naming(self) -> Naming:
        rows = [(self.names[line], cells) for line, cells in self.rows if line in self.names]
        links = [(name, *link) for name, cells in rows for link in self._links(cells)]
        names = dict.fromkeys([*(name for name, _ in rows), *(target for *_, target in links)])
        naming = Naming(names, self.id, self.file, self.request.loaded)
        for name, cells in rows:
            if "synset" not in cells:
                naming.synsets[name].pos = None  # the -a of "vitamin A" is none
        stated = {name: pos for name, cells in reversed(rows) if (pos := _pos(cells))}
        naming.settle_pos(stated, {name: upper for name, type, upper in links if type.endswith("hypernym")})
        return naming

    def batches(self, source: Source) -> Iterator[Batch]:
        self.draft = Draft(self.file, source, self.naming)
        others = [column for column in self.columns if not _is_known(column) and not column.startswith(HINT)]
        filled = Counter(column for _, cells in self.rows for column in cells)
        for column in filter(filled.get, others):
            self._unknown_column(column)
            source.skipped[f"cells under {column}"] = filled[column]
        # A sense may have several rows, and one of them is enough to say so.
        worded = [(line, cells) for line, cells in self.rows if "lemma" in cells]
        self.always = {self._sense(line, cells) for line, cells in worded if _always(cells) in YES}
        seen: dict[object, int] = {}
        for line, cells in self.rows:
            if cells.keys() <= {"synset", "pos", "extends"}:
                source.skipped["rows not filled in"] += 1
            elif line not in self.names:
                self.draft.problem("blank", line, "the row has neither a lemma nor a synset")
            elif (first := seen.setdefault(tuple(cells.items()), line)) != line:
                self.draft.problem("duplicate", line, f"the row repeats line {first}")
            elif synset := self.draft.synset(self.names[line], line, cells.get("synset", "")):
                self._row(
                    line, synset, cells, {f"column {name}": cells[name] for name in others if name in cells}
                )
        yield from self.draft.finish()

    def _columns(self, names: list[str]) -> list[str]:
        """Ours by our names, and the user's own as they are."""
        columns = [_plain(name) if _is_known(_plain(name)) else name.strip() for name in names]
        for ours, theirs in self.request.columns.items():
            if (place := position(theirs, names)) is None:
                raise InputError(
                    f"{self.file.name} has no column {theirs!r}, only {', '.join(map(repr, names))}."
                )
            columns = [f"their {name}" if name == ours else name for name in columns]
            columns[place] = ours
        columns = [column or f"column {place}" for place, column in enumerate(columns, 1)]
        if twice := [column for column, count in Counter(columns).items() if count > 1]:
            raise InputError(
                f"{self.file.name} has two columns {twice[0]!r}. Put the cells of one in further rows."
            )
        return columns

    def _cells(self, cells: list[str]) -> Cells:
        pairs = zip(self.columns, cells, strict=False)
        return {
            name: GUARD.sub("", cell) for name, cell in pairs if cell.strip() and not name.startswith(HINT)
        }

    def _sense(self, line: int, cells: Cells) -> tuple[str, str]:
        return self.naming.synsets[self.names[line]].id, spelling(cells["lemma"])

    def _links(self, cells: Cells) -> Iterator[tuple[str, str]]:
        for column in filter(relation_types().__contains__, cells):
            yield from ((column, target) for target in _several(cells[column]))

    def _unknown_column(self, column: str) -> None:
        if near := difflib.get_close_matches(_plain(column), relation_types(), 1, 0.85):
            message = f"the column {column} is no relation of WN-LMF's. The nearest is {near[0]}"
            self.draft.problem("unknown-relation", self.header_line, message)
        else:
            message = (
                f"the column {column} is only kept for export. To use it, say which it is with --columns"
            )
            self.draft.problem("unknown-column", self.header_line, message)

    def _row(self, line: int, synset: Synset, cells: Cells, notes: Attributes) -> None:
        draft, always = self.draft, _always(cells)
        if "pos" in cells and not _pos(cells):
            draft.problem(
                "bad-value", line, f"{cells['pos'][:40]!r} is no part of speech: n, v, a or r", synset
            )
        if always not in YES + NO:
            draft.problem("bad-value", line, f"always is yes or no, not {always[:40]!r}", synset)
        if "lemma" in cells:
            draft.word(
                synset, cells["lemma"], line, notes, _pos(cells), self._sense(line, cells) in self.always
            )
            for form in _several(cells.get("forms", "")):
                draft.form(synset, form, line)
            if "count" in cells:
                draft.count(synset, spelling(cells["lemma"]), cells["count"], line)
        elif notes or cells.keys() & {"forms", "count", "always"}:
            draft.problem("blank", line, "the row has no lemma for its other cells", synset)
        for column, table in (("definition", "glosses"), ("example", "examples")):
            if column in cells:
                draft.text(table, synset, cells[column], line)
        for type, target in self._links(cells):
            draft.link(synset, type, target, line)


def _complete_offsets(rows: list[Cells]) -> None:
    """Where most synsets are an offset with its part of speech in another column, join the two."""
    numbered = [cells for cells in rows if cells.get("synset", "").strip().isdecimal()]
    known = sum(f"{cells['synset'].strip():0>8}-{_pos(cells)}" in pwn30_ilis() for cells in numbered)
    for cells in filter(_pos, rows) if 2 * known > len(numbered) else ():
        for column in cells.keys() & {"synset", *relation_types()}:
            names = _several(cells[column])
            cells[column] = ";".join(f"{n:0>8}-{_pos(cells)}" if n.isdecimal() else n for n in names)


def _pos(cells: Cells) -> str | None:
    return POS_CODES.get(cells.get("pos", "").strip(" .").lower())


def _always(cells: Cells) -> str:
    return cells.get("always", "").strip().lower()


def _several(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(";") if part.strip()]


FORMAT = Format("table", _claim, read)
