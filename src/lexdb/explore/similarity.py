"""How alike two concepts are. The measures themselves are in db/similarity/."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from lexdb.derive.similarity import prepare_similarity
from lexdb.errors import LexdbError
from lexdb.explore.finder import Finder
from lexdb.explore.sides import Side, resolve
from lexdb.explore.table import Table
from lexdb.store.built import Built, schema
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import literal, sql

MEASURES = ("path", "lch", "wup", "res", "jcn", "lin", "lesk")


def similarities(
    pairs: Sequence[Sequence[Side]], measure: str, finders: Sequence[Finder], ic: str | None, strict: bool
) -> Table:
    """A word stands for all its senses, and the best pair of them counts. `finders` has one for each side."""
    snapshot = finders[0].snapshot()
    scores = _scores(snapshot, measure.lower(), finders[0].lang, ic)
    a, b = map(resolve, _columns(pairs), finders)
    asked = {"a_concept": a.concepts, "b_concept": b.concepts, "a_name": a.names, "b_name": b.names}
    prepare_similarity(snapshot)
    with snapshot.cursor() as cursor:
        cursor.register("asked", pa.table(asked | {"index": np.arange(len(pairs))}))
        cursor.register("a_meanings", a.meanings).register("b_meanings", b.meanings)
        cursor.execute(sql("explore/meant_pairs"))
        cursor.execute("CREATE TEMP TABLE pairs AS SELECT DISTINCT a, b FROM meant WHERE a + b IS NOT NULL")
        cursor.execute(f"CREATE TEMP VIEW scores AS FROM {scores}")
        ranked = cursor.sql(sql("explore/ranked_pairs")).to_arrow_table()
    best = ranked.drop_columns("index").filter(np.diff(ranked["index"].to_numpy(), prepend=-1) > 0)
    if strict:
        _check_found(a.labels.filter(best["a_concept"].is_null()), finders[0])
        _check_found(b.labels.filter(best["b_concept"].is_null()), finders[1])
    return Table(best.add_column(0, "a", a.labels).add_column(1, "b", b.labels))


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


def _check_found(unknown: pa.Array, finder: Finder) -> None:
    for name in unknown[:1].to_pylist():
        near = finder.near_spellings(name)
        advice = f"Did you mean {', '.join(near)}?" if near else "Name its language with --lang."
        raise LexdbError(f"{name!r} is neither a word of {finder.lang} nor the name of a sense. {advice}")


def _columns(pairs: Sequence[Sequence[Side]]) -> list[list[Side]]:
    problem = "Each pair must be two words, names or synsets."
    if str in {*map(type, pairs)}:
        raise LexdbError(problem)
    try:
        return [[a for a, _ in pairs], [b for _, b in pairs]]
    except (TypeError, ValueError) as error:
        raise LexdbError(problem) from error
