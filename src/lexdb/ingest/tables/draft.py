"""Collect the rows of a wordnet whose file gives a synset's words, texts and links in any order."""

import re
from collections.abc import Iterator

from lexdb.ingest.source import Batch, File, Rows, Source
from lexdb.ingest.tables.naming import Naming, Synset
from lexdb.ingest.words import GAPS, Attributes, as_json, written_form
from lexdb.store.relations import relation_types
from lexdb.text.keys import word_key

# As pandas and spreadsheets write one too: 1200.0, 1,200 or 1 200. But 1.000 may be one or a thousand.
WHOLE_NUMBER = re.compile(r"(?!\d+[.,]000$)(\d{1,9}|[1-9]\d{0,2}(?:[.,'\s]\d{3}){1,2})(?:[.,]00?)?")
COLUMNS = {
    "synsets": "synset pos ili concept external line attributes",
    "senses": "sense entry lemma key pos synset always line attributes",
    "forms": "form form_key lemma key pos synset line attributes",
    "counts": "sense count line",
    "glosses": "synset lang text line attributes",
    "examples": "synset lang text line attributes",
    "relations": "synset type target line attributes",
    "sense_relations": "sense type target line attributes",
    "details": "element synset entry form text line attributes",
}


def spelling(written: str) -> str:
    return written_form(" ".join(written.replace("_", " ").split()))


class Draft:
    def __init__(self, file: File, source: Source, naming: Naming, with_ids: bool = True) -> None:
        """Senses need ids only where something refers to them, and a million would cost seconds."""
        self.file, self.source, self.naming, self.with_ids = file, source, naming, with_ids
        self.rows = Rows(COLUMNS)
        self.add = {table: self.rows.adder(table) for table in COLUMNS}
        self.words: dict[str, list[tuple[str, str]]] = {}  # each synset so far, with its lemmas and their pos
        self._links: list[tuple[Synset, str | None, str, str, int]] = []
        if naming.map:
            self.problem("mapped-offsets", None, f"the offsets are read as those of {naming.map}")

    def problem(self, code: str, line: int | None, message: str, synset: Synset | None = None) -> None:
        self.rows.problem(code, self.file, line, message, synset.id if synset else None)

    def synset(self, name: str, line: int, typed: str | None = None) -> Synset | None:
        """The synset that a row names, unless the row must be left out."""
        synset = self.naming.synsets[name]
        if synset.id in self.words:
            return synset
        if synset.fault == "unknown-offset":
            known = f"not in {self.naming.map}" if self.naming.map else "no WordNet 3.0 synset"
            self.problem(synset.fault, line, f"{synset.id} is {known}", synset)
            return None
        if synset.fault:
            message = (
                f"no loaded wordnet has {synset.id}, so it is a new concept. If one should, load it first"
            )
            self.problem(synset.fault, line, message, synset)
        if not synset.pos:
            synset.pos = "n"
            self.problem("assumed-pos", line, f"{synset.id} has no part of speech, so it is a noun", synset)
        self._add_synset(synset, name if typed is None else typed, line, external=False)
        return synset

    def word(
        self,
        synset: Synset,
        written: str,
        line: int,
        attributes: Attributes | None = None,
        pos: str | None = None,
        always: bool | None = None,
    ) -> None:
        lemma, pos = spelling(written), pos or synset.pos or "n"
        if not lemma:
            self.problem("blank", line, f"{synset.id} has a row without a word", synset)
            return
        if lemma in GAPS:
            self.source.skipped["lexical gaps"] += 1
        if lemma != written:
            attributes = (attributes or {}) | {"writtenForm": written}
        self.words[synset.id].append((lemma, pos))
        sense, entry = (f"{synset.id}-{lemma}", f"{lemma}-{pos}") if self.with_ids else (None, None)
        columns = sense, entry, lemma, word_key(lemma), pos, synset.id, always, line
        self.add["senses"]((*columns, as_json(attributes) if attributes else None))

    def form(self, synset: Synset, written: str, line: int, attributes: Attributes | None = None) -> None:
        """A form of the synset's latest word."""
        form = spelling(written)
        if not form:
            self.problem("blank", line, f"{synset.id} has a row without a word", synset)
        elif not self.words[synset.id]:
            self.problem("dangling-reference", line, f"no lemma comes before the form {form}", synset)
        else:
            lemma, pos = self.words[synset.id][-1]
            attributes = (attributes or {}) | ({"writtenForm": written} if form != written else {})
            columns = form, word_key(form), lemma, word_key(lemma), pos, synset.id, line
            self.add["forms"]((*columns, as_json(attributes)))

    def text(
        self,
        table: str,
        synset: Synset,
        written: str,
        line: int,
        lang: str | None = None,
        attributes: Attributes | None = None,
    ) -> None:
        text = " ".join(written.split())
        if not text:
            self.problem("blank", line, f"{synset.id} has a row without text", synset)
            return
        if text != written:
            attributes = (attributes or {}) | {"text": written}
        self.add[table]((synset.id, lang or self.source.lang, text, line, as_json(attributes)))

    def count(self, synset: Synset, lemma: str, count: str, line: int) -> None:
        if whole := WHOLE_NUMBER.fullmatch(count.strip()):
            self.add["counts"]((f"{synset.id}-{lemma}", int(re.sub(r"\D", "", whole[1])), line))
        else:
            self.problem("bad-value", line, f"{count[:40]!r} is not a whole number", synset)

    def link(self, synset: Synset, type: str, target: str, line: int) -> None:
        """A relation from the synset, or from its latest word if only senses can have that one."""
        words = self.words[synset.id]
        self._links.append((synset, words[-1][0] if words else None, type, target, line))

    def finish(self) -> Iterator[Batch]:
        for synset, lemma, type, name, line in self._links:
            target = self.naming.synsets[name]
            if target.concept and target.id not in self.words:
                self._add_synset(target, name, line, external=True)
            known = relation_types().get(type)
            typed = as_json({"name": name.strip()}) if name.strip() != target.id else None
            if lemma and known and not known.of_synsets:
                # It ends at the target's first word, if this file gives it one.
                end = f"{target.id}-{words[0][0]}" if (words := self.words.get(target.id)) else target.id
                self.add["sense_relations"]((f"{synset.id}-{lemma}", type, end, line, typed))
            else:
                self.add["relations"]((synset.id, type, target.id, line, typed))
        yield from self.rows.batches()

    def _add_synset(self, synset: Synset, name: str, line: int, external: bool) -> None:
        self.words[synset.id] = []
        ili = synset.concept if synset.concept and synset.concept < 2**32 else None
        typed = as_json({"name": name.strip()}) if name.strip() != synset.id else None
        self.add["synsets"](
            (synset.id, synset.pos, ili, None if ili else synset.concept, external, line, typed)
        )
