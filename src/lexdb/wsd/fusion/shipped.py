"""The pairs that ship with lexdb. A term's vector times a concept's says how well the two go together."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lexdb.store import matrices
from lexdb.store.snapshot import Snapshot
from lexdb.wsd import queries
from lexdb.wsd.candidates import Candidates
from lexdb.wsd.fusion.context import Comparison, Context, sentence_vectors
from lexdb.wsd.fusion.evidence import Feature, Measure, Setting, Values
from lexdb.wsd.queries import Columns, Query

KINDS = ("pairs", "shipped pairs")
SENTENCE, DOCUMENT = (Feature(f"shipped pairs {name}", KINDS) for name in ("sentence", "document"))


def corpora_are_learnt(snapshot: Snapshot) -> bool:
    """Whether most of the tagged English that was ingested is what the shipped evidence was learnt from."""

    def read() -> bool:
        with snapshot.cursor() as cursor:
            return cursor.execute("FROM usages_en.corpora").fetchall() == [(True,)]

    return snapshot.cached("corpora are learnt", read)


class ShippedPairs(Comparison):
    def __init__(self) -> None:
        super().__init__([SENTENCE, DOCUMENT])

    def measure(self, setting: Setting, context: Context) -> Measure | None:
        if not setting.kinds.issuperset(KINDS) or not setting.has("shipped", context.lang):
            return None
        arrays = matrices.load(setting.snapshot, "shipped", context.lang)
        terms, concepts = arrays["terms"], (arrays["concepts"], arrays["concept vectors"])
        near = queries.query("near_terms", context.lang, ("token", "term", "weight"), **context.tables)
        columns = ("token", "source", "term", "weight")
        near_words = queries.query("near_words", context.lang, columns, **context.tables)
        topical = queries.query("topical_terms", context.lang, ("block", "term", "weight"), **context.tables)

        def compute(candidates: Candidates) -> Values:
            yield (
                SENTENCE,
                matrices.cosines(candidates.pairs, sentence_vectors(candidates, near, terms), *concepts),
            )
            if context.is_domain:  # it has neither a document nor words to name
                return
            yield (
                DOCUMENT,
                matrices.cosines(candidates.pairs, _block_vectors(candidates, topical, terms), *concepts),
            )
            if candidates.explain:
                _note_partners(candidates, candidates.fetch(near_words), arrays)

        return Measure({"shipped pairs"}, compute, (near, topical))


def _block_vectors(candidates: Candidates, query: Query, terms: NDArray[np.int8]) -> matrices.Matrix:
    """Each target's block as the weighted sum of its topical terms' vectors."""
    rows, (blocks, own) = candidates.fetch(query), np.unique(candidates.tokens["block"], return_inverse=True)
    sums = np.zeros((len(blocks), terms.shape[1]))
    np.add.at(
        sums, blocks.searchsorted(rows["block"]), rows["weight"][:, None] * terms[rows["term"]].astype(float)
    )
    return np.asarray(matrices.unit(sums.astype(np.float32))[own[candidates.targets]])


def _note_partners(candidates: Candidates, near: Columns, arrays: dict[str, NDArray[Any]]) -> None:
    """For an explanation: the words that go better with each sense than with its rivals."""
    concepts = matrices.rows_of(candidates.column("concept"), arrays["concepts"], arrays["concept vectors"])
    keys = candidates.tokens["key"].to_pylist()
    firsts, lasts = (near["token"].searchsorted(candidates.targets, side) for side in ("left", "right"))
    for start, size, first, last in zip(
        candidates.starts.tolist(), candidates.sizes, firsts, lasts, strict=True
    ):
        terms = near["weight"][first:last, None] * arrays["terms"][near["term"][first:last]].astype(float)
        products = concepts[start : start + size] @ terms.T
        for row, leads in enumerate(products - products.mean(axis=0), start):
            best = [keys[near["source"][first + each]] for each in (-leads).argsort()[:3] if leads[each] > 0]
            candidates.words["pairs"].setdefault(row, []).extend(best)
