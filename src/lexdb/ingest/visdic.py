"""VisDic XML, the format of BalkaNet and its heirs: a <SYNSET> that holds its words, texts and links.

DEBVisDic's later dialect has attributes, as in <ILR type="hypernym">, where VisDic has inner elements.
"""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder

from lexdb.ingest.source import Batch, File, Format, Request, Rows, Source, each_file, slug
from lexdb.ingest.tables.draft import spelling
from lexdb.ingest.words import BATCH_ROWS, POS_CODES, Attributes, as_json, unstated_language
from lexdb.ingest.xml import Document
from lexdb.languages import language_tag
from lexdb.store.pwn30 import pwn30_ilis
from lexdb.store.relations import relation_types
from lexdb.text.keys import word_key

ENGLISH_ID = re.compile(r"eng-?(\d+)-(\d{8})-([nvarsb])", re.IGNORECASE)
# Where WN-LMF has another name. A relation that it lacks becomes `other`, with this name as its dc:type.
RELATIONS = {
    "also_see": "also", "near_antonym": "antonym", "similar_to": "similar", "verb_group": "similar",
    "category_domain": "domain_topic", "region_domain": "domain_region", "usage_domain": "exemplifies",
    "category_member": "has_domain_topic", "region_member": "has_domain_region",
    "usage_member": "is_exemplified_by", "entailment": "entails", "cause": "causes",
    "synonym": "eq_synonym",
    "member_holonym": "holo_member", "part_holonym": "holo_part", "substance_holonym": "holo_substance",
    "member_meronym": "mero_member", "part_meronym": "mero_part", "substance_meronym": "mero_substance",
}  # fmt: skip
EQUIVALENCE = ("synonym", "eq_synonym")
METADATA = {"SNOTE": "note", "STAMP": "dc:contributor", "DOMAIN": "dc:subject"}
COLUMNS = {
    "synsets": "synset pos ili external line attributes",
    "senses": "lemma key pos synset n line attributes",
    "glosses": "synset lang text line",
    "examples": "synset lang text line",
    "relations": "synset type target line attributes",
}


def read(files: list[File], request: Request) -> Iterator[Source]:
    [file] = files
    # sloWNet and its like give the English words beside their own.
    stated = set(re.findall(r'<SYNONYM xml:lang="([\w-]+)"', file.head)) - {"en"}
    lang = language_tag(stated.pop() if len(stated) == 1 else unstated_language(file, request))
    name = slug(file.stem)
    id = name if name.endswith(f"-{lang}") else slug(name, lang)
    source = Source(id, "wordnet", file.stem, lang, attributes={"language": lang})
    source.batches = _Reader(file, source, request.encoding).batches()
    yield source


