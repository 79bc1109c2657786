"""The relations that WN-LMF has names for, as the wn library lists them."""

from functools import cache
from typing import NamedTuple


class RelationType(NamedTuple):
    name: str
    reverse: str | None
    of_synsets: bool
    of_senses: bool
    from_sense_to_synset: bool


@cache
def relation_types() -> dict[str, RelationType]:
    from wn import constants  # slow to import

    ends = constants.SYNSET_RELATIONS, constants.SENSE_RELATIONS, constants.SENSE_SYNSET_RELATIONS
    return {
        name: RelationType(name, constants.REVERSE_RELATIONS.get(name), *(name in names for names in ends))
        for name in sorted(ends[0] | ends[1])
    }
