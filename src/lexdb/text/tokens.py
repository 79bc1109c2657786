"""The token table: what the analyser and the corpus readers give the engine."""

import pyarrow as pa

# "The document" as context is a block of this many sentences, counted from the document's start.
# Work splits only between blocks, so answers do not depend on batch sizes or worker counts.
BLOCK_SENTENCES = 32

# A word that a token may be. `particle` is how many rows further on a split verb's particle is.
READING = pa.struct(
    [("key", pa.string()), ("pos", pa.string()), ("probability", pa.float32()), ("particle", pa.int32())]
)

# A row per token, in reading order. A token is known by its row number. Tables may carry more columns.
# One is `vector`: where an encoder advised the analyser, its vector of each token, which the engine reuses.
TOKENS = pa.schema(
    [
        ("block", pa.int32()),  # ascending through the table
        ("sentence", pa.int32()),  # ascending through the table, not restarting at a block
        ("text", pa.string()),
        ("key", pa.string()),  # word_key of the lemma, as the wordnet spells it if it has the word
        # Likeliest first; the columns around describe the first. What is left of 1 is the chance of no sense.
        ("readings", pa.list_(READING)),
        ("upos", pa.string()),  # Universal Dependencies tag; null where the analyser cannot tell
        ("pos", pa.string()),  # n, v, a or r; ? for a content word of unknown class; null for other words
        ("target", pa.bool_()),  # whether to give it a sense; other content words are only context
    ]
)
