"""The labelled texts, each as a row per token with the columns of `COLUMNS`."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.databases import SEMCOR
from lexdb.corpus.gold import read_gold
from lexdb.store.snapshot import Snapshot
from lexdb.text.analyser import Analyser
from lexdb.tuning.labelled import LabelledText
from scripts.train_encoder.texts import HELD_OUT

# `counts` is whether the label says how common its sense is. A dictionary's examples do not.
COLUMNS = ["sentence", "text", "key", "upos", "pos", "concept", "confidence", "counts"]
ROWS_AT_ONCE = 100_000

WORDNET_TEXTS = """
SELECT concept, text, true AS is_example FROM examples
UNION ALL
SELECT concept, label || ': ' || definition, false FROM concepts
ORDER BY ALL
"""
WORDNET_LABELS = """
WITH meant AS (
    SELECT concept AS glossed, concept FROM concepts
    UNION
    SELECT concept, other FROM glosses_en.links
    UNION
    SELECT concept, tagged_concept FROM gloss_tags
),
labels AS (
    SELECT row, min(concept) AS concept, min(senses.pos) AS pos
    FROM tokens JOIN meant USING (glossed) JOIN words_en.word_senses senses USING (key, concept)
    WHERE concept = glossed OR senses.pos = tokens.pos
    GROUP BY row
    HAVING count(*) = 1
)
SELECT sentence, text, key, upos, coalesce(labels.pos, tokens.pos) AS pos, concept, 1.0::FLOAT AS confidence
FROM tokens LEFT JOIN labels USING (row)
ORDER BY row
"""


def semcor(snapshot: Snapshot) -> tuple[pa.Table, frozenset[int]]:
    """Without the held-out documents, and with its sentences' digests."""
    text = LabelledText.of(snapshot, "en", read_gold(SEMCOR, None))
    text = text.where(pc.invert(pc.is_in(text.tokens["doc"], pa.array(HELD_OUT))))
    concept = pa.array([right[0] if right else None for right in text.tokens["right"].to_pylist()])
    return _with(text.tokens, concept=concept, confidence=np.float32(1), counts=True), text.digests


def wordnets_own(snapshot: Snapshot) -> pa.Table:
    """Its examples and definitions. A word there has the concept itself, a related one, or the tagged one."""
    with snapshot.cursor() as cursor:
        texts = cursor.sql(WORDNET_TEXTS).to_arrow_table()
        tokens = Analyser.of(snapshot, "en").analyse(texts["text"].to_pylist())
        tokens = tokens.append_column("glossed", texts["concept"].take(tokens["sentence"]))
        cursor.register("tokens", tokens.append_column("row", [np.arange(len(tokens))]))
        return _with(cursor.sql(WORDNET_LABELS).to_arrow_table(), counts=False)


def model_labelled(snapshot: Snapshot, path: Path) -> pa.Table:
    """The analyser gives the lemma and class of each word that has no sense."""
    labelled = pq.read_table(path)
    numbers = np.column_stack([labelled["passage"], labelled["sentence"]])
    sentence = np.diff(numbers, axis=0, prepend=-1).any(axis=1).cumsum()
    with snapshot.cursor() as cursor:
        concepts, names = cursor.sql("SELECT concept, pwn30 FROM aligned.pwn30").to_arrow_table().columns
    analyser, parts = Analyser.of(snapshot, "en"), []
    for start in range(0, len(labelled), ROWS_AT_ONCE):
        part = labelled.slice(start, ROWS_AT_ONCE)
        unknown = pa.nulls(len(part), pa.string())
        given = {"sentence": sentence[start : start + ROWS_AT_ONCE], "text": part["text"]}
        guessed = analyser.complete(pa.table(given | {"lemma": unknown, "upos": unknown}))
        parts.append(
            _with(
                guessed,
                **{name: pc.coalesce(part[name].cast(pa.string()), guessed[name]) for name in ("key", "pos")},
                concept=concepts.take(pc.index_in(part["synset"].cast(pa.string()), names)),
                confidence=part["confidence"].cast(pa.float32()),
                counts=pc.not_equal(part["source"].cast(pa.string()), "examples"),
            )
        )
    return pa.concat_tables(parts)


def joined(texts: list[pa.Table]) -> pa.Table:
    """As the view `tagged_words` would have them."""
    sources = np.arange(len(texts)).repeat([*map(len, texts)])
    whole = pa.concat_tables(texts, promote_options="permissive")
    return whole.append_column("source", [sources]).append_column("position", [np.arange(len(whole))])


def _with(tokens: pa.Table, **columns: object) -> pa.Table:
    for name, values in columns.items():
        columns[name] = pa.repeat(values, len(tokens)) if np.isscalar(values) else values
    return pa.table({name: columns[name] if name in columns else tokens[name] for name in COLUMNS})
