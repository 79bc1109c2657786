"""The steps that put what ships, in learnt/, into a database."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy import sparse

from lexdb.corpus.gold import sentence_digest
from lexdb.derive.learnt import FOLDER, learnt_sentences
from lexdb.store.matrices import save
from lexdb.store.sql import Connection, literal, sql


def read_shipped(connection: Connection, lang: str) -> None:
    """Give SQL the tables, and save the vectors: the concepts', and a row for each of the glosses' terms."""
    for name in ("counts", "collocations"):
        path = literal(str(FOLDER / f"{name}.parquet"))
        connection.execute(f"CREATE TEMP VIEW shipped_{name} AS FROM read_parquet({path})")
    with np.load(str(FOLDER / "pairs.npz")) as pairs:
        keys, vectors = pairs["keys"].tobytes().decode().split("\n"), pairs["terms"]
        _save_concepts(connection, pairs["concepts"], pairs["concept vectors"])
    connection.register("shipped_terms", pa.table({"key": keys, "row": np.arange(1, len(keys) + 1)}))
    query = "SELECT coalesce(row, 0) FROM terms LEFT JOIN shipped_terms USING (key) ORDER BY term"
    [rows] = connection.execute(query).fetchnumpy().values()
    save(connection, "terms", np.pad(vectors, [(1, 0), (0, 0)])[rows])


def _save_concepts(connection: Connection, learnt: NDArray[np.int64], vectors: NDArray[np.int8]) -> None:
    """A concept that is too rare or too new to have a vector gets the mean of those linked to it."""
    [concepts] = (
        connection.execute("SELECT DISTINCT concept FROM words ORDER BY concept").fetchnumpy().values()
    )
    connection.register("learnt", pa.table({"concept": learnt, "row": np.arange(len(learnt))}))
    concept, row = connection.execute(sql("derive/lenders")).fetchnumpy().values()
    place = concepts.searchsorted(concept)
    shares = (1 / np.bincount(place)[place]).astype(np.float32)
    means = sparse.csr_array((shares, (place, row)), (len(concepts), len(learnt))) @ vectors.astype(
        np.float32
    )
    save(connection, "concepts", concepts)
    save(connection, "concept vectors", means.round().astype(np.int8))


def count_learnt(connection: Connection, lang: str) -> None:
    """Note whether the ingested corpora mostly repeat what was learnt, so that it does not count twice."""
    rows = connection.execute(sql("text/tagged_sentences"), {"lang": lang}).fetchall()
    learnt = sum(sentence_digest([text]) in learnt_sentences() for _, text in rows)
    connection.execute("CREATE TABLE corpora AS SELECT ? AS are_learnt", [2 * learnt > len(rows)])
