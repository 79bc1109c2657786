"""A synset as a Python object, with its relations and its place in the hierarchy, and lists of them."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

from lexdb.errors import OptionError
from lexdb.explore import records
from lexdb.explore.facts import Sense
from lexdb.explore.finder import Finder, Found
from lexdb.explore.links import NLTK_RELATIONS, relation_type
from lexdb.explore.sense import Described, distinct

if TYPE_CHECKING:
    import pandas
    import pyarrow as pa

    from lexdb.taxonomy.hierarchy import Hierarchy

Relation = (
    str | Callable[["Synset"], Iterable["Synset"]]
)  # a relation's name, or what gives a synset's relatives


class _NltkRelation:
    """A method that gives what NLTK's of that name gives."""

    def __init__(self, only_pos: str | None = None) -> None:
        self._only_pos = only_pos

    def __set_name__(self, owner: type, name: str) -> None:
        def related(synset: "Synset") -> "Synsets":
            wanted = self._only_pos is None or self._only_pos == synset.pos
            return synset.related(NLTK_RELATIONS[name]) if wanted else Synsets()

        related.__name__, related.__doc__ = name, f'`related("{NLTK_RELATIONS[name]}")`, by NLTK\'s name.'
        setattr(owner, name, related)

    if TYPE_CHECKING:

        def __call__(self) -> "Synsets": ...


