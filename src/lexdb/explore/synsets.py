"""Synsets as Python objects. Those that were found together load their texts and relations together."""

from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from lexdb.explore.finder import Finder, as_json
from lexdb.languages import language_tag
from lexdb.text.keys import word_key

if TYPE_CHECKING:
    import pandas
    import pyarrow as pa


Row = dict[str, Any]
_LINK_FIELDS = ("lemma", "pos", "lang", "concept", "ili", "pwn30", "synset")


@dataclass(frozen=True, eq=False, repr=False)
class Synset:
    """A concept, as one word of one wordnet has it. Synsets of the same concept are equal."""

    lemma: str | None  # None if no wordnet has a word for it
    pos: str
    lang: str
    lexicon: str
    synset: str
    ili: str | None
    pwn30: str | None
    sense_key: str | None
    concept: int
    rank: int | None
    count: int | None
    supersense: str | None
    frames: list[str]
    _definition: str | None
    _group: "_Group"

    def definition(self, lang: str | None = None) -> str | None:
        """Its first definition in `lang`. By default: in its own language, else in English, else in any."""
        if lang is None and self.lang == "en":
            return self._definition
        return next(iter(self.definitions(lang or self.lang)), None if lang else self._definition)

    def definitions(self, lang: str | None = None) -> list[str]:
        return self._texts("definitions", lang)

    def examples(self, lang: str | None = None) -> list[str]:
        return self._texts("examples", lang)

    def lemmas(self, lang: str | None = None) -> list[str]:
        return self._texts("lemmas", lang)

    def relations(self) -> dict[str, "Synsets"]:
        """Its relations by type, from every wordnet that has the concept."""
        links = self._group.links[self.concept]
        # Antonyms and the like belong to one word. Only a wordnet that states none borrows another's.
        if any(link["lexicon"] == self.lexicon for link in links):
            own = (self.lexicon, word_key(self.lemma or ""))
            links = [link for link in links if (link["lexicon"], link["source_key"]) in (own, (None, None))]
        related: dict[str, dict[tuple[int, str | None], Synset]] = defaultdict(dict)
        for link in links:
            if target := self._group.targets.get((link["target"], link["target_key"])):
                related[link["type"]].setdefault((target.concept, target.lemma), target)
        return {type: Synsets(targets.values()) for type, targets in related.items()}

    def related(self, *types: str) -> "Synsets":
        """The targets of the relations of these types, which have WN-LMF's names."""
        relations = self.relations()
        return Synsets(target for type in types for target in relations.get(type, ()))

    def hypernyms(self) -> "Synsets":
        return self.related("hypernym", "instance_hypernym")

    def hyponyms(self) -> "Synsets":
        return self.related("hyponym", "instance_hyponym")

    def ancestors(self) -> "Synsets":
        """Its hypernyms, their hypernyms and so on, nearest first."""
        rows = self._group.finder.fetch("ancestors", concept=self.concept)
        return Synsets.of(
            self._group.finder, self._group.finder.concepts([(row["ancestor"], None) for row in rows])
        )

    def to_dict(self) -> Row:
        """All that `lexdb lookup --format json` says of it."""
        relations = {
            type: [{name: getattr(target, name) for name in _LINK_FIELDS} for target in targets]
            for type, targets in self.relations().items()
        }
        return (
            self._summary()
            | self._group.texts[self.concept]
            | {"frames": self.frames, "relations": relations}
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Synset) and self.concept == other.concept

    def __hash__(self) -> int:
        return self.concept

    def __repr__(self) -> str:
        return f"Synset({self.lemma!r}, {self.pwn30 or self.synset!r})"

    def _repr_html_(self) -> str:
        return Synsets([self])._repr_html_()

    def _summary(self) -> Row:
        return {name: getattr(self, name) for name in _SUMMARY} | {"definition": self.definition()}

    def _texts(self, kind: str, lang: str | None) -> list[str]:
        by_lang, lang = self._group.texts[self.concept][kind], lang or self.lang
        return list(by_lang[lang] if lang in by_lang else by_lang.get(language_tag(lang), ()))


_SUMMARY = [each.name for each in fields(Synset) if each.name[0] != "_" and each.name != "frames"]


class Synsets(list[Synset]):
    """A list of synsets that converts to tables and shows as one in a notebook."""

    @classmethod
    def of(cls, finder: Finder, rows: list[Row]) -> "Synsets":
        group = _Group(finder, [row["concept"] for row in rows])
        given = ({name: row[name] for name in _SUMMARY} for row in rows)
        return cls(
            Synset(**own, frames=row["frames"] or [], _definition=row["definition"], _group=group)
            for own, row in zip(given, rows, strict=True)
        )

    @overload
    def __getitem__(self, index: SupportsIndex) -> Synset: ...
    @overload
    def __getitem__(self, index: slice) -> "Synsets": ...
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Synsets(found) if isinstance(index, slice) else found

    def to_dicts(self) -> list[Row]:
        return [synset.to_dict() for synset in self]

    def describe(self, width: int | None = None, full: bool = False, colour: bool = False) -> str:
        """What `lexdb lookup` prints. Unless `full`, long lists of languages and relations are cut short."""
        from lexdb.explore.entries import entries

        return entries(self.to_dicts(), width, full, colour)

    def to_arrow(self) -> "pa.Table":
        import pyarrow as pa

        numbers = {"concept": pa.int64(), "rank": pa.int32(), "count": pa.int64()}
        schema = pa.schema([(name, numbers.get(name, pa.string())) for name in [*_SUMMARY, "definition"]])
        return pa.Table.from_pylist([synset._summary() for synset in self], schema)

    def to_pandas(self) -> "pandas.DataFrame":
        return self.to_arrow().to_pandas()

    def _repr_html_(self) -> str:
        from lexdb.explore.table import Table

        table = self.to_arrow().select(["lemma", "pos", "synset", "definition"])
        synonyms = [", ".join(word for word in each.lemmas() if word != each.lemma) for each in self]
        return Table(table.append_column("synonyms", [synonyms]))._repr_html_()


class _Group:
    def __init__(self, found_by: Finder, concepts: list[int]) -> None:
        self._found_by, self._concepts = found_by, as_json(concepts)

    @cached_property
    def finder(self) -> Finder:
        """What is related to a synset may have another part of speech, or be in another wordnet."""
        return Finder(self._found_by.snapshot, self._found_by.chosen_lang)

    @cached_property
    def texts(self) -> dict[int, Row]:
        return {row["concept"]: row for row in self.finder.fetch("texts", concepts=self._concepts)}

    @cached_property
    def links(self) -> dict[int, list[Row]]:
        links = defaultdict(list)
        for link in self.finder.fetch("relations", concepts=self._concepts):
            links[link["source"]].append(link)
        return links

    @cached_property
    def targets(self) -> dict[tuple[int, str | None], Synset]:
        wanted = list(
            {(link["target"], link["target_key"]): 0 for links in self.links.values() for link in links}
        )
        rows = self.finder.concepts(wanted)
        return {
            wanted[row["index"]]: each for row, each in zip(rows, Synsets.of(self.finder, rows), strict=True)
        }
