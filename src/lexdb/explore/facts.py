"""What one version of the database says of words and concepts, served from memory."""

from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, partial
from typing import Any, NamedTuple

from lexdb.explore.links import Links, links_of
from lexdb.explore.parts_of_speech import POS_ORDER
from lexdb.store.built import Built, schema
from lexdb.store.lineage import Lineages
from lexdb.store.memory import Reader, Row, Shelf
from lexdb.store.names import Names
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql

Word = tuple[str, str]  # key and part of speech
TEXT_KINDS = ("definitions", "examples", "lemmas")


class Concept(NamedTuple):
    definition: str | None
    supersense: str | None


class Texts(NamedTuple):
    by_kind: dict[str, dict[str, list[str]]]  # and then by language
    first_definitions: dict[str, str]  # by wordnet, in its own language


class Sense(NamedTuple):
    """A word of a synset. A synset that has no word has one sense without it."""

    lang: str
    lexicon: str
    member: int
    lemma: str | None
    key: str | None
    pos: str
    synset: str
    pwn30: str | None
    sense_key: str | None = None
    rank: int | None = None
    seen: int | None = None
    frames: list[str] | None = None


class Facts:
    def __init__(self, snapshot: Snapshot) -> None:
        self.reader, self.lineages, self.names = (
            Reader.of(snapshot),
            Lineages.of(snapshot),
            Names.of(snapshot),
        )
        self.concepts: Shelf[int, Concept | None] = Shelf(self.reader, sql("explore/concepts"), _concept)
        self.synsets: Shelf[int, list[Sense]] = Shelf(
            self.reader, sql("explore/synsets"), partial(_wordless, self.lineages.languages)
        )
        self.has_lemmatised = False
        self._with_inflected = Built.of(snapshot).languages("inflected")
        self._inflected: dict[str, dict[str, list[Word]]] = {}
        self._shelves: dict[Hashable, Shelf[Any, Any]] = {}

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Facts":
        return snapshot.cached("facts", lambda: cls(snapshot))

    def words(self, lang: str, lexicon: str | None) -> Shelf[str, list[Row]]:
        """By key, the part of speech, rank, concept and wordnet of each sense, in order."""
        if (shelf := self._shelves.get(key := ("words", lang, lexicon))) is None:
            statement = f"SELECT key, pos, rank, concept, lexicon FROM ({sql('explore/words')})"
            shelf = self._add(key, statement, sorted, **word_parameters(lang, lexicon))
        return shelf

    def inflected(self, lang: str) -> dict[str, list[Word]] | None:
        """The words that are also forms of others, with those. None if the language has no such list."""
        if lang not in self._inflected and lang in self._with_inflected:
            query = f"SELECT form, key, pos FROM {schema('inflected', lang)}.inflected_words"
            inflected: dict[str, list[Word]] = {}
            for form, key, pos in self.reader.rows(f"{query} ORDER BY instr('{POS_ORDER}', pos), place"):
                inflected.setdefault(form, []).append((key, pos))
            self._inflected[lang] = inflected
        return self._inflected.get(lang)

    def senses(self, lang: str) -> Shelf[int, list[Sense]]:
        if (shelf := self._shelves.get(key := ("senses", lang))) is None:
            make = partial(_senses, lang, self.lineages.english)
            shelf = self._add(key, sql("explore/senses"), make, lang=lang)
        return shelf

    def texts(self, kind: str | None = None, lang: str | None = None) -> Shelf[int, Texts]:
        """Of one kind and language, or of all."""
        if (shelf := self._shelves.get(key := ("texts", kind, lang))) is None:
            make = partial(_texts, self.lineages.languages)
            shelf = self._add(key, sql("explore/texts"), make, kind=kind, lang=lang)
        return shelf

    def pronunciations(self, lang: str) -> Shelf[str, list[Row]]:
        """By key, the place, wordnet and part of speech of each, and then its fields."""
        if (shelf := self._shelves.get(key := ("pronunciations", lang))) is None:
            shelf = self._add(key, sql("explore/pronunciations"), sorted, lang=lang)
        return shelf

    def links(self, lexicon: str) -> Shelf[int, Links]:
        lineage = self.lineages.of_relations(lexicon)
        if (shelf := self._shelves.get(key := ("links", lineage))) is None:
            statement = f"WITH overruled AS ({sql('taxonomy/overruled')}) FROM ({sql('explore/relations')})"
            shelf = self._add(key, statement, partial(links_of, lineage), lineage=list(lineage))
        return shelf

    @cached_property
    def relation_types(self) -> set[str]:
        return {type for (type,) in self.reader.rows(sql("explore/relation_types"))}

    def worded(self, concepts: Iterable[int], languages: Iterable[str]) -> dict[int, list[Sense]]:
        """Each concept's senses in the first of these languages that has any, else in another."""
        found: dict[int, list[Sense]] = dict.fromkeys(concepts, [])  # noqa: RUF024
        left = list(found)
        for lang in languages:
            found |= self.senses(lang).many(left)
            if not (left := [concept for concept in left if not found[concept]]):
                return found
        synsets = self.synsets.many(left)
        for lang in dict.fromkeys(each.lang for concept in left for each in synsets[concept]):
            found |= self.senses(lang).many(left)
            left = [concept for concept in left if not found[concept]]
        return found | {concept: synsets[concept] for concept in left}

    def _add(
        self, key: Hashable, statement: str, make: Callable[[list[Row]], Any], **parameters: object
    ) -> Shelf[Any, Any]:
        return self._shelves.setdefault(key, Shelf(self.reader, statement, make, **parameters))


def word_parameters(lang: str, lexicon: str | None) -> dict[str, object]:
    return {"word_senses": f"{schema('words', lang)}.word_senses", "lexicon": lexicon}


def _concept(rows: list[Row]) -> Concept | None:
    return Concept(*rows[0]) if rows else None


def _senses(lang: str, english: str | None, rows: list[Row]) -> list[Sense]:
    senses = [Sense(lang, *row) for row in rows]
    if len(senses) > 1:
        senses.sort(key=lambda sense: (sense.lexicon != english, sense.lexicon, sense.member, sense.synset))
    return senses


def _wordless(languages: dict[str, str], rows: list[Row]) -> list[Sense]:
    return [
        Sense(languages[lexicon], lexicon, 0, None, None, pos, synset, pwn30)
        for lexicon, synset, pos, pwn30 in sorted(rows, key=lambda row: row[:2])
    ]


def _texts(languages: dict[str, str], rows: list[Row]) -> Texts:
    """Each text once. What a wordnet says in another language than its own is usually a copy, so it only
    fills gaps."""
    own: dict[tuple[str, str], dict[str, None]] = {}
    copies: dict[tuple[str, str], dict[str, None]] = {}
    texts = Texts({kind: {} for kind in TEXT_KINDS}, {})
    for kind, lang, lexicon, _, text in sorted(rows, key=lambda row: (row[2] != "wordnet", row[2:])):
        is_own = languages[lexicon] == lang
        (own if is_own else copies).setdefault((kind, lang), {})[text] = None
        if is_own and kind == "definitions":
            texts.first_definitions.setdefault(lexicon, text)
    for (kind, lang), distinct in sorted((copies | own).items()):
        texts.by_kind[kind][lang] = list(distinct)
    return texts
