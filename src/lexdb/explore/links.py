"""Which relations a sense has, and their names."""

from collections.abc import Collection
from typing import NamedTuple

from lexdb.errors import OptionError
from lexdb.store.lineage import Lineage
from lexdb.store.memory import Row
from lexdb.store.relations import relation_types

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


Target = tuple[int, str]  # a concept and, if the link is to one of its words, that word's key


class Links(NamedTuple):
    """A concept's relations in a lineage of wordnets."""

    types: list[str]  # hypernyms first
    of_concept: dict[str, list[Target]]  # by type
    of_words: dict[str, list[tuple[str, str, Target]]]  # by type, each with its wordnet and its word's key
    stating: list[str]  # the wordnets that give its words relations, in the lineage's order

    def of_sense(self, type: str, lexicon: str, key: str | None) -> list[Target]:
        """Antonyms and the like belong to one word. Only a wordnet that states none borrows another's."""
        if lexicon in self.stating:
            lexical = {target for _, word, target in self.of_words[type] if word == key}
        else:
            lexical = {target for lender, _, target in self.of_words[type] if lender == self.stating[0]}
        return sorted(lexical.union(self.of_concept.get(type, ())))


def links_of(lineage: Lineage, rows: list[Row]) -> Links:
    """Of each type, those of the first wordnet that states it. SQL has done that for the hierarchy."""
    links, first = Links([], {}, {}, []), dict[str, int]()
    for place, type, target, source_key, target_key in sorted(set(rows)):
        if source_key:
            links.of_words.setdefault(type, []).append((lineage[place - 1], source_key, (target, target_key)))
            if lineage[place - 1] not in links.stating:
                links.stating.append(lineage[place - 1])
        elif first.setdefault(type, place) == place or type.endswith("hyponym"):
            links.of_concept.setdefault(type, []).append((target, ""))
    links.types.extend(
        sorted({*first, *links.of_words}, key=lambda type: (not type.endswith("hypernym"), type))
    )
    return links


def relation_type(name: str, loaded: Collection[str]) -> str:
    """WN-LMF's name for a relation that has this name there or in NLTK."""
    if name in NLTK_RELATIONS:
        return NLTK_RELATIONS[name]
    if name in loaded or name in relation_types():
        return name
    known = ", ".join(sorted(loaded)) or "none"
    raise OptionError(f"There is no relation {name!r}. The loaded wordnets have: {known}.")
