"""Labelled text as arrays. The tagger's own SQL finds each word's cues and the terms of its sentence."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from lexdb.store.sql import Connection, sql
from lexdb.store.statements import Workspace, statement

Numbers = NDArray[np.int32]

SENSES = """
SELECT
    (row_number() OVER (ORDER BY key, pos, rank) - 1)::INTEGER AS sense,
    (dense_rank() OVER (ORDER BY key, pos) - 1)::INTEGER AS word,
    key, key_hash, pos, concept
FROM words_en.word_senses
ORDER BY sense
"""
# The text takes the place of the ingested corpora.
AS_CORPUS = "CREATE TEMP VIEW tagged_words AS SELECT 'en' AS lang, * FROM labelled"
LABELS = """
SELECT token, span, key_hash, senses.word, sense
FROM {ambiguous:inline} a JOIN all_senses senses USING (key_hash, pos)
WHERE concept = a.word
ORDER BY token
"""


class Examples(NamedTuple):
    """An element per labelled word."""

    token: Numbers
    word: Numbers  # a lemma with its part of speech
    sense: Numbers  # the label, as a row of SENSES
    confidence: NDArray[np.float32]
    counts: NDArray[np.bool_]
    first_term: Numbers  # its sentence's rows in `Context`
    last_term: Numbers
    key_hash: NDArray[np.uint64]


class Context(NamedTuple):
    """The rows of db/tag/context.sql."""

    token: Numbers
    key_hash: NDArray[np.uint64]
    term: Numbers
    weight: Numbers


def read(cursor: Connection, text: pa.Table, senses: pa.Table) -> tuple[Examples, Context, pa.Table]:
    """The examples, the terms around them, and their cues."""
    cursor.register("labelled", text).register("all_senses", senses)
    cursor.execute("SET VARIABLE lang = 'en'").execute(AS_CORPUS).execute(sql("derive/usages/1_tokens"))
    workspace = Workspace(cursor)
    context = workspace.run(
        statement(
            "SELECT token, span, key_hash, term, weight FROM {context:inline} ORDER BY token, term", "en"
        )
    ).fetchnumpy()
    labels = workspace.run(statement(LABELS, "en")).fetchnumpy()
    cues = cursor.sql(statement(sql("tag/collocates"), "en").text).to_arrow_table()

    token, spans = labels["token"], context.pop("span")
    ends = (spans.searchsorted(labels["span"], side).astype(np.int32) for side in ("left", "right"))
    confidence, counts = (text[name].to_numpy()[token] for name in ("confidence", "counts"))
    examples = Examples(token, labels["word"], labels["sense"], confidence, counts, *ends, labels["key_hash"])
    cues = cues.take(cues["token"].to_numpy().searchsorted(token)).drop_columns(["token", "word"])
    return examples, Context(**context), cues
