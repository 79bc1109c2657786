"""The short steps of stages that SQL cannot do. Each gives the next statement a table."""

from importlib.resources import files

import pyarrow as pa

from lexdb.store.sql import Connection
from lexdb.text.terms import terms
from lexdb.text.vocabulary import Vocabulary


def read_frame_cues(connection: Connection, lang: str) -> None:
    path = str(files("lexdb.derive") / "frame_cues.csv")
    connection.execute(
        "CREATE TEMP TABLE frame_cues AS FROM read_csv(?, types = ['VARCHAR', 'VARCHAR', 'INTEGER'])", [path]
    )


def split_texts(connection: Connection, lang: str) -> None:
    texts = connection.sql("SELECT text FROM texts ORDER BY row").to_arrow_table()["text"]
    connection.register("text_words", terms(connection, lang, texts.combine_chunks()))


def lemmatise_forms(connection: Connection, lang: str) -> None:
    vocabulary = Vocabulary(connection, lang)
    rows = [
        {"form": form, "key": key, "pos": pos}
        for (form,) in connection.execute("FROM vector_forms").fetchall()
        for key, pos in vocabulary.lemmas(form)
    ]
    schema = pa.schema(dict.fromkeys(("form", "key", "pos"), pa.string()))
    connection.register("lemmas", pa.Table.from_pylist(rows, schema))
