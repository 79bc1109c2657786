"""How alike two concepts are. The measures themselves are in db/similarity/."""

from collections.abc import Sequence

import pyarrow as pa

from lexdb.derive.built import Built, schema
from lexdb.derive.similarity import prepare_similarity
from lexdb.errors import LexdbError
from lexdb.explore.finder import Finder, as_json, checked
from lexdb.explore.synsets import Synset
from lexdb.explore.table import Table
from lexdb.store.names import concepts_named
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import Connection, literal, sql

MEASURES = ("path", "lch", "wup", "res", "jcn", "lin", "lesk")
Side = str | int | Synset  # a word, the name of a sense, a concept's number or a synset


def similarities(
    pairs: Sequence[Sequence[Side]], measure: str, finders: Sequence[Finder], ic: str | None, strict: bool
) -> Table:
    """A word stands for all its senses, and the best pair of them counts. `finders` has one for each side."""
    snapshot = finders[0].snapshot()
    scores = _scores(snapshot, measure.lower(), finders[0].lang, ic)
    a, b = ([_plain(side) for side in column] for column in _columns(pairs))
    prepare_similarity(snapshot)
    with snapshot.cursor() as cursor:
        cursor.execute(sql("explore/meant_pairs"), _meanings(cursor, {"a": a, "b": b}, finders))
        cursor.execute("CREATE TEMP TABLE pairs AS SELECT DISTINCT a, b FROM meant WHERE a + b IS NOT NULL")
        cursor.execute(f"CREATE TEMP VIEW scores AS FROM {scores}")
        best = cursor.sql(sql("explore/best_pairs")).to_arrow_table()
    if strict:
        _check_found(a, best["a_concept"], finders[0])
        _check_found(b, best["b_concept"], finders[1])
    named = {name: pa.array(map(str, column), pa.string()) for name, column in (("a", a), ("b", b))}
    return Table(pa.table(named | dict(zip(best.column_names, best.columns, strict=True))))


def _scores(snapshot: Snapshot, measure: str, lang: str, ic: str | None) -> str:
    """The call of the measure's macro on the table `pairs`."""
    if measure not in MEASURES:
        raise LexdbError(f"There is no measure {measure}. Choose from: {', '.join(MEASURES)}.")
    if measure in ("res", "jcn", "lin"):
        _check_information_content(snapshot, measure, ic)
        return f"memory.{measure}('pairs', {literal(ic) if ic else 'NULL'})"
    if ic:
        raise LexdbError(
            f"{measure} does not use information content. Leave --ic out, or use res, jcn or lin."
        )
    if measure == "lesk":
        glossed = Built.of(snapshot).languages("glosses")
        bags = schema("glosses", "en" if "en" in glossed else lang if lang in glossed else glossed[0])
        return f"memory.lesk('pairs', {literal(f'{bags}.gloss_words')})"
    return f"memory.{measure}('pairs')"


def _check_information_content(snapshot: Snapshot, measure: str, ic: str | None) -> None:
    with snapshot.cursor() as cursor:
        query = "SELECT source FROM sources WHERE kind = 'information-content' ORDER BY source"
        loaded = [source for (source,) in cursor.execute(query).fetchall()]
    if not loaded:
        raise LexdbError(f"{measure} needs information content. To load SemCor's, run: lexdb ingest wordnet")
    if ic and ic not in loaded:
        raise LexdbError(f"No information content is called {ic}. Choose --ic from: {', '.join(loaded)}.")


def _check_found(sides: list[str | int], concepts: pa.ChunkedArray, finder: Finder) -> None:
    for side, concept in zip(sides, concepts.to_pylist(), strict=True):
        if concept is None:
            near = finder.near_spellings(str(side))
            advice = f"Did you mean {', '.join(near)}?" if near else "Name its language with --lang."
            raise LexdbError(f"{side!r} is neither a word of {finder.lang} nor the name of a sense. {advice}")


def _columns(pairs: Sequence[Sequence[Side]]) -> list[list[Side]]:
    for pair in pairs:
        if isinstance(pair, str) or not hasattr(pair, "__len__") or len(pair) != 2:
            raise LexdbError(f"Each pair must be two words, names or synsets, not {pair!r}.")
    return [[a for a, _ in pairs], [b for _, b in pairs]]


def _plain(side: Side) -> str | int:
    if isinstance(side, str):
        return side
    if isinstance(side, Synset):
        return side.concept
    if hasattr(side, "__index__") and 0 < side < 2**63:  # NumPy's integers too
        return int(side)
    raise LexdbError(f"{side!r} is not a word, the name of a sense, a concept's number or a synset.")


def _meanings(
    cursor: Connection, columns: dict[str, list[str | int]], finders: Sequence[Finder]
) -> dict[str, str]:
    """The parameters of meant_pairs.sql."""
    names = checked([side for column in columns.values() for side in column if isinstance(side, str)])
    named = concepts_named(cursor, names)
    parameters, meanings, first = {}, [], 0
    for (name, column), finder in zip(columns.items(), finders, strict=True):
        numbers = {side: number for number, side in enumerate(dict.fromkeys(column), first)}
        first += len(numbers)
        parameters[name] = as_json([numbers[side] for side in column])
        words = []
        for side, number in numbers.items():
            if isinstance(side, int):
                meanings.append((number, side))
            elif side in named:
                meanings += [(number, concept) for concept in named[side]]
            else:
                words.append(side)
        if words:
            meanings += [(numbers[words[row["index"]]], row["concept"]) for row in finder.senses(words)]
    sides, concepts = zip(*meanings, strict=True) if meanings else ((), ())
    return parameters | {"sides": as_json(sides), "meanings": as_json(concepts)}