class Synset(Described):
    """A concept, as one word of one wordnet has it. Synsets of one concept are equal, and they sort by name.

    Its relations and hierarchy are its wordnet's, and so are those of every synset that is reached from it.
    """

    __slots__ = ()

    def senses(self, lang: str | None = None) -> "Synsets":
        """The same concept as each of its words has it: NLTK's lemmas, wn's senses.

        >>> [(each.lemma, each.sense_key) for each in db.synset("cat.n.01").senses()][0]
        ('cat', 'cat%1:05:00::')
        """
        senses = self._finder.facts().senses(self._language(lang))[self.concept]
        first: dict[str | None, Sense] = {}
        for sense in sorted(senses, key=lambda sense: sense.lexicon != self._wordnet):
            first.setdefault(sense.lemma, sense)
        finder = Finder(self._finder.snapshot, lang) if lang and senses else self._finder
        return Synsets(
            Synset(finder, self.concept, each.lemma, None, each.lexicon) for each in first.values()
        )

    def relations(self) -> dict[str, "Synsets"]:
        """Its relations, by WN-LMF's names."""
        (related,) = records.relations(self._finder.facts(), [self])
        return {type: Synsets(targets) for type, targets in related.items()}

    def related(self, *types: str) -> "Synsets":
        """The targets of the relations of these types, by WN-LMF's or NLTK's names.

        >>> db.lookup("large")[0].related("antonym")
        [Synset('small', '01391351-a')]
        """
        facts, related = self._finder.facts(), Synsets()
        for type in types:
            related += distinct(self._linked(facts, relation_type(type, facts.relation_types)))
        return related

    instance_hypernyms, instance_hyponyms = _NltkRelation(), _NltkRelation()
    member_holonyms, substance_holonyms, part_holonyms = _NltkRelation(), _NltkRelation(), _NltkRelation()
    member_meronyms, substance_meronyms, part_meronyms = _NltkRelation(), _NltkRelation(), _NltkRelation()
    topic_domains, region_domains, usage_domains = _NltkRelation(), _NltkRelation(), _NltkRelation()
    in_topic_domains, in_region_domains, in_usage_domains = _NltkRelation(), _NltkRelation(), _NltkRelation()
    attributes, entailments, causes, also_sees = (
        _NltkRelation(),
        _NltkRelation(),
        _NltkRelation(),
        _NltkRelation(),
    )
    antonyms, derivationally_related_forms, pertainyms = _NltkRelation(), _NltkRelation(), _NltkRelation()
    verb_groups, similar_tos = _NltkRelation("v"), _NltkRelation("a")

    def closure(self, rel: Relation, depth: int = -1) -> "Synsets":
        """All that a relation leads to, step after step, nearest first. `depth` limits the steps."""
        seen, level = {self: None}, [self]
        while level and depth:
            level = [*{each: None for synset in level for each in synset._step(rel) if each not in seen}]
            seen |= dict.fromkeys(level)
            depth -= 1
        return Synsets(list(seen)[1:])

    def tree(self, rel: Relation, depth: int = -1) -> list[Any]:
        """Itself, and then the tree of each that a relation leads to. A branch ends where it would repeat."""

        def branch(path: list[Synset]) -> list[Any]:
            below = () if len(path) == depth + 1 else path[-1]._step(rel)
            return [path[-1], *(branch([*path, each]) for each in below if each not in path)]

        return branch([self])

    def hypernyms(self) -> "Synsets":
        """Those one step above it. Unlike NLTK's, they include what it is an instance of."""
        return self._relatives(self._hierarchy().hypernyms[self.concept])

    def hyponyms(self) -> "Synsets":
        """Those one step below it. Unlike NLTK's, they include its instances."""
        return self._relatives(self._hierarchy().hyponyms[self.concept])

    def ancestors(self) -> "Synsets":
        """All above it, nearest first.

        >>> [each.lemma for each in db.synset("dog.n.01").ancestors()]
        ['carnivore', 'animal', 'object', 'entity']
        """
        return self._relatives(list(self._hierarchy().hypernyms.reach(self.concept))[1:])

    def descendants(self) -> "Synsets":
        """All below it, instances included, nearest first."""
        return self._relatives(list(self._hierarchy().hyponyms.reach(self.concept))[1:])

    def hypernym_distances(self) -> set[tuple["Synset", int]]:
        """Itself and all above it, each with the length of every way there."""
        return {(each, links) for path in self.hypernym_paths() for links, each in enumerate(reversed(path))}

    def hypernym_paths(self) -> list["Synsets"]:
        """Each way from a root down to it."""
        return [self._relatives(path) for path in self._hierarchy().paths(self.concept)]

    def root_hypernyms(self) -> "Synsets":
        return self._relatives(self._hierarchy().roots(self.concept))

    def min_depth(self) -> int:
        """The fewest links from it to a root."""
        hierarchy = self._hierarchy()
        return int(hierarchy.depths.least[hierarchy.nodes[self.concept]])

    def max_depth(self) -> int:
        """The most links from it to a root."""
        hierarchy = self._hierarchy()
        return int(hierarchy.depths.most[hierarchy.nodes[self.concept]])

    def common_hypernyms(self, other: "Synset") -> "Synsets":
        """Those that are, or are above, both."""
        return self._relatives(self._hierarchy(other).common(self.concept, other.concept))

    def lowest_common_hypernyms(self, other: "Synset", *, use_min_depth: bool = False) -> "Synsets":
        """The common hypernyms with the greatest `max_depth`, or `min_depth`.

        >>> db.synset("dog.n.01").lowest_common_hypernyms(db.synset("cat.n.01"))
        [Synset('carnivore', '02075296-n')]
        """
        lowest = self._relatives(
            self._hierarchy(other).lowest_common(self.concept, other.concept, use_min_depth)
        )
        lowest.sort()
        return lowest

    def shortest_path_distance(self, other: "Synset", simulate_root: bool = False) -> int | None:
        """The fewest links between them by way of a common hypernym, or of a root above all if simulated."""
        hierarchy = self._hierarchy(other)
        links = hierarchy.distance(
            hierarchy.nodes[self.concept], hierarchy.nodes[other.concept], simulate_root
        )
        return int(links) if links == links else None

    def shortest_path(self, other: "Synset") -> "Synsets":
        """The synsets that lead from it, by way of a common hypernym, to the other; none if nothing does."""
        return self._relatives(self._hierarchy(other).way(self.concept, other.concept))

    def similarity(self, other: "Synset", measure: str = "path", ic: str | None = None) -> float | None:
        """What `db.similarity` gives for the two.

        >>> db.synset("dog.n.01").similarity(db.synset("cat.n.01"), "wup")
        0.8
        """
        from lexdb.taxonomy.measures import score

        lexicons = self._wordnet, _checked(other)._wordnet
        return score(
            self._finder.snapshot(), measure, lexicons, ic, self._finder.lang, self.concept, other.concept
        )

    def path_similarity(self, other: "Synset") -> float | None:
        return self.similarity(other, "path")

    def lch_similarity(self, other: "Synset") -> float | None:
        return self.similarity(other, "lch")

    def wup_similarity(self, other: "Synset") -> float | None:
        return self.similarity(other, "wup")

    def res_similarity(self, other: "Synset", ic: str | None = None) -> float | None:
        return self.similarity(other, "res", ic)

    def jcn_similarity(self, other: "Synset", ic: str | None = None) -> float | None:
        return self.similarity(other, "jcn", ic)

    def lin_similarity(self, other: "Synset", ic: str | None = None) -> float | None:
        return self.similarity(other, "lin", ic)

    def to_dict(self) -> dict[str, Any]:
        """All that `lexdb lookup --format json` says of it."""
        return Synsets([self]).to_dicts()[0]

    def _repr_html_(self) -> str:
        return Synsets([self])._repr_html_()

    def _step(self, rel: Relation) -> Iterable["Synset"]:
        return self.related(rel) if isinstance(rel, str) else rel(self)

    def _hierarchy(self, other: "Synset | None" = None) -> "Hierarchy":
        from lexdb.taxonomy.hierarchy import Hierarchy

        lexicons = self._wordnet, _checked(self if other is None else other)._wordnet
        return Hierarchy.of(self._finder.snapshot(), *lexicons)

    def _relatives(self, concepts: Iterable[int]) -> "Synsets":
        finder, own, wordnet = self._finder, self.concept, self._wordnet
        return Synsets(
            [self if each == own else Synset(finder, each, None, None, wordnet) for each in concepts]
        )