class _Reader(Document):
    def __init__(self, file: File, source: Source, encoding: str | None) -> None:
        super().__init__(file, encoding)
        self.source, self.rows = source, Rows(COLUMNS)
        self.add = {table: self.rows.adder(table) for table in COLUMNS}
        self.ids: Counter[str] = Counter()
        self.targets: dict[str, int] = {}  # each with a line that names it
        self.tree: TreeBuilder | None = None
        self.lines: dict[Element, int] = {}
        self.parser.StartElementHandler, self.parser.EndElementHandler = self._start, self._end

    def batches(self) -> Iterator[Batch]:
        first = re.search(r"<\w+", self.file.head)
        for _ in self.parse(root_before=first[0] if first and first[0] == "<SYNSET" else None):
            yield from self.rows.batches(BATCH_ROWS)
        for target, line in self.targets.items():
            if target not in self.ids and ENGLISH_ID.fullmatch(target):
                self._add_synset(target, None, line, {}, external=True)
        yield from self.rows.batches()

    def _start(self, name: str, attributes: Attributes) -> None:
        if name == "SYNSET" and not self.tree:
            self.tree = TreeBuilder()
            self.parser.CharacterDataHandler = self.tree.data
        if self.tree:
            self.lines[self.tree.start(name, attributes)] = self.parser.CurrentLineNumber

    def _end(self, name: str) -> None:
        if self.tree and (element := self.tree.end(name)) is next(iter(self.lines)):
            self._synset(element)
            self.tree = self.parser.CharacterDataHandler = None
            self.lines.clear()

    def _synset(self, element: Element) -> None:
        line, id = self.lines[element], _text(element.find("ID")) or "synset"
        self.ids[id] += 1
        if self.ids[id] > 1:  # its words are inside it, so it is a synset apart all the same
            renamed = f"{id}-{self.ids[id]}"
            self.rows.problem("duplicate-id", self.file, line, f"a second {id} is loaded as {renamed}", id)
            id = renamed
        pos = POS_CODES.get(_text(element.find("POS")).lower()) or POS_CODES.get(id.rpartition("-")[2], "u")
        attributes: Attributes = {}
        for child in element:
            if child.tag == "SYNONYM":
                self._words(id, pos, child)
            elif child.tag in ("DEF", "USAGE", "EXAMPLE") and _text(child):
                row = id, self._lang(child), _text(child), self.lines[child]
                self.add["glosses" if child.tag == "DEF" else "examples"](row)
            elif child.tag in ("ILR", "SR") and _text(child):
                self._relation(id, child)
            elif child.tag in METADATA and _text(child):
                name = METADATA[child.tag]
                attributes[name] = "; ".join(filter(None, [attributes.get(name), _text(child)]))
            elif child.tag == "NL" and _text(child).lower() in ("yes", "true"):
                attributes["lexicalized"] = "false"
            elif child.tag not in ("ID", "POS") and (_text(child) or len(child) or child.attrib):
                self.source.skipped[f"<{child.tag}>"] += 1
        # One with an id of its own may name its English equivalent.
        links = [link for link in element.findall("ILR") if _field(link, "TYPE").lower() in EQUIVALENCE]
        self._add_synset(id, pos, line, attributes, equivalent=_text(links[0]) if len(links) == 1 else "")

    def _add_synset(
        self,
        id: str,
        pos: str | None,
        line: int,
        attributes: Attributes,
        external: bool = False,
        equivalent: str = "",
    ) -> None:
        """An offset of another version than 3.0 is aligned later, whenever its ILI map is loaded."""
        ili = None
        if english := ENGLISH_ID.fullmatch(id) or ENGLISH_ID.fullmatch(equivalent):
            version, offset = english[1], f"{english[2]}-{POS_CODES[english[3].lower()]}"
            pos, ili = pos or offset[-1], pwn30_ilis().get(offset) if version == "30" else None
            attributes |= {} if version == "30" else {"version": version, "offset": offset}
        self.add["synsets"]((id, pos, ili, external, line, as_json(attributes)))

    def _words(self, id: str, pos: str, synonyms: Element) -> None:
        for literal in synonyms.iter("LITERAL"):
            if not (lemma := spelling(_text(literal))) or _text(literal) == "_EMPTY_":  # WOLF's lack of one
                continue
            self.source.skipped.update(
                f"<{inner.tag}>" for inner in literal if inner.tag not in ("SENSE", "LNOTE")
            )
            if self._lang(synonyms) != self.source.lang:
                self.source.skipped[f"words in {self._lang(synonyms)}"] += 1
                continue
            rank, note = _field(literal, "SENSE"), _field(literal, "LNOTE")
            n = int(rank) if rank.isdecimal() and len(rank) < 10 and int(rank) else None
            attributes = as_json({"note": note} if note else None)
            self.add["senses"]((lemma, word_key(lemma), pos, id, n, self.lines[literal], attributes))

    def _relation(self, id: str, link: Element) -> None:
        stated, line = _field(link, "TYPE").lower(), self.lines[link]
        type = RELATIONS.get(stated, stated)
        known = type in relation_types() and relation_types()[type].of_synsets
        self.targets.setdefault(_text(link), line)
        attributes = None if known else as_json({"dc:type": stated})
        self.add["relations"]((id, type if known else "other", _text(link), line, attributes))

    def _lang(self, element: Element) -> str | None:
        return language_tag(code) if (code := element.get("xml:lang")) else self.source.lang


def _text(element: Element | None) -> str:
    """Its own text, before or after its inner elements."""
    if element is None:
        return ""
    return " ".join("".join(filter(None, [element.text, *(child.tail for child in element)])).split())


def _field(element: Element, name: str) -> str:
    return element.get(name.lower(), "").strip() or _text(element.find(name))


def _recognises(file: File) -> bool:
    return file.head.lstrip().startswith("<") and bool(re.search(r"<SYNSET[\s>](?s:.*)<ID>", file.head))


FORMAT = Format("visdic", each_file(_recognises, "visdic"), read)
