"""A wordnet as its source stated it, read from the stored tables. Every writer starts from this."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson

from lexdb.ingest.words import Attributes
from lexdb.store.sql import Connection, sql


class Text(NamedTuple):
    """A gloss, example, count or rarer element."""

    element: str
    text: str
    attributes: Attributes
    line: int
    lang: str | None = None
    synset: str | None = None  # of the row, for what a tab file says of a word


class Link(NamedTuple):
    type: str
    target: "Synset | Sense"
    attributes: Attributes
    line: int


@dataclass(slots=True, eq=False)
class Synset:
    id: str
    pos: str | None = None
    ili: int | None = None  # as stated
    supersense: str | None = None
    members: str | None = None
    external: bool = True
    line: int = 0
    attributes: Attributes = field(default_factory=dict)
    concept: int | None = None
    senses: "list[Sense]" = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)  # definitions, then the ILI's, then examples
    links: list[Link] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Form:
    text: str | None  # None for an external one
    attributes: Attributes
    line: int = 0
    synset: str | None = None
    texts: list[Text] = field(default_factory=list)  # pronunciations and tags


@dataclass(slots=True, eq=False)
class Entry:
    id: str | None
    pos: str | None
    external: bool
    attributes: Attributes
    lemma: Form | None
    forms: list[Form] = field(default_factory=list)
    senses: "list[Sense]" = field(default_factory=list)
    frames: list[Text] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Sense:
    id: str | None
    entry: Entry
    synset: Synset | None  # None for an external one
    n: int | None
    key: str | None
    marker: str | None
    always: bool
    line: int
    attributes: Attributes
    texts: list[Text] = field(default_factory=list)  # examples, then counts
    links: list[Link] = field(default_factory=list)


def _parsed(attributes: str | None) -> Attributes:
    return orjson.loads(attributes) if attributes else {}


class Wordnet:
    def __init__(self, cursor: Connection, id: str) -> None:
        self._cursor, self.id = cursor, id
        [source] = self._rows(
            "sources", "format, lang, extends, origin, attributes, label, version, license, url, citation"
        )
        self.format, self.lang, self.extends, self.origin = source[:4]
        # Whether it was stored with all that its source says, which a database of lexdb 0.1 was not.
        self.is_whole = source[4] is not None or self.format == "wndb"
        self.attributes = _parsed(source[4])
        self.metadata = dict(zip(("label", "version", "license", "url", "citation"), source[5:], strict=True))
        self.left_out: Counter[str] = Counter()
        self.synsets: dict[str, Synset] = {}
        self.entries: list[Entry] = []
        self.senses: dict[str, Sense] = {}
        self.details: list[Text] = []  # of the lexicon itself
        self.frames: dict[str, list[str]] = defaultdict(list)  # by sense
        self._foreign: dict[str, tuple[str, str, int]] | None = None
        self.needs: set[str] = set()  # the other lexicons of its file whose synsets it uses
        self._read_synsets()
        self._read_words()
        self._read_texts()
        self._read_links()

    def _rows(self, table: str, columns: str) -> list[tuple[Any, ...]]:
        query = f"SELECT {columns} FROM stored.{table} WHERE source = ? ORDER BY rowid"
        return self._cursor.execute(query, [self.id]).fetchall()

    def _read_synsets(self) -> None:
        query = "SELECT id, concept FROM aligned.synsets WHERE lexicon = ?"
        concepts = dict(self._cursor.execute(query, [self.id]).fetchall())
        columns = "synset, pos, ili, supersense, members, external IS TRUE, line, attributes, concept"
        for id, pos, ili, supersense, members, external, line, attributes, concept in self._rows(
            "synsets", columns
        ):
            if id in self.synsets:
                self.left_out["synsets with a repeated id"] += 1
                continue
            concept = concepts.get(id) or ili or concept
            synset = Synset(id, pos, ili, supersense, members, external, line, _parsed(attributes), concept)
            if external and not concept:
                synset.concept = self._others().get(id, (None, None, None))[2]
            if concept or synset.concept or self.format == "wn-lmf":
                self.synsets[id] = synset

    def _others(self) -> dict[str, tuple[str, str, int]]:
        """The owner, part of speech and concept of each synset of other lexicons that this one can name."""
        if self._foreign is None:
            rows = self._cursor.execute(sql("export/foreign_synsets"), {"lexicon": self.id}).fetchall()
            self._foreign = {id: (owner, pos, concept) for id, owner, pos, concept in rows}
        return self._foreign

    def _synset(self, id: str) -> Synset | None:
        """One that a WN-LMF lexicon uses without defining it is its base's, or another's in its file."""
        if (synset := self.synsets.get(id)) or self.format != "wn-lmf":
            return synset
        if id not in self._others():
            return None
        owner, pos, concept = self._others()[id]
        if not self.extends:
            self.needs.add(owner)
        return self.synsets.setdefault(id, Synset(id, pos, concept=concept))

    def _read_words(self) -> None:
        # An entry is known by its word too, since its id may be missing or repeated.
        entries: dict[tuple[str | None, ...], Entry] = {}
        columns = "entry, lemma, pos, external, attributes, lemma_attributes"
        for id, lemma, pos, external, attributes, of_lemma in self._rows("entries", columns):
            form = Form(lemma, _parsed(of_lemma)) if lemma is not None or of_lemma else None
            entries.setdefault((id, lemma, pos), Entry(id, pos, external, _parsed(attributes), form))
        columns = "sense, entry, lemma, pos, synset, n, sense_key, marker, always, line, attributes"
        for id, entry_id, lemma, pos, name, n, key, marker, always, line, attributes in self._rows(
            "senses", columns
        ):
            synset = self._synset(name) if name is not None else None
            if name is not None and not synset:
                self.left_out["senses of undefined synsets"] += 1
                continue
            if not (entry := entries.get((entry_id, lemma, pos))):
                form = Form(lemma, {}) if lemma is not None else None
                entry = entries[entry_id, lemma, pos] = Entry(entry_id, pos, lemma is None, {}, form)
            sense = Sense(id, entry, synset, n, key, marker, bool(always), line, _parsed(attributes))
            entry.senses.append(sense)
            self.senses.setdefault(id, sense)
            if synset:
                synset.senses.append(sense)
        self.entries = list(entries.values())
        self._read_forms(entries)

    def _read_forms(self, entries: dict[tuple[str | None, ...], Entry]) -> None:
        # Only WN-LMF gives a form's entry. WNDB gives its lemma in lower case.
        words = {((lemma or "").lower(), pos): entry for (_, lemma, pos), entry in entries.items()}
        words |= {(lemma or "", pos): entry for (_, lemma, pos), entry in entries.items()}
        for text, id, lemma, pos, synset, line, attributes in self._rows(
            "forms", "form, entry, lemma, pos, synset, coalesce(line, 0), attributes"
        ):
            if entry := entries.get((id, lemma, pos)) or words.get((lemma, pos)):
                entry.forms.append(Form(text, _parsed(attributes), line, synset))
            else:
                self.left_out["forms of words that have no sense"] += 1

    def _read_texts(self) -> None:
        self._attach("Definition", self._rows("glosses", "synset, NULL, text, attributes, line, lang"))
        entries = {entry.id: entry for entry in reversed(self.entries)}
        for element, synset, id, place, text, attributes, line in self._rows(
            "details", "element, synset, entry, form, text, attributes, line"
        ):
            detail, entry = (
                Text(element, text, _parsed(attributes), line, None, synset),
                id and entries.get(id),
            )
            if element == "ILIDefinition" and synset in self.synsets:
                self.synsets[synset].texts.append(detail)
            elif element in ("Extends", "Requires", "row") or (element == "SyntacticBehaviour" and not entry):
                self.details.append(detail)
            elif entry and element == "SyntacticBehaviour":
                entry.frames.append(detail)
            elif entry and (form := [entry.lemma, *entry.forms][place : place + 1]) and form[0]:
                form[0].texts.append(detail)
            else:
                self.left_out[f"<{element}> out of place"] += 1
        self._attach("Example", self._rows("examples", "synset, sense, text, attributes, line, lang"))
        self._attach("Count", self._rows("counts", "NULL, sense, count::VARCHAR, attributes, line, NULL"))
        for sense, text in self._rows("frames", "sense, text"):
            self.frames[sense].append(text)

    def _attach(self, element: str, rows: list[tuple[Any, ...]]) -> None:
        for synset, sense, text, attributes, line, lang in rows:
            if owner := self._synset(synset) if synset else self.senses.get(sense):
                owner.texts.append(Text(element, text, _parsed(attributes), line or 0, lang))
            else:
                self.left_out["texts of undefined synsets or senses"] += 1

    def _read_links(self) -> None:
        for id, type, target, attributes, line in self._rows(
            "relations", "synset, type, target, attributes, line"
        ):
            self._link(self._synset(id), type, self._synset(target), attributes, line)
        columns = "sense, type, target, attributes, line"
        for id, type, target, attributes, line in self._rows("sense_relations", columns):
            self._link(
                self.senses.get(id), type, self.senses.get(target) or self._synset(target), attributes, line
            )

    def _link(
        self,
        owner: Synset | Sense | None,
        type: str,
        target: Synset | Sense | None,
        attributes: str,
        line: int,
    ) -> None:
        if owner and target:
            owner.links.append(Link(type, target, _parsed(attributes), line))
        else:
            self.left_out["relations with an undefined end"] += 1
