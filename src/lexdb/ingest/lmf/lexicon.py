"""Turn the elements of one WN-LMF lexicon into rows, as expat meets them.

Only elements with text need to know where they end. The others belong to the latest entry, sense or
synset, which also reads the older dialect that puts <Sense> inside <Lemma>.
"""

import re
from xml.parsers.expat import XMLParserType

from lexdb.ingest.lmf.sense_keys import sense_key
from lexdb.ingest.lmf.text import Text
from lexdb.ingest.source import File, Rows, Source
from lexdb.ingest.words import GAPS, written_form
from lexdb.languages import language_tag
from lexdb.text.keys import word_key

Attributes = dict[str, str]

ILI = re.compile(r"i[1-9]\d{0,8}")
COLUMNS = {
    "synsets": "synset pos ili supersense members line",
    "senses": "sense entry lemma key pos synset n sense_key marker line",
    "forms": "form form_key entry lemma key pos",
    "counts": "sense count",
    "frames": "sense text",
    "glosses": "synset lang text line",
    "examples": "synset sense lang text line",
    "relations": "synset type target line",
    "sense_relations": "sense type target line",
}


class Lexicon:
    """A method named after an element reads it. A missing attribute raises KeyError."""

    def __init__(self, source: Source, parser: XMLParserType, file: File) -> None:
        self.source, self.parser, self.file = source, parser, file
        self.rows = Rows(COLUMNS)
        self.add = {table: self.rows.adder(table) for table in COLUMNS}
        self.text = Text(parser, source.skipped)
        self.frames: dict[str, str] = {}
        self.subcats: list[tuple[str, str, int]] = []
        self.word: tuple[str | None, str | None, str | None] = (None, None, None)  # lemma, key, pos
        self.entry: str | None = None
        self.sense: str | None = None
        self.synset: str | None = None
        self.entry_senses: list[str] = []
        self.gap = False

    def finish(self) -> None:
        self._leave_entry()
        for sense, frame, line in self.subcats:
            if frame in self.frames:
                self.add["frames"]((sense, self.frames[frame]))
            else:
                self.rows.problem("dangling-reference", self.file, line, f"the frame {frame} is not defined")

    def Extends(self, attributes: Attributes) -> None:
        self.source.extends = attributes.get("ref") or attributes["id"]

    def LexicalEntry(self, attributes: Attributes) -> None:
        self._leave_entry()
        self.entry = attributes.get("id")

    ExternalLexicalEntry = LexicalEntry

    def Lemma(self, attributes: Attributes) -> None:
        lemma = written_form(attributes["writtenForm"])
        self.word = lemma, word_key(lemma), _pos(attributes["partOfSpeech"])
        self.gap = lemma in GAPS or not lemma
        if not lemma:
            self._problem("blank", f"the entry {self.entry} has no word")

    def Form(self, attributes: Attributes) -> None:
        if (form := written_form(attributes["writtenForm"])) and not self.gap:
            self.add["forms"]((form, word_key(form), self.entry, *self.word))

    def Sense(self, attributes: Attributes) -> None:
        self.sense = sense = attributes["id"]
        self.synset = None
        self.entry_senses.append(sense)
        if self.gap:
            self.source.skipped["lexical gaps"] += 1
            return
        get, line = attributes.get, self.parser.CurrentLineNumber
        key = sense_key(attributes, self.source.id, self.word[0])
        n = self._number(attributes["n"]) if "n" in attributes else None
        self.add["senses"](
            (sense, self.entry, *self.word, attributes["synset"], n, key, get("adjposition"), line)
        )
        if "subcat" in attributes:
            self.subcats += [(sense, frame, line) for frame in attributes["subcat"].split()]

    def ExternalSense(self, attributes: Attributes) -> None:
        self.sense, self.synset = attributes["id"], None

    def SenseRelation(self, attributes: Attributes) -> None:
        line = self.parser.CurrentLineNumber
        self.add["sense_relations"]((self.sense, attributes["relType"], attributes["target"], line))

    def Count(self, attributes: Attributes) -> None:
        self.text.read(attributes, self._count)

    def SyntacticBehaviour(self, attributes: Attributes) -> None:
        text = attributes["subcategorizationFrame"]
        if "id" in attributes:
            self.frames[attributes["id"]] = text
        # One without an id is WN-LMF 1.0's, and inside an entry.
        for sense in attributes.get("senses", "").split() or (
            [] if "id" in attributes else self.entry_senses
        ):
            self.add["frames"]((sense, text))

    def Synset(self, attributes: Attributes) -> None:
        self.ExternalSynset(attributes)
        get = attributes.get
        ili, pos = get("ili", ""), get("partOfSpeech")
        number = int(ili[1:]) if ILI.fullmatch(ili) else None
        if not number and ili not in ("", "in"):
            self._problem("bad-value", f"{ili[:40]} is no ILI, such as i46360")
        line = self.parser.CurrentLineNumber
        self.add["synsets"](
            (self.synset, _pos(pos) if pos else None, number, get("lexfile"), get("members"), line)
        )

    def ExternalSynset(self, attributes: Attributes) -> None:
        if self.entry_senses:
            self._leave_entry()
        self.synset, self.sense = attributes["id"], None

    def SynsetRelation(self, attributes: Attributes) -> None:
        line = self.parser.CurrentLineNumber
        self.add["relations"]((self.synset, attributes["relType"], attributes["target"], line))

    def Definition(self, attributes: Attributes) -> None:
        self.text.read(attributes, self._definition)

    def Example(self, attributes: Attributes) -> None:
        self.text.read(attributes, self._example)

    def _leave_entry(self) -> None:
        if self.word[0] and not self.entry_senses:
            self.source.skipped["entries without a sense"] += 1
        self.word, self.gap, self.entry_senses = (None, None, None), False, []

    def _count(self, text: str) -> None:
        if self.sense not in self.entry_senses[-1:]:
            self.source.skipped["counts for a base's senses"] += 1
        elif count := self._number(text):
            self.add["counts"]((self.sense, count))

    def _definition(self, text: str) -> None:
        if text:
            self.add["glosses"]((self.synset, self._text_lang(), text, self.text.line))
        else:
            self._problem("blank", f"{self.synset} has a definition without text")

    def _example(self, text: str) -> None:
        if text:
            self.add["examples"]((self.synset, self.sense, self._text_lang(), text, self.text.line))
        else:
            self._problem("blank", f"{self.synset or self.sense} has an example without text")

    def _text_lang(self) -> str | None:
        stated = self.text.attributes.get("language")
        return language_tag(stated) if stated else self.source.lang

    def _number(self, text: str) -> int | None:
        if text.strip().isdecimal() and len(text.strip()) < 10:
            return int(text)
        self._problem("bad-value", f"{text[:40]!r} is not a whole number")
        return None

    def _problem(self, code: str, message: str) -> None:
        self.rows.problem(code, self.file, self.parser.CurrentLineNumber, message)


def _pos(stated: str) -> str:
    return "a" if stated in ("s", "S") else stated.lower()
