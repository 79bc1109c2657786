"""Turn the elements of one WN-LMF lexicon into rows, as expat meets them.

Only elements with text need to know where they end. The others belong to the latest entry, sense or
synset, which also reads the older dialect that puts <Sense> inside <Lemma>. An attribute that a column
gives back exactly is popped, and the rest are stored as they are.
"""

import re
from functools import partial
from xml.parsers.expat import XMLParserType

from lexdb.ingest.lmf.sense_keys import sense_key
from lexdb.ingest.lmf.text import Text
from lexdb.ingest.source import File, Rows, Source
from lexdb.ingest.words import GAPS, ILI, POS_CODES, Attributes, as_json, written_form
from lexdb.languages import language_tag
from lexdb.text.keys import word_key

SUPERSENSE = re.compile(r"(noun|verb|adj|adv)\.\w+")
COLUMNS = {
    "entries": "entry lemma key pos external line attributes lemma_attributes",
    "synsets": "synset pos ili supersense members external line attributes",
    "senses": "sense entry lemma key pos synset n sense_key marker always line attributes",
    "forms": "form form_key entry lemma key pos line attributes",
    "counts": "sense count line attributes",
    "frames": "sense text",
    "glosses": "synset lang text line attributes",
    "examples": "synset sense lang text line attributes",
    "relations": "synset type target line attributes",
    "sense_relations": "sense type target line attributes",
    "details": "element synset entry form text line attributes",
}


