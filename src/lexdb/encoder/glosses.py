"""Encode glosses, each only once in the life of a database's encoder."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa

from lexdb.encoder.model import Encoder
from lexdb.store.matrices import Matrix, as_bytes, unit
from lexdb.store.sql import Connection

BETWEEN_REPORTS = 2048


def encode_glosses(connection: Connection, texts: list[str]) -> Iterator[str]:
    """Make the table `gloss_vectors` hold these texts and no others. It yields its progress."""
    connection.register("wanted", pa.table({"row": np.arange(len(texts)), "text": texts}))
    connection.execute("DELETE FROM gloss_vectors WHERE text NOT IN (SELECT text FROM wanted)")
    query = "SELECT DISTINCT text FROM wanted ANTI JOIN gloss_vectors USING (text) ORDER BY hash(text), text"
    if new := [text for (text,) in connection.execute(query).fetchall()]:
        encoder = Encoder.stored(connection, "gloss model")
        for start in range(0, len(new), BETWEEN_REPORTS):
            yield f"Encoding glosses ({len(new):,} new), {start / len(new):.0%}"
            part = new[start : start + BETWEEN_REPORTS]
            vectors = as_bytes(unit(encoder.means([text.split() or ["."] for text in part])))
            connection.register(
                "fresh", pa.table({"text": part, "vector": [row.tobytes() for row in vectors]})
            )
            connection.execute("INSERT INTO gloss_vectors FROM fresh")


def gloss_vectors(connection: Connection) -> Matrix:
    """A unit row for each of the texts that were last given to `encode_glosses`."""
    rows = connection.execute(
        "SELECT vector FROM wanted JOIN gloss_vectors USING (text) ORDER BY row"
    ).fetchall()
    whole = np.frombuffer(b"".join(vector for (vector,) in rows), np.int8)
    return unit(whole.reshape(len(rows), -1).astype(np.float32))
