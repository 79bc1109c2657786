"""Which of a language's words are also forms of other words."""

import pyarrow as pa

from lexdb.store.sql import Connection
from lexdb.text.vocabulary import Vocabulary


def list_other_lemmas(connection: Connection, lang: str) -> None:
    vocabulary = Vocabulary(connection, lang)
    forms = connection.sql("FROM words").to_arrow_table()["key"].to_pylist()
    parts = set(" ".join(forms).split())
    # A phrase is a form of another only if one of its parts is a form of a part of another.
    inflected = {part for part in parts for stem, _ in vocabulary.stems(part)[1:] if stem in parts}
    listed = connection.execute("SELECT list(form_key) FROM forms WHERE lang = ?", [lang]).fetchall()[0][0]
    inflected.update(listed or ())
    rows = [
        {"form": form, "place": place, "key": key, "pos": pos}
        for form in forms
        if form in inflected or not inflected.isdisjoint(form.split())
        for place, (key, pos) in enumerate(vocabulary.lemmas(form))
        if key != form
    ]
    schema = pa.schema({"form": pa.string(), "place": pa.int32(), "key": pa.string(), "pos": pa.string()})
    connection.register("other_lemmas", pa.Table.from_pylist(rows, schema))
