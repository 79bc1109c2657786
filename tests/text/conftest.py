import duckdb
import pytest

from lexdb.text.analyser import Analyser
from lexdb.text.keys import word_key
from lexdb.text.vocabulary import Vocabulary


@pytest.fixture(scope="session")
def connection_with():
    """A connection whose `senses` hold some words, each written as lemma/pos, once per sense."""

    def connect(lang, *words):
        connection = duckdb.connect()
        connection.execute("CREATE TABLE senses (lang TEXT, lemma TEXT, key TEXT, pos TEXT, count INT)")
        connection.execute("CREATE TABLE forms (lang TEXT, form_key TEXT, key TEXT, pos TEXT)")
        connection.execute("CREATE TABLE sources (format TEXT)")
        for word in words:
            connection.execute(
                "INSERT INTO senses VALUES (?, ?, ?, ?, 0)", [lang, word[:-2], word_key(word[:-2]), word[-1]]
            )
        return connection

    return connect


@pytest.fixture(scope="session")
def vocabulary_of(connection_with):
    return lambda lang, *words: Vocabulary(connection_with(lang, *words), lang)


@pytest.fixture(scope="session")
def analyser_of(vocabulary_of):
    return lambda lang, words: Analyser(vocabulary_of(lang, *words.split(", ")))


@pytest.fixture(scope="session")
def words():
    """The likeliest reading of each word that has any, as key/pos."""

    def read(analyser, sentence):
        lists = analyser.analyse([sentence])["readings"].to_pylist()
        return [f"{readings[0]['key']}/{readings[0]['pos']}" for readings in lists if readings]

    return read


@pytest.fixture(scope="session")
def english(wordnet_db):
    return Analyser.of(wordnet_db.snapshot(), "en")


@pytest.fixture(scope="session")
def tiny(tiny_db):
    return Analyser.of(tiny_db.snapshot(), "en")
