"""Open Multilingual Wordnet tab files: a row per lemma, gloss or example of a WordNet 3.0 synset."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

from lexdb.errors import LexdbError
from lexdb.ingest.cells import is_mostly, read_cells
from lexdb.ingest.source import Batch, File, Format, Request, Rows, Source, each_file, slug
from lexdb.ingest.words import BATCH_ROWS, GAPS, written_form
from lexdb.languages import language_tag
from lexdb.store.pwn30 import pwn30_ilis
from lexdb.text.keys import word_key

ROW = re.compile(r'\W*\d{8}-[nvars]"?\s*?([\t;,])\s*"?\s*(?:[\w-]+:)?(?:lemma|def|exe)\b', re.IGNORECASE)
OFFSET = re.compile(r"\W*\d{8}-[nvars]\b", re.IGNORECASE)
COLUMNS = {
    "synsets": "synset pos ili line",
    "senses": "lemma key pos synset line",
    "forms": "form form_key lemma key pos",
    "glosses": "synset lang text line",
    "examples": "synset lang text line",
}


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    label, lang, url, license = _header(file, request.encoding)
    lang = lang or _language_without_header(file, request)
    source = Source(
        slug(label or file.stem, lang),
        "wordnet",
        label or file.stem,
        lang,
        license=license or None,
        url=url or None,
        self_named=bool(label),
    )
    source.batches = _Reader(file, source).batches(read_cells(file, ROW, request.encoding))
    yield source


def _header(file: File, encoding: str | None) -> list[str]:
    """The label, language, address and licence in the comment above the rows."""
    rows = (cells for _, cells in read_cells(file, ROW, encoding))
    for cells in takewhile(lambda cells: not OFFSET.match(cells[0]), rows):
        label, lang, url, license, *_ = map(str.strip, "\t".join([*cells, "", "", ""]).split("\t"))
        if label.startswith("#") and re.fullmatch(r"[A-Za-z]{2,3}([-_]\w+)*", lang):
            return [label.lstrip("# "), language_tag(lang), url, license]
    return [""] * 4


def _language_without_header(file: File, request: Request) -> str:
    stated = {
        language_tag(code) for code in re.findall(r"\b([A-Za-z]{2,3}):lemma\b", file.head, re.IGNORECASE)
    }
    if len(languages := stated or set(request.langs)) != 1:
        raise LexdbError(
            f"{file.name} has no header line that names its language. Add --lang, such as --lang it."
        )
    return languages.pop()


@cache
def _row_type(text: str) -> tuple[str | None, str]:
    """The language and the kind of a row: `arb:lemma:root` gives `ar` and `form`."""
    match = re.fullmatch(r"(?:([a-z]{2,3})(?:-\w+)*:)?(lemma|def|exe)(:.+)?", text.strip().lower())
    if not match:
        return None, "other"
    return match[1] and language_tag(match[1]), "form" if match[2] == "lemma" and match[3] else match[2]


class _Reader:
    def __init__(self, file: File, source: Source) -> None:
        self.file, self.source = file, source
        self.rows = Rows(COLUMNS)
        self.add = {table: self.rows.adder(table) for table in COLUMNS}
        self.latest: dict[str, str | None] = {}  # each synset so far, with its latest lemma
        self.unknown: set[str] = set()

    def batches(self, rows: Iterator[tuple[int, list[str]]]) -> Iterator[Batch]:
        for line, cells in rows:
            if synset := self._synset(line, cells):
                self._row(line, synset, cells)
            if not line % BATCH_ROWS:
                yield from self.rows.batches()
        if len(self.unknown) > len(self.latest):
            raise LexdbError(
                f"{self.file.name}: {len(self.unknown):,} of its {len(self.unknown) + len(self.latest):,} "
                f"offsets, such as {min(self.unknown)}, are not in WordNet 3.0. The file seems to use "
                "those of another version, which would give words the wrong meanings. Map them to 3.0 first."
            )
        yield from self.rows.batches()

    def _synset(self, line: int, cells: list[str]) -> str | None:
        """The synset of a row that can be loaded."""
        if len(cells) > 2 and cells[0] in self.latest:
            return cells[0]
        name = cells[0].strip().lower().replace("-s", "-a")
        if len(cells) > 2 and name in pwn30_ilis():
            if name not in self.latest:
                self.latest[name] = None
                self.add["synsets"]((name, name[-1], pwn30_ilis()[name], line))
            return name
        if len(cells) > 2 and OFFSET.fullmatch(name):
            self.unknown.add(name)
            self.rows.problem("unknown-offset", self.file, line, f"{name} is no WordNet 3.0 synset")
        elif not name.startswith("#"):
            self.rows.problem(
                "bad-row", self.file, line, f"not offset, type and text: {' '.join(cells)[:80]}"
            )
        return None

    def _row(self, line: int, synset: str, cells: list[str]) -> None:
        lang, kind = _row_type(cells[1])
        is_text = kind in ("def", "exe")
        start = (
            3 if is_text and (cells[2].strip().isdigit() or not cells[2].strip()) else 2
        )  # past its number
        text, *more = cells[start:] or [""]
        if kind == "other":
            self.source.skipped[f"rows of type {cells[1][:40]}"] += 1
            return
        if more and (rest := " ".join(more).strip()):
            self.rows.problem("extra-cells", self.file, line, f"not loaded after the text: {rest[:80]}")
        if is_text:
            self._text(line, synset, "glosses" if kind == "def" else "examples", lang, " ".join(text.split()))
        elif lang and lang != self.source.lang:
            self.rows.problem("other-language", self.file, line, f"a word in {lang}, not {self.source.lang}")
        else:
            self._word(line, synset, kind, written_form(" ".join(text.replace("_", " ").split())))

    def _text(self, line: int, synset: str, table: str, lang: str | None, text: str) -> None:
        if text:
            self.add[table]((synset, lang or self.source.lang, text, line))
        else:
            self.rows.problem("blank", self.file, line, f"{synset} has a row without text")

    def _word(self, line: int, synset: str, kind: str, word: str) -> None:
        if not word:
            self.rows.problem("blank", self.file, line, f"{synset} has a row without a word")
        elif word in GAPS:
            self.source.skipped["lexical gaps"] += 1
        elif kind == "lemma":
            self.latest[synset] = word
            self.add["senses"]((word, word_key(word), synset[-1], synset, line))
        elif lemma := self.latest[synset]:
            self.add["forms"]((word, word_key(word), lemma, word_key(lemma), synset[-1]))
        else:
            self.rows.problem("dangling-reference", self.file, line, f"no lemma comes before the form {word}")


FORMAT = Format("omw-tab", each_file(lambda file: is_mostly(file, ROW), "omw-tab"), read)
