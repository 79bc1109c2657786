"""Write a wordnet as a tab file or as a table. Both name a synset so that ingest finds its concept again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import langcodes
import pyarrow as pa

from lexdb.corpus.spreadsheet import delimited
from lexdb.export.wordnet import Form, Link, Sense, Synset, Text, Wordnet
from lexdb.ingest.tables.naming import POS_ENDING
from lexdb.ingest.words import Attributes
from lexdb.store.pwn30 import pwn30_names

ALWAYS_WRITTEN = ("synset", "lemma", "pos", "definition", "example")
BREAK = re.compile(r"[\t\r\n]")
QUOTED = re.compile(r'"([^"]|"")*"')


class Fact(NamedTuple):
    """One thing that a synset has. `kind` is a tab file's type for it."""

    line: int
    kind: str
    cells: list[str]
    attributes: Attributes
    lang: str | None = None
    sense: Sense | None = None  # if it is about one


def write_tab(wordnet: Wordnet, metadata: Attributes) -> Iterator[str]:
    was_tab = wordnet.format == "omw-tab"
    code = (wordnet.attributes.get("language") if was_tab else None) or _three_letters(wordnet.lang)
    about = wordnet.metadata | metadata
    yield (
        "\t".join(map(_cell, [f"# {about['label']}", code, about["url"] or "", about["license"] or ""]))
        + "\n"
    )
    rows = [(detail.line, detail.text.split("\t")) for detail in wordnet.details if detail.element == "row"]
    facts = _Facts(wordnet, for_tab=True)
    for synset in wordnet.synsets.values():
        numbers: Counter[str] = Counter()
        name = facts.name(synset)
        for line, kind, cells, attributes, lang, sense in facts.of(synset):
            own = lang in (None, wordnet.lang)
            type = f"{code if own else attributes.get('code') or _three_letters(lang)}:{kind}"
            cells = [_cell(cell, "quoted" in attributes) for cell in cells]
            if kind in ("def", "exe"):
                cells = [str(numbers[type]), *cells]
                numbers[type] += 1
            if kind == "lemma" and sense:
                wordnet.left_out.update(_own_cells(attributes).keys())
                wordnet.left_out["cells under always"] += sense.always
            notes = attributes["note"].split("\t") if was_tab and "note" in attributes else []
            rows.append((line, [_cell(name), type, *cells, *notes]))
    if was_tab:
        rows.sort(key=lambda row: row[0])
    yield from ("\t".join(cells) + "\n" for _, cells in rows)


def write_table(wordnet: Wordnet, separator: str) -> Iterator[str]:
    facts, rows = _Facts(wordnet, for_tab=False), []
    was_table = wordnet.format == "table"
    linked = {link.target for synset in wordnet.synsets.values() for link in synset.links}
    for synset in wordnet.synsets.values():
        own = _rows(wordnet, list(facts.of(synset)))
        is_new = synset.attributes.get("name") == "" and len(own) == 1 and synset not in linked
        about = {"synset": "" if is_new else facts.name(synset), "pos": synset.pos or ""}
        about |= {"extends": wordnet.extends} if was_table and wordnet.extends else {}
        rows += [(place, about | row) for place, row in own.items()]
    wordnet.left_out["rows that were not loaded"] += sum(
        detail.element == "row" for detail in wordnet.details
    )
    cells = [row for _, row in (sorted(rows, key=lambda row: row[0]) if was_table else rows)]
    columns = dict.fromkeys([*ALWAYS_WRITTEN, *(column for row in cells for column in row)])
    table = pa.table(
        {column: pa.array([row.get(column) for row in cells], pa.string()) for column in columns}
    )
    yield delimited(table, separator).decode()


def _rows(wordnet: Wordnet, facts: list[Fact]) -> dict[int, Attributes]:
    """A table's cells go back to their lines. Otherwise the nth word, gloss and example share a row."""
    rows: dict[int, Attributes] = defaultdict(dict)
    places: dict[str, Iterator[int]] = defaultdict(count)
    place = 0
    for line, kind, cells, attributes, lang, sense in facts:
        if kind == "pron" or lang not in (None, wordnet.lang):
            wordnet.left_out["pronunciations" if kind == "pron" else "texts in other languages"] += 1
            continue
        if wordnet.format == "table":
            place = line
        elif kind in ("lemma", "def", "exe"):
            place = next(places[kind])
        elif not sense:
            place = 0
        row = rows[place]
        if kind == "lemma" and sense:
            row |= {"lemma": cells[0], "pos": sense.entry.pos or ""} | _own_cells(attributes)
            row |= {"always": "yes"} if sense.always else {}
        elif kind == "count":
            row["count"] = str(int(row.get("count", 0)) + int(cells[1]))
        else:
            column = {"def": "definition", "exe": "example"}.get(kind, "forms" if "lemma:" in kind else kind)
            row[column] = f"{row[column]};{cells[0]}" if column in row else cells[0]
        if wordnet.format == "omw-tab" and "note" in attributes:
            row["note"] = attributes["note"]
    return rows