class Lexicon:
    """A method named after an element reads it. A missing attribute raises KeyError."""

    def __init__(self, source: Source, parser: XMLParserType, file: File) -> None:
        self.source, self.parser, self.file = source, parser, file
        self.prefix = f"{source.id}-"
        self.rows = Rows(COLUMNS)
        self.add = {table: self.rows.adder(table) for table in COLUMNS}
        self.text = Text(parser, source.skipped)
        self.frames: dict[str, str] = {}
        self.subcats: list[tuple[str, str, int]] = []
        self.entry: str | None = None
        self.opened: tuple[bool, int, str | None] | None = None  # the entry's own columns, until it ends
        self.word: tuple[str | None, str | None, str | None] = (None, None, None)  # lemma, key, pos
        self.lemma_attributes: str | None = None
        self.forms = 0
        self.entry_senses: list[str] = []
        self.sense: str | None = None
        self.synset: str | None = None

    def finish(self) -> None:
        self.leave_entry()
        for sense, frame, line in self.subcats:
            if frame in self.frames:
                self.add["frames"]((sense, self.frames[frame]))
            else:
                message = f"the frame {frame} is not defined"
                self.rows.problem("dangling-reference", self.file, line, message, sense)

    def skip(self, element: str) -> None:
        self.source.skipped[f"<{element}>"] += 1
        if self.source.skipped[f"<{element}>"] == 1:
            self._problem("unknown-element", f"WN-LMF has no <{element}>, so every one is left out")

    def Extends(self, attributes: Attributes) -> None:
        self.source.extends = self._dependency("Extends", attributes)

    def Requires(self, attributes: Attributes) -> None:
        self._dependency("Requires", attributes)

    def LexicalEntry(self, attributes: Attributes, external: bool = False) -> None:
        self.leave_entry()
        self.entry, self.synset = attributes.pop("id", None), None
        self.opened = external, self.parser.CurrentLineNumber, as_json(attributes) if attributes else None

    def ExternalLexicalEntry(self, attributes: Attributes) -> None:
        self.LexicalEntry(attributes, external=True)

    def Lemma(self, attributes: Attributes) -> None:
        written, _ = attributes["writtenForm"], attributes["partOfSpeech"]
        lemma = written_form(written)
        if lemma == written:
            del attributes["writtenForm"]
        self.word = lemma, word_key(lemma), self._pos(attributes) or "u"
        self.lemma_attributes = as_json(attributes) if attributes else None
        if not lemma:
            self._problem("blank", f"the entry {self.entry} has no word", self.entry)

    def ExternalLemma(self, attributes: Attributes) -> None:
        self.lemma_attributes = "{}"

    def Form(self, attributes: Attributes) -> None:
        form = written_form(attributes["writtenForm"])
        if form == attributes["writtenForm"]:
            del attributes["writtenForm"]
        self._form(form, word_key(form), attributes)

    def ExternalForm(self, attributes: Attributes) -> None:
        self._form(None, None, attributes)

    def Pronunciation(self, attributes: Attributes) -> None:
        self.text.read(attributes, partial(self._detail, "Pronunciation", attributes))

    def Tag(self, attributes: Attributes) -> None:
        self.text.read(attributes, partial(self._detail, "Tag", attributes))

    def Sense(self, attributes: Attributes) -> None:
        self.sense = sense = attributes.pop("id")
        self.synset = None
        self.entry_senses.append(sense)
        synset, line, (lemma, key, pos) = attributes.pop("synset"), self.parser.CurrentLineNumber, self.word
        if lemma in GAPS:
            self.source.skipped["lexical gaps"] += 1
        identifier = n = marker = always = others = None
        if attributes:
            get, others = attributes.get, as_json(attributes)
            identifier, marker, always = get("dc:identifier"), get("adjposition"), get("dc:type") == "always"
            n = self._number(attributes["n"]) if "n" in attributes else None
            if "subcat" in attributes:
                self.subcats += [(sense, frame, line) for frame in attributes["subcat"].split()]
        name = sense_key(sense, identifier, self.prefix, lemma)
        self.add["senses"](
            (sense, self.entry, lemma, key, pos, synset, n, name, marker, always, line, others)
        )

    def ExternalSense(self, attributes: Attributes) -> None:
        self.sense, self.synset = attributes["id"], None
        self.add["senses"]((self.sense, self.entry, *[None] * 8, self.parser.CurrentLineNumber, None))

    def SenseRelation(self, attributes: Attributes) -> None:
        pop, line = attributes.pop, self.parser.CurrentLineNumber
        self.add["sense_relations"](
            (self.sense, pop("relType"), pop("target"), line, as_json(attributes) if attributes else None)
        )

    def Count(self, attributes: Attributes) -> None:
        self.text.read(attributes, self._count)

    def SyntacticBehaviour(self, attributes: Attributes) -> None:
        text = attributes.pop("subcategorizationFrame")
        if "id" in attributes:
            self.frames[attributes["id"]] = text
        # One without an id is WN-LMF 1.0's, and inside an entry.
        for sense in attributes.get("senses", "").split() or (
            [] if "id" in attributes else self.entry_senses
        ):
            self.add["frames"]((sense, text))
        line = self.parser.CurrentLineNumber
        self.add["details"](("SyntacticBehaviour", None, self.entry, None, text, line, as_json(attributes)))

    def Synset(self, attributes: Attributes, external: bool = False) -> None:
        if self.opened:
            self.leave_entry()
        pop, get = attributes.pop, attributes.get
        self.synset, self.sense = pop("id"), None
        ili = get("ili", "")
        number = int(pop("ili")[1:]) if ILI.fullmatch(ili) else None
        if not number and ili not in ("", "in"):
            self._problem("bad-value", f"{ili[:40]} is no ILI, such as i46360", self.synset)
        if subject := get("dc:subject"):  # which did for lexfile before WN-LMF 1.1
            supersense = get("lexfile") or (subject if SUPERSENSE.fullmatch(subject) else None)
        else:
            supersense = pop("lexfile", None)
        pos, members = self._pos(attributes), pop("members", None)
        line, others = self.parser.CurrentLineNumber, as_json(attributes) if attributes else None
        self.add["synsets"]((self.synset, pos, number, supersense, members, external, line, others))

    def ExternalSynset(self, attributes: Attributes) -> None:
        self.Synset(attributes, external=True)

    def SynsetRelation(self, attributes: Attributes) -> None:
        pop, line = attributes.pop, self.parser.CurrentLineNumber
        self.add["relations"](
            (self.synset, pop("relType"), pop("target"), line, as_json(attributes) if attributes else None)
        )

    def Definition(self, attributes: Attributes) -> None:
        self.text.read(attributes, self._definition)

    def ILIDefinition(self, attributes: Attributes) -> None:
        self.text.read(attributes, partial(self._detail, "ILIDefinition", attributes))

    def Example(self, attributes: Attributes) -> None:
        self.text.read(attributes, self._example)

    def leave_entry(self) -> None:
        if self.opened:
            self.add["entries"]((self.entry, *self.word, *self.opened, self.lemma_attributes))
        self.entry = self.opened = self.lemma_attributes = None
        self.word, self.forms, self.entry_senses = (None, None, None), 0, []

    def _dependency(self, element: str, attributes: Attributes) -> str:
        lexicon = attributes.pop("ref", None) or attributes.pop("id")
        self._detail(element, attributes, lexicon)
        return lexicon

    def _form(self, form: str | None, key: str | None, attributes: Attributes) -> None:
        self.forms += 1
        line = self.parser.CurrentLineNumber
        self.add["forms"]((form, key, self.entry, *self.word, line, as_json(attributes)))

    def _detail(self, element: str, attributes: Attributes, text: str) -> None:
        line = self.parser.CurrentLineNumber
        self.add["details"]((element, self.synset, self.entry, self.forms, text, line, as_json(attributes)))

    def _count(self, text: str) -> None:
        if self.sense not in self.entry_senses[-1:]:
            self.source.skipped["counts for a base's senses"] += 1
        if (count := self._number(text)) is not None:
            self.add["counts"]((self.sense, count, self.text.line, as_json(self.text.attributes)))

    def _definition(self, text: str) -> None:
        self.add["glosses"]((self.synset, *self._text_columns(text)))
        if not text:
            self._problem("blank", f"{self.synset} has a definition without text", self.synset)

    def _example(self, text: str) -> None:
        self.add["examples"]((self.synset, self.sense, *self._text_columns(text)))
        if not text:
            owner = self.synset or self.sense
            self._problem("blank", f"{owner} has an example without text", owner)

    def _text_columns(self, text: str) -> tuple[str | None, str, int, str | None]:
        if not (attributes := self.text.attributes):
            return self.source.lang, text, self.text.line, None
        lang = language_tag(attributes["language"]) if attributes.get("language") else self.source.lang
        return lang, text, self.text.line, as_json(attributes)

    def _number(self, text: str) -> int | None:
        if (digits := text.strip()).isdecimal() and len(digits) < 10:
            return int(text)
        self._problem("bad-value", f"{text[:40]!r} is not a whole number", self.sense)
        return None

    def _problem(self, code: str, message: str, id: str | None = None) -> None:
        self.rows.problem(code, self.file, self.parser.CurrentLineNumber, message, id)

    def _pos(self, attributes: Attributes) -> str | None:
        """A satellite is an adjective, and its attribute stays for export."""
        if (stated := attributes.get("partOfSpeech")) == "s":
            return "a"
        if not stated:
            return None
        del attributes["partOfSpeech"]
        if pos := POS_CODES.get(stated) or POS_CODES.get(stated.lower()):
            return pos
        self._problem("bad-value", f"{stated[:40]!r} is no part of speech", self.synset or self.entry)
        return "u"
