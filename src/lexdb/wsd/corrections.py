"""A word that a person has corrected gets that sense: in the input itself, or in an ingested sentence."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lexdb.corpus.gold import letters
from lexdb.corpus.piece import bounds, grouped, whole
from lexdb.store.snapshot import Snapshot
from lexdb.store.sql import sql
from lexdb.text.keys import word_key
from lexdb.wsd.options import Options


class _Correction(NamedTuple):
    start: int  # among the letters of its sentence, which do not depend on how it is cut into tokens
    end: int
    concept: int


def corrected(
    snapshot: Snapshot,
    lang: str,
    options: Options,
    tokens: pa.Table,
    senses: pa.Table,
    define: Callable[[pa.Table], pa.Array],
) -> pa.Table:
    """`senses` with each correction first, and its rivals at a confidence of 0.

    An ingested correction has a confidence of 1. The input's own has none, so it stays a correction.
    """
    concepts: dict[int, tuple[int, float | None]] = {
        token: (concept, 1.0) for token, concept in ingested(snapshot, lang, tokens)
    }
    if "corrected" in tokens.column_names:
        given = enumerate(tokens["corrected"].to_pylist())
        concepts |= {token: (concept, None) for token, concept in given if concept is not None}
    if not concepts:
        return senses
    is_corrected = pc.is_in(senses["token"], pa.array(concepts, senses["token"].type))
    rivals, words = defaultdict(list), defaultdict(list)
    for sense in senses.filter(is_corrected).to_pylist():
        rivals[sense["token"]].append(sense)
    with snapshot.cursor() as cursor:
        asked = {
            "concepts": json.dumps([concept for concept, _ in concepts.values()]),
            "lexicon": options.lexicon,
        }
        found = cursor.sql(sql("corrections/senses"), params=asked | {"lang": lang}).to_arrow_table()
    if "definition" in senses.column_names:
        found = found.append_column("definition", define(found))
    for word in found.to_pylist():
        words[word["concept"]].append(word)
    rows: list[dict[str, Any]] = []
    described = tokens.select(["text", "key"]).take(list(concepts)).to_pylist()
    for (token, (concept, confidence)), spelt in zip(concepts.items(), described, strict=True):
        if words[concept]:  # else no sense fits
            own = (sense for sense in rivals[token] if sense["concept"] == concept)
            best = next(own, None) or _likest(words[concept], spelt) | {"token": token, "evidence": []}
            others = [sense | {"confidence": 0.0} for sense in rivals[token] if sense["concept"] != concept]
            ranked = [best | {"confidence": confidence}, *others][: None if options.explain else options.top]
            rows += (sense | {"rank": rank} for rank, sense in enumerate(ranked, 1))
    table = pa.concat_tables(
        [senses.filter(pc.invert(is_corrected)), pa.Table.from_pylist(rows, senses.schema)]
    )
    return table.sort_by([("token", "ascending"), ("rank", "ascending")]).combine_chunks()


def _likest(words: list[dict[str, Any]], token: dict[str, Any]) -> dict[str, Any]:
    """The word of a concept that the token most likely is."""
    keys = (token["key"], word_key(token["text"]))
    return max(words, key=lambda word: (word["key"] in keys, word["key"][:2] == keys[1][:2]))


def ingested(snapshot: Snapshot, lang: str, tokens: pa.Table) -> Iterator[tuple[int, int]]:
    """The token and concept of each correction in a sentence that was ingested."""
    known = snapshot.cached(("corrections", lang), lambda: _load(snapshot, lang))
    if not known or not len(tokens):
        return
    forms, sentence = whole(tokens["text"]).dictionary_encode(), tokens["sentence"].to_numpy()
    spelt = pa.array(map(letters, forms.dictionary.to_pylist()), pa.string()).take(forms.indices)
    firsts = bounds(sentence - sentence[0], sentence[-1] - sentence[0] + 1)
    ends = np.cumsum([0, *pc.utf8_length(spelt).to_numpy()]).tolist()
    for text, (first, stop) in zip(
        pc.binary_join(grouped(spelt, firsts), "").to_pylist(), pairwise(firsts.tolist()), strict=True
    ):
        for start, end, concept in known.get(text, {}).values():
            inside = [
                row
                for row in range(first, stop)
                if ends[row] - ends[first] < end and ends[row + 1] - ends[first] > start
            ]
            yield from ((row, concept if row == inside[0] else 0) for row in inside)


def _load(snapshot: Snapshot, lang: str) -> dict[str, dict[int, _Correction]]:
    """By the letters of their sentence. Of two corrections of one word, the later holds."""
    known: dict[str, dict[int, _Correction]] = defaultdict(dict)
    with snapshot.cursor() as cursor:
        if not cursor.execute("FROM stored.sources WHERE format = 'corrections'").fetchone():
            return {}
        for texts, concepts in cursor.execute(sql("corrections/sentences"), {"lang": lang}).fetchall():
            spelt = list(map(letters, texts))
            for (start, end), concept in zip(
                pairwise(accumulate(map(len, spelt), initial=0)), concepts, strict=True
            ):
                if concept is not None:
                    known["".join(spelt)][start] = _Correction(start, end, concept)
    return dict(known)