def _own_cells(attributes: Attributes) -> Attributes:
    return {
        name.removeprefix("column "): cell for name, cell in attributes.items() if name.startswith("column ")
    }


class _Facts:
    def __init__(self, wordnet: Wordnet, for_tab: bool) -> None:
        self.wordnet, self.for_tab = wordnet, for_tab
        self.was_rows = wordnet.format in ("omw-tab", "table")
        self.given: set[int] = set()  # the forms, pronunciations and counts so far, by identity
        wordnet.left_out["verb frames"] += sum(map(len, wordnet.frames.values()))
        wordnet.left_out["entries without a sense"] += sum(not entry.senses for entry in wordnet.entries)

    def name(self, synset: Synset) -> str:
        """As it was typed, else by its concept. In a tab file an own id must tell its part of speech."""
        concept = synset.concept or 2**32
        if self.was_rows:
            name = synset.attributes.get("name") or synset.id
        elif concept < 2**32:
            name = pwn30_names()[concept - 1] if concept <= len(pwn30_names()) else f"i{concept}"
        else:
            name = synset.id if self.wordnet.format == "wn-lmf" else f"{self.wordnet.id}-{synset.id}"
        if self.for_tab and self.wordnet.format != "omw-tab" and concept >= 2**32 and not synset.external:
            ending = POS_ENDING.fullmatch(name)
            return (
                name
                if ending and ending[1].replace("s", "a") == synset.pos
                else f"{name}-{synset.pos or 'u'}"
            )
        return name

    def of(self, synset: Synset) -> Iterator[Fact]:
        order = {id: place for place, id in enumerate((synset.members or "").split())}
        senses = sorted(
            synset.senses, key=lambda s: order.get(s.id or "", order.get(s.entry.id or "", len(order)))
        )
        for sense in senses:
            yield from self._of_sense(sense, synset)
        for text in [*synset.texts, *(text for sense in senses for text in sense.texts)]:
            if text.element == "ILIDefinition":
                self.wordnet.left_out["ILI definitions"] += 1
            elif text.element != "Count" and text.text:
                written = text.attributes.get("text", text.text) if self.was_rows else text.text
                kind = "def" if text.element == "Definition" else "exe"
                yield Fact(text.line, kind, [written], text.attributes, text.lang)
        yield from (self._link(link, None) for link in synset.links)

    def _of_sense(self, sense: Sense, synset: Synset) -> Iterator[Fact]:
        if not (lemma := sense.entry.lemma) or not lemma.text:
            self.wordnet.left_out["senses of a base's words"] += 1
            return
        written = sense.attributes.get("writtenForm") or lemma.attributes.get("writtenForm", lemma.text)
        yield Fact(sense.line, "lemma", [written], sense.attributes, sense=sense)
        for form in sense.entry.forms:
            if form.text and self._is_new(form, synset):
                kind = f"lemma:{form.attributes.get('type', 'form')}"
                cells = [form.attributes.get("writtenForm", form.text)]
                yield Fact(form.line, kind, cells, form.attributes, sense=sense)
        for text in [*sense.texts, *lemma.texts]:
            if text.element == "Count":
                yield Fact(text.line, "count", [written, text.text], {}, sense=sense)
            elif text.element == "Pronunciation" and self._is_new(text, synset):
                more = [text.attributes.get(name, "") for name in ("variety", "audio", "notation")]
                yield Fact(text.line, "pron", [written, text.text, *more], {}, sense=sense)
            elif text.element == "Tag" and self._is_new(text, synset):
                self.wordnet.left_out["tags"] += 1
        if self.was_rows:
            yield from (self._link(link, sense) for link in sense.links)
        else:  # a row names a synset, and not one of its words
            self.wordnet.left_out["relations between senses"] += len(sense.links)

    def _is_new(self, item: Form | Text, synset: Synset) -> bool:
        """What belongs to a word is written once: with the synset of its row, else with its first."""
        if item.synset not in (None, synset.id) or id(item) in self.given:
            return False
        self.given.add(id(item))
        return True

    def _link(self, link: Link, sense: Sense | None) -> Fact:
        target = link.target.synset if isinstance(link.target, Sense) else link.target
        assert target
        typed = link.attributes.get("name") if target.concept and target.concept < 2**32 else None
        return Fact(link.line, link.type, [typed or self.name(target)], {}, sense=sense)


def _three_letters(lang: str | None) -> str:
    return langcodes.Language.get(lang or "und").to_alpha3()


def _cell(text: str, quoted: bool = False) -> str:
    """Tab files have no quoting, but a cell that is all one quotation would be read without its marks."""
    text = BREAK.sub(" ", text)
    return '"' + text.replace('"', '""') + '"' if quoted or QUOTED.fullmatch(text) else text