def _checked(other: object) -> Synset:
    if not isinstance(other, Synset):
        raise OptionError(f"{other!r} is not a synset. Get one with db.synset or db.lookup.")
    return other


class Synsets(list[Synset]):
    """A list of synsets that converts to tables and shows as one in a notebook."""

    @classmethod
    def of(cls, finder: Finder, found: Sequence[Found]) -> "Synsets":
        return cls([Synset(finder, *each) for each in found])

    @overload
    def __getitem__(self, index: SupportsIndex) -> Synset: ...
    @overload
    def __getitem__(self, index: slice) -> "Synsets": ...
    def __getitem__(self, index: Any) -> Any:
        found = list.__getitem__(self, index)
        return Synsets(found) if isinstance(index, slice) else found

    def to_dicts(self) -> list[dict[str, Any]]:
        return records.records(self)

    def describe(self, width: int | None = None, full: bool = False, colour: bool = False) -> str:
        """What `lexdb lookup` prints. Unless `full`, long lists of languages and relations are cut short."""
        from lexdb.explore.entries import entries

        return entries(self.to_dicts(), width, full, colour)

    def to_arrow(self) -> "pa.Table":
        return records.summary_table(self)

    def to_pandas(self) -> "pandas.DataFrame":
        return self.to_arrow().to_pandas()

    def _repr_html_(self) -> str:
        from lexdb.explore.table import Table

        table = self.to_arrow()
        table = table.select([name for name in _IN_NOTEBOOKS if name in table.column_names])
        synonyms = [", ".join(word for word in each.lemmas() if word != each.lemma) for each in self]
        return Table(table.append_column("synonyms", [synonyms]))._repr_html_()


_IN_NOTEBOOKS = ("lemma", "pos", "name", "synset", "confidence", "definition")
