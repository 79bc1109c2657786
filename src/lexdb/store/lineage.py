"""Whose relations a wordnet has: its own, then its bases', then English's."""

from collections.abc import Iterable

from lexdb.store.memory import Reader
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql

Lineage = tuple[str, ...]  # wordnets, each of which fills the gaps of those before it


class Lineages:
    def __init__(self, reader: Reader) -> None:
        rows = reader.rows(sql("taxonomy/wordnets"))
        self.languages: dict[str, str] = {lexicon: lang for lexicon, lang, *_ in rows}
        self._bases = {lexicon: base for lexicon, _, base, *_ in rows if base in self.languages}
        self._links = {lexicon: links for lexicon, _, _, links, _ in rows}
        self._related = {lexicon for lexicon, *_, is_related in rows if is_related}
        english = [each for each, lang in self.languages.items() if lang == "en" and each not in self._bases]
        self.english = english[0] if english else None  # WordNet 3.0, or else the nearest thing to it
        # Another edition of English means what it leaves out, where a glossary or a draft has gaps.
        self._editions = {each for each in english if 2 * self._links[each] >= self._links[english[0]]}
        self._lineages = {lexicon: self._lineage(lexicon) for lexicon in self.languages}

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Lineages":
        return snapshot.cached("lineages", lambda: cls(Reader.of(snapshot)))

    def __getitem__(self, lexicon: str) -> Lineage:
        return self._lineages.get(lexicon, ())

    def edition(self, lexicon: str | None) -> str | None:
        """The English wordnet in which a name such as dog.n.01 counts senses."""
        last = self[lexicon][-1:] if lexicon else ()
        return last[0] if self._editions.intersection(last) else self.english

    def of_relations(self, lexicon: str) -> Lineage:
        """Those of its lineage that state any relation."""
        return tuple(each for each in self[lexicon] if each in self._related)

    def of_hierarchy(self, lexicons: Iterable[str]) -> Lineage:
        """Those that give these wordnets their hypernyms. Wordnets of bare lemmas so share English's."""
        members = {each for lexicon in lexicons for each in self[lexicon] if self._links[each]}
        return tuple(sorted(members, key=lambda each: (-len(self[each]), each == self.english, each)))

    def _lineage(self, lexicon: str) -> Lineage:
        lineage = [lexicon]
        while (base := self._bases.get(lineage[-1])) and base not in lineage:
            lineage.append(base)
        if self.english and lineage[-1] not in self._editions:
            lineage.append(self.english)
        return tuple(lineage)
