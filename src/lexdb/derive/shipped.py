"""The counts, collocations and pairs that ship with lexdb. scripts/train_shipped/ makes their files."""

from functools import cache
from importlib.resources import files

import numpy as np
import pyarrow as pa

from lexdb.corpus.gold import sentence_digest
from lexdb.store.matrices import save
from lexdb.store.sql import Connection, literal, sql

FOLDER = files("lexdb.derive") / "learnt"


def read_shipped(connection: Connection, lang: str) -> None:
    """Give SQL the tables, and save the vectors: the concepts', and a row for each of the glosses' terms."""
    for name in ("counts", "collocations"):
        path = literal(str(FOLDER / f"{name}.parquet"))
        connection.execute(f"CREATE TEMP VIEW shipped_{name} AS FROM read_parquet({path})")
    with np.load(str(FOLDER / "pairs.npz")) as pairs:
        keys, vectors = pairs["keys"].tobytes().decode().split("\n"), pairs["terms"]
        in_use = np.isin(
            pairs["concepts"], connection.execute("SELECT concept FROM words").fetchnumpy()["concept"]
        )
        for name in ("concepts", "concept vectors"):
            save(connection, name, pairs[name][in_use])
    connection.register("shipped_terms", pa.table({"key": keys, "row": np.arange(1, len(keys) + 1)}))
    query = "SELECT coalesce(row, 0) FROM terms LEFT JOIN shipped_terms USING (key) ORDER BY term"
    [rows] = connection.execute(query).fetchnumpy().values()
    save(connection, "terms", np.pad(vectors, [(1, 0), (0, 0)])[rows])


@cache
def learnt_sentences() -> frozenset[int]:
    """The digests of the sentences whose gold labels they were learnt from: most of SemCor's."""
    with np.load(str(FOLDER / "sentences.npz")) as file:
        return frozenset(file["digests"].tolist())


def count_learnt(connection: Connection, lang: str) -> None:
    """Note whether the ingested corpora mostly repeat those sentences, so that they do not count twice."""
    rows = connection.execute(sql("text/tagged_sentences"), {"lang": lang}).fetchall()
    learnt = sum(sentence_digest([text]) in learnt_sentences() for _, text in rows)
    connection.execute("CREATE TABLE corpora AS SELECT ? AS are_learnt", [2 * learnt > len(rows)])
