"""Which relations a sense has, and their names."""

from collections.abc import Collection
from typing import NamedTuple

from lexdb.errors import OptionError
from lexdb.store.lineage import Lineage
from lexdb.store.memory import Row

# NLTK's methods, by WN-LMF's names for what they give.
NLTK_RELATIONS = {
    "hypernyms": "hypernym", "instance_hypernyms": "instance_hypernym",
    "hyponyms": "hyponym", "instance_hyponyms": "instance_hyponym",
    "member_holonyms": "holo_member", "substance_holonyms": "holo_substance", "part_holonyms": "holo_part",
    "member_meronyms": "mero_member", "substance_meronyms": "mero_substance", "part_meronyms": "mero_part",
    "topic_domains": "domain_topic", "in_topic_domains": "has_domain_topic",
    "region_domains": "domain_region", "in_region_domains": "has_domain_region",
    "usage_domains": "exemplifies", "in_usage_domains": "is_exemplified_by",
    "attributes": "attribute", "entailments": "entails", "causes": "causes", "also_sees": "also",
    "verb_groups": "similar", "similar_tos": "similar",
    "antonyms": "antonym", "derivationally_related_forms": "derivation", "pertainyms": "pertainym",
}  # fmt: skip


class Link(NamedTuple):
    type: str
    target: int
    word: str  # the key of the target's word, if the link is to one


class Links(NamedTuple):
    """A concept's relations in a lineage of wordnets."""

    of_concept: list[Link]
    of_words: dict[str, list[tuple[str, Link]]]  # by wordnet in the lineage's order, each with its word's key

    def of_sense(self, lexicon: str, key: str | None) -> list[Link]:
        """Antonyms and the like belong to one word. Only a wordnet that states none borrows another's."""
        if lexicon in self.of_words:
            lexical = [link for links in self.of_words.values() for word, link in links if word == key]
        else:
            lexical = [link for _, link in next(iter(self.of_words.values()), [])]
        return _in_order({*self.of_concept, *lexical}) if lexical else self.of_concept


def links_of(lineage: Lineage, rows: list[Row]) -> Links:
    """Of each type, those of the first wordnet that states it. SQL has done that for the hierarchy."""
    first: dict[str, int] = {}
    of_concept, of_words = set(), dict[str, list[tuple[str, Link]]]()
    for type, target, place, source_key, target_key in sorted(rows, key=lambda row: row[2]):
        link = Link(type, target, target_key or "")
        if source_key is not None:
            of_words.setdefault(lineage[place - 1], []).append((source_key, link))
        elif first.setdefault(type, place) == place or type.endswith("hyponym"):
            of_concept.add(link)
    return Links(_in_order(of_concept), of_words)


def relation_type(name: str, loaded: Collection[str]) -> str:
    """WN-LMF's name for a relation that has this name there or in NLTK."""
    if name in loaded:
        return name
    if name in NLTK_RELATIONS:
        return NLTK_RELATIONS[name]
    from wn.constants import SENSE_RELATIONS, SYNSET_RELATIONS

    if name in SYNSET_RELATIONS or name in SENSE_RELATIONS:
        return name
    known = ", ".join(sorted(loaded)) or "none"
    raise OptionError(f"There is no relation {name!r}. The loaded wordnets have: {known}.")


def _in_order(links: Collection[Link]) -> list[Link]:
    return sorted(links, key=lambda link: (not link.type.endswith("hypernym"), link))
