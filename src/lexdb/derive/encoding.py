"""Run the encoder over what is known of each concept: its gloss, its examples, and its tagged uses."""

import numpy as np

from lexdb.derive.encoder import Encoder
from lexdb.derive.matrices import as_bytes, centred, save, unit
from lexdb.store.sql import Connection

TOGETHER = 16


def encode_glosses(connection: Connection, lang: str) -> None:
    rows = connection.execute("SELECT concept, text FROM described ORDER BY length(text), concept").fetchall()
    if rows:
        texts = Encoder.stored(connection).stream([text.split() for _, text in rows], TOGETHER)
        vectors = centred(np.array([words.mean(axis=0) for words in texts]))
        concepts = np.array([concept for concept, _ in rows])
        save(connection, "glosses", np.sort(concepts))
        save(connection, "encoder glosses", as_bytes(vectors)[concepts.argsort()])


def encode_uses(connection: Connection, lang: str) -> None:
    """Average, for each concept, the vectors of the words that stand for it in the view `uses`."""
    rows = connection.execute(
        "SELECT words, places, concepts FROM uses ORDER BY len(words), words, places, concepts"
    ).fetchall()
    concepts, counts = np.unique([concept for *_, tagged in rows for concept in tagged], return_counts=True)
    if not rows:
        return
    sums = None
    texts = Encoder.stored(connection).stream([words for words, *_ in rows], TOGETHER)
    for words, (_, places, tagged) in zip(texts, rows, strict=True):
        sums = np.zeros((len(concepts), words.shape[1]), np.float32) if sums is None else sums
        np.add.at(sums, concepts.searchsorted(tagged), unit(words[places]))
    assert sums is not None
    centre = sums.sum(axis=0) / counts.sum()
    save(connection, "concepts", concepts)
    save(connection, "counts", counts)
    save(connection, "centre", centre)
    save(connection, "means", as_bytes((sums / counts[:, None]).astype(np.float32)))
