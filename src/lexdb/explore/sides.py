"""From one side of the pairs that are compared to the concepts that it may mean."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from lexdb.errors import LexdbError
from lexdb.explore.bulk import senses_table
from lexdb.explore.finder import NOT_UNICODE, Finder
from lexdb.explore.synsets import Synset
from lexdb.store.names import concepts_named
from lexdb.store.snapshot import Snapshot

Side = str | int | Synset  # a word, the name of a sense, a concept's number or a synset
_MEANINGS = pa.schema([("name", pa.string()), ("concept", pa.int64()), ("place", pa.int32())])


class Resolved(NamedTuple):
    labels: pa.Array
    concepts: pa.Array  # of numbers, synsets and plain offsets, which need no work in Python
    names: pa.Array  # the other sides
    meanings: pa.Table  # the concepts of those names


def resolve(sides: Sequence[Side], finder: Finder) -> Resolved:
    snapshot = finder.snapshot()
    loaded = snapshot.cached("concept offsets", lambda: _offsets(snapshot))
    texts, numbers = _split(sides)
    place = pc.index_in(texts, loaded["pwn30"], skip_nulls=True)
    if numbers.null_count < len(numbers):
        place = pc.coalesce(place, pc.index_in(numbers, loaded["concept"]))
    names = pc.if_else(place.is_valid(), None, texts)
    meanings = _meanings(names.drop_null().unique().to_pylist(), finder)
    if len(meanings):
        meanings = meanings.filter(pc.is_in(meanings["concept"], loaded["concept"]))
    return Resolved(
        pc.coalesce(texts, numbers.cast(pa.string())), loaded["concept"].take(place), names, meanings
    )


def _offsets(snapshot: Snapshot) -> pa.Table:
    with snapshot.cursor() as cursor:
        return cursor.sql("SELECT concept, pwn30 FROM concepts").to_arrow_table().combine_chunks()


def _split(sides: Sequence[Side]) -> tuple[pa.Array, pa.Array]:
    """Each side as a text or as a concept's number, and null as the other."""
    try:
        if {*map(type, sides)} <= {str}:
            return pa.array(sides, pa.string()), pa.nulls(len(sides), pa.int64())
        texts = pa.array([side if isinstance(side, str) else None for side in sides], pa.string())
    except UnicodeEncodeError as error:
        raise LexdbError(NOT_UNICODE) from error
    return texts, pa.array([*map(_number, sides)], pa.int64())


def _number(side: Side) -> int | None:
    if isinstance(side, str):
        return None
    if isinstance(side, Synset):
        return side.concept
    if hasattr(side, "__index__") and 0 < side < 2**63:  # NumPy's integers too
        return int(side)
    raise LexdbError(f"{side!r} is not a word, the name of a sense, a concept's number or a synset.")


def _meanings(names: list[str], finder: Finder) -> pa.Table:
    with finder.snapshot().cursor() as cursor:
        # Searching the ids is slow, and `senses_table` still does it for what turns out to be no word.
        named = concepts_named(cursor, [name for name in names if any(map(str.isdigit, name))])
    spelt, concepts = (
        [name for name in named for _ in named[name]],
        [each for name in named for each in named[name]],
    )
    if words := [name for name in names if name not in named]:
        senses = senses_table(finder, words)
        spelt += senses["query"].to_pylist()
        concepts += senses["concept"].to_pylist()
    return pa.table([spelt, concepts, range(len(spelt))], schema=_MEANINGS)
