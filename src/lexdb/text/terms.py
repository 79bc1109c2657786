"""Glosses and examples as terms: tokens and lemmas found without regard to context."""

import numpy as np
import pyarrow as pa

from lexdb.store.sql import Connection
from lexdb.text.keys import word_key
from lexdb.text.tokeniser import Tokeniser, distinct
from lexdb.text.vocabulary import Vocabulary


def terms(connection: Connection, lang: str, texts: pa.Array) -> pa.Table:
    """A row per word of `texts`, without punctuation.

    `row` is the text's place in `texts` and `position` the word's place in it, both from 0. `text` is the
    form as a key, `key` its commonest lemma or else the form, and `stop` marks function words.
    """
    vocabulary = Vocabulary(connection, lang)
    split = Tokeniser(vocabulary).split(texts.fill_null("").to_pylist())
    forms, places = distinct([word_key(form) for form in split.forms])
    form = places[split.form]
    is_word = np.array([text.isalpha() or any(map(str.isalnum, text)) for text in forms], bool)[form]
    form, row = form[is_word], split.row[is_word]
    keys = [lemmas[0][0] if (lemmas := vocabulary.lemmas(text)) else text for text in forms]
    return pa.table(
        {
            "row": row.astype(np.int32),
            "position": (np.arange(len(row)) - row.searchsorted(row)).astype(np.int32),
            "text": pa.array(forms, pa.string()).take(form),
            "key": pa.array(keys, pa.string()).take(form),
            "stop": np.array([vocabulary.is_function_word(text) for text in forms], bool)[form],
        }
    )
