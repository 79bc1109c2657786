"""Write WN-LMF that is valid against its DTD.

A lexicon that came as WN-LMF gets its own ids, attributes and version back. For any other they are made.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from lexdb.export.wordnet import Entry, Form, Link, Sense, Synset, Text, Wordnet
from lexdb.ingest.words import POS_CODES, Attributes
from lexdb.store.relations import relation_types

NEWEST = "1.4"
_DUBLIN_CORE = """contributor coverage creator date description format identifier publisher relation
rights source subject title type"""
_METADATA = " ".join(f"dc:{name}" for name in _DUBLIN_CORE.split()) + " status note confidenceScore"
_LEXICON = f"id label language email license version url citation {_METADATA}"
# The attributes of each element, as the DTD declares them.
ATTRIBUTES = {
    element: frozenset(names.split())
    for elements, names in {
        "Lexicon": f"{_LEXICON} logo",
        "LexiconExtension": _LEXICON,
        "Extends Requires": "id ref version url",
        "LexicalEntry": f"id index {_METADATA}",
        "Lemma": "writtenForm script partOfSpeech",
        "Form": "id writtenForm script",
        "Pronunciation": "xml:space variety notation phonemic audio",
        "Tag": "xml:space category",
        "Sense": f"id synset n lexicalized adjposition subcat {_METADATA}",
        "Synset": f"id ili partOfSpeech lexicalized members lexfile {_METADATA}",
        "Definition": f"xml:space language sourceSense {_METADATA}",
        "Example": f"xml:space language {_METADATA}",
        "ILIDefinition Count": f"xml:space {_METADATA}",
        "SenseRelation SynsetRelation": f"target relType {_METADATA}",
        "SyntacticBehaviour": "id subcategorizationFrame senses",
        "ExternalLexicalEntry ExternalForm ExternalSense ExternalSynset": "id",
        "ExternalLemma": "",
    }.items()
    for element in elements.split()
}
OUR_NOTES = ("text", "name", "code", "quoted", "type", "writtenForm", "version", "offset", "WN-LMF")
_NAME_START = (
    "A-Z_a-z\xc0-\xd6\xd8-\xf6\xf8-\u02ff\u0370-\u037d\u037f-\u1fff\u200c\u200d\u2070-\u218f\u2c00-\u2fef"
    "\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff"
)
NAME_START = re.compile(f"[:{_NAME_START}]")
NOT_IN_A_NAME = re.compile(f"[^:{_NAME_START}0-9.\xb7\u0300-\u036f\u203f\u2040-]")
SPECIAL = re.compile('[&<>"\x00-\x1f\ufffe\uffff]')
ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}


def write_lmf(wordnets: list[Wordnet], metadata: Attributes) -> Iterator[str]:
    """`metadata` replaces the first lexicon's own."""
    version = wordnets[0].attributes.get("WN-LMF", NEWEST)
    dc = (
        "http://purl.org/dc/elements/1.1/"
        if version == "1.0"
        else "https://globalwordnet.github.io/schemas/dc/"
    )
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    yield f'<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-{version}.dtd">\n'
    yield f'<LexicalResource xmlns:dc="{dc}">\n'
    taken: set[str] = set()
    for writer in [_Writer(wordnet, version, taken) for wordnet in wordnets]:
        yield from writer.lexicon(metadata if writer.wordnet is wordnets[0] else {})
    yield "</LexicalResource>\n"


