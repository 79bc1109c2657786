"""A user's table of terms, beside a wordnet."""

import shutil

import pytest

import lexdb

GLOSSARY = """lemma,pos,definition,always
bank,n,a row of memory chips in a computer,
dog,n,a clamp that holds wood on a bench,yes
memory chip,n,a part of a computer that stores data,
"""


@pytest.fixture(scope="module")
def db(tiny_db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("glossary")
    (folder / "mine.csv").write_text(GLOSSARY)
    tiny_db.snapshot()
    db = lexdb.open(shutil.copy(tiny_db.path, folder / "db.duckdb"))
    db.ingest(folder / "mine.csv", lang="en", id="mine")
    return db


def token(db, text, word, **options):
    return next(token for token in db.tag(text, "en", **options) if token.text == word)


def test_the_context_decides_between_a_new_sense_and_the_old(db):
    assert token(db, "The computer has a bank of memory chips", "bank").lexicon == "mine"
    assert token(db, "The water of the river reached the sloping bank", "bank").lexicon == "tiny-en"


def test_a_new_sense_starts_as_a_serious_rival(db):
    first, *_ = senses = token(db, "the bank", "bank", top=9).senses
    assert next(sense for sense in senses if sense.lexicon == "mine").confidence > first.confidence / 2


@pytest.mark.parametrize("method", ["fusion", "first-sense", "lesk"])
def test_always_leaves_no_rival(db, method):
    found = token(db, "The dogs barked at the cat", "dogs", method=method, top=9)
    assert [sense.lexicon for sense in found.senses] == ["mine"]


def test_a_term_is_inflected_and_found_as_a_multiword(db):
    assert token(db, "We bought two memory chips.", "memory chips").lemma == "memory chip"
