"""The stages that the papers' methods read. They have nothing to do where only wordnets are loaded."""

from lexdb.derive.stage import Stage
from lexdb.store.sql import Connection


def _lemmatise_forms(connection: Connection, lang: str) -> None:
    import pyarrow as pa

    from lexdb.text.vocabulary import Vocabulary

    vocabulary = Vocabulary(connection, lang)
    rows = [
        {"form": form, "key": key, "pos": pos}
        for (form,) in connection.execute("FROM vector_forms").fetchall()
        for key, pos in vocabulary.lemmas(form)
    ]
    schema = pa.schema(dict.fromkeys(("form", "key", "pos"), pa.string()))
    connection.register("lemmas", pa.Table.from_pylist(rows, schema))


def _split_sentences(connection: Connection, lang: str) -> None:
    from lexdb.text.terms import terms

    texts = connection.sql("SELECT text FROM corpus_sentences ORDER BY row").to_arrow_table()["text"]
    connection.register("sentence_terms", terms(connection, lang, texts.combine_chunks()))


STAGES = (
    Stage("nearest", {"1_forms": [_lemmatise_forms]}),
    Stage("attested", {"1_sentences": [_split_sentences]}),
)