class _Writer:
    def __init__(self, wordnet: Wordnet, version: str, taken: set[str]) -> None:
        self.wordnet, self.version, self.taken = wordnet, version, taken
        self.was_lmf = wordnet.format == "wn-lmf"
        self.as_stated = self.was_lmf and wordnet.is_whole
        self.is_extension = self.was_lmf and bool(wordnet.extends)
        self.repeats: Counter[str] = Counter()  # of each id that was wanted
        self.id = self._new_id(wordnet.id)
        self.prefix = "" if self.was_lmf else f"{self.id}-"
        self.ids: dict[Synset | Entry | Sense, str] = {}
        self.frame_ids: dict[str, str] = {}  # those that are made, by frame
        self._name_everything()

    def _name_everything(self) -> None:
        for synset in self.wordnet.synsets.values():
            of_another = synset.external and self.was_lmf and not self.is_extension
            self.ids[synset] = synset.id if of_another else self._new_id(self.prefix + synset.id)
            synset.senses = self._once(synset.senses, [sense.entry for sense in synset.senses])
            for member, sense in enumerate(synset.senses, 1):
                self.ids[sense] = self._new_id(
                    sense.id if self.was_lmf and sense.id else f"{self.ids[synset]}-{member}"
                )
        for entry in self.wordnet.entries:
            word = f"{self.id}-{entry.lemma and entry.lemma.text}-{entry.pos}"
            self.ids[entry] = self._new_id(entry.id if self.was_lmf and entry.id else word)
            self.ids |= {sense: self._new_id(sense.id or "") for sense in entry.senses if not sense.synset}
        frames = [*self.wordnet.details, *(frame for entry in self.wordnet.entries for frame in entry.frames)]
        self.taken |= {frame.attributes["id"] for frame in frames if "id" in frame.attributes}

    def _new_id(self, wanted: str) -> str:
        name = stem = NOT_IN_A_NAME.sub(
            lambda found: "_" if found[0] == " " else f"-{ord(found[0]):x}-", wanted
        )
        if not NAME_START.match(name):
            name = stem = f"_{name}"
        while name in self.taken:
            self.repeats[stem] += 1
            name = f"{stem}-{self.repeats[stem] + 1}"
        self.taken.add(name)
        return name

    def _once[T](self, items: list[T], keys: Iterable[object]) -> list[T]:
        """A table may repeat in each row what holds for the synset."""
        if self.as_stated or len(items) < 2:
            return items
        first: dict[object, T] = {}
        for key, item in zip(keys, items, strict=True):
            first.setdefault(key, item)
        return list(first.values())

    def lexicon(self, metadata: Attributes) -> Iterator[str]:
        wordnet, element = self.wordnet, "LexiconExtension" if self.is_extension else "Lexicon"
        stated = {} if self.as_stated else {name: value for name, value in wordnet.metadata.items() if value}
        needed = {
            "id": "",
            "label": wordnet.id,
            "language": wordnet.lang,
            "email": "",
            "license": "",
            "version": "1",
        }
        attributes = needed | (wordnet.attributes if self.as_stated else stated) | metadata | {"id": self.id}
        yield f"  <{element}{self._attributes(element, attributes)}>\n"
        dependencies = [detail for detail in wordnet.details if detail.element in ("Extends", "Requires")]
        if self.is_extension and not dependencies:
            dependencies = [Text("Extends", wordnet.extends, {}, 0)]
        for base in sorted(dependencies, key=lambda base: base.element):
            name = {"ref" if self.version == NEWEST else "id": base.text, "version": ""}
            yield self._element(2, base.element, name | base.attributes)
        yield from map(self._entry, wordnet.entries)
        yield from map(self._synset, wordnet.synsets.values())
        yield from (
            self._frame(2, frame) for frame in wordnet.details if frame.element == "SyntacticBehaviour"
        )
        for text, id in self.frame_ids.items():
            yield self._element(2, "SyntacticBehaviour", {"id": id, "subcategorizationFrame": text})
        yield f"  </{element}>\n"

    def _entry(self, entry: Entry) -> str:
        inner = [self._form("Lemma", entry.lemma, entry)] if entry.lemma else []
        if not inner and not entry.external:
            inner = [self._form("Lemma", Form("", {}), entry)]
        inner += [
            self._form("Form", form) for form in self._once(entry.forms, (form.text for form in entry.forms))
        ]
        inner += [self._sense(sense) for sense in entry.senses if sense in self.ids]
        inner += [self._frame(3, frame) for frame in entry.frames]
        element = "ExternalLexicalEntry" if entry.external else "LexicalEntry"
        return self._element(2, element, {"id": self.ids[entry]} | entry.attributes, inner)

    def _form(self, element: str, form: Form, entry: Entry | None = None) -> str:
        texts = self._once(form.texts, ((text.text, *text.attributes.items()) for text in form.texts))
        inner = [self._text(4, text) for text in sorted(texts, key=lambda text: text.element)]
        if form.text is None:
            return self._element(3, f"External{element}", form.attributes, inner)
        attributes = {"writtenForm": form.text} | ({"partOfSpeech": _pos(entry.pos)} if entry else {})
        if self.was_lmf:
            return self._element(3, element, attributes | form.attributes, inner)
        # In a tab file each row has its own spelling, and an underscore stands for a space.
        stated = entry.senses[0].attributes if entry and entry.senses else form.attributes
        attributes["writtenForm"] = " ".join(stated.get("writtenForm", form.text).replace("_", " ").split())
        if "type" in form.attributes:
            inner.append(self._text(4, Text("Tag", form.attributes["type"], {"category": "form"}, 0)))
        return self._element(3, element, attributes, inner)

    def _sense(self, sense: Sense) -> str:
        texts = self._once(sense.texts, (text[:2] for text in sense.texts))
        inner = [*self._links(4, "SenseRelation", sense.links), *(self._text(4, text) for text in texts)]
        if not sense.synset:
            return self._element(3, "ExternalSense", {"id": self.ids[sense]}, inner)
        attributes = {"id": self.ids[sense], "synset": self.ids[sense.synset]} | sense.attributes
        if not self.as_stated:
            frames = map(self._frame_id, dict.fromkeys(self.wordnet.frames.get(sense.id or "", ())))
            made = {"n": sense.n, "adjposition": sense.marker, "dc:identifier": sense.key}
            made |= {"subcat": " ".join(frames), "dc:type": "always" if sense.always else None}
            attributes |= {name: str(value) for name, value in made.items() if value}
        return self._element(3, "Sense", self._with_known_ids(attributes, "subcat"), inner)

    def _frame_id(self, frame: str) -> str:
        if frame not in self.frame_ids:
            self.frame_ids[frame] = self._new_id(f"{self.id}-frame-{len(self.frame_ids) + 1}")
        return self.frame_ids[frame]

    def _frame(self, depth: int, frame: Text) -> str:
        attributes = frame.attributes | {"subcategorizationFrame": frame.text}
        return self._element(depth, frame.element, self._with_known_ids(attributes, "senses"))

    def _synset(self, synset: Synset) -> str:
        texts = self._once(synset.texts, ((text.element, text.text, text.lang) for text in synset.texts))
        inner = [self._text(3, text) for text in texts if text.element != "Example"]
        inner += self._links(3, "SynsetRelation", synset.links)
        inner += [self._text(3, text) for text in texts if text.element == "Example"]
        if synset.external and self.was_lmf:
            return (
                self._element(2, "ExternalSynset", {"id": self.ids[synset]}, inner)
                if self.is_extension
                else ""
            )
        ili = synset.ili if self.as_stated else synset.concept
        attributes = {"id": self.ids[synset], "ili": f"i{ili}" if ili and ili < 2**32 else ""}
        if synset.external and not attributes["ili"]:
            self.wordnet.left_out["links to other wordnets' synsets that have no ILI"] += 1
        members = (
            synset.members if self.was_lmf else " ".join(self.ids[sense] for sense in synset.senses) or None
        )
        made = {"partOfSpeech": synset.pos and _pos(synset.pos), "members": members}
        made["lexfile"] = None if self.as_stated and "dc:subject" in synset.attributes else synset.supersense
        attributes |= {name: value for name, value in made.items() if value is not None}
        return self._element(
            2, "Synset", self._with_known_ids(attributes | synset.attributes, "members"), inner
        )

    def _links(self, depth: int, element: str, links: list[Link]) -> list[str]:
        written = []
        for type, target, attributes, _ in self._once(
            links, ((*link[:2], link[2].get("dc:type")) for link in links)
        ):
            known = relation_types().get(type)
            if not known or not (known.of_senses if element == "SenseRelation" else known.of_synsets):
                type, attributes = "other", attributes | {"dc:type": type}
            if target in self.ids:
                written.append(
                    self._element(depth, element, {"relType": type, "target": self.ids[target]} | attributes)
                )
        return written

    def _text(self, depth: int, text: Text) -> str:
        attributes = self._with_known_ids(text.attributes, "sourceSense")
        if not self.as_stated and text.lang not in (None, self.wordnet.lang):
            attributes = attributes | {"language": text.lang or ""}
        content = self._escaped(attributes.get("text", text.text) if self.was_lmf else text.text)
        start = f"{text.element}{self._attributes(text.element, attributes)}"
        return f"{'  ' * depth}<{start}>{content}</{text.element}>\n"

    def _with_known_ids(self, attributes: Attributes, name: str) -> Attributes:
        """Without the ids in that attribute that nothing has."""
        if name not in attributes or ((ids := attributes[name].split()) and self.taken.issuperset(ids)):
            return attributes
        known = [id for id in ids if id in self.taken]
        self.wordnet.left_out[f"undefined ids in {name}"] += len(ids) - len(known)
        others = {other: value for other, value in attributes.items() if other != name}
        return others | ({name: " ".join(known)} if known else {})

    def _element(
        self, depth: int, element: str, attributes: Attributes, inner: list[str] | None = None
    ) -> str:
        start = f"{'  ' * depth}<{element}{self._attributes(element, attributes)}"
        return f"{start}>\n{''.join(inner)}{'  ' * depth}</{element}>\n" if inner else f"{start}/>\n"

    def _attributes(self, element: str, attributes: Attributes) -> str:
        if not ATTRIBUTES[element].issuperset(attributes):
            others = attributes.keys() - ATTRIBUTES[element]
            self.wordnet.left_out.update(f"values of {name}" for name in others if name not in OUR_NOTES)
            attributes = {name: value for name, value in attributes.items() if name not in others}
        if SPECIAL.search("".join(attributes.values())):
            attributes = {name: self._escaped(value) for name, value in attributes.items()}
        return "".join([f' {name}="{value}"' for name, value in attributes.items()])

    def _escaped(self, text: str) -> str:
        return SPECIAL.sub(self._escape, text)

    def _escape(self, special: re.Match[str]) -> str:
        if special[0] not in ESCAPES:
            self.wordnet.left_out["control characters"] += 1
        return ESCAPES.get(special[0], "")


def _pos(pos: str | None) -> str:
    return POS_CODES.get(pos or "u", "x")
