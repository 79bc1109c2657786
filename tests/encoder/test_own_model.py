"""The optional encoder, with a real small model from the hub."""

import os

import numpy as np
import pytest

import lexdb
from lexdb import LexdbError
from lexdb.encoder.model import MAX_PIECES, Encoder

MODEL = "Xenova/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def db(tiny_db, tmp_path_factory):
    db = lexdb.open(tmp_path_factory.mktemp("encoder") / "encoded.duckdb")
    db.path.write_bytes(tiny_db.path.read_bytes())
    try:
        db.ingest(encoder=MODEL)
    except LexdbError as error:
        if os.environ.get("CI") or "hub" not in str(error):
            raise
        pytest.skip("the model hub cannot be reached")
    return db


@pytest.mark.parametrize(
    ("text", "sense"),
    [("We fished from the muddy bank", "09213565-n"), ("My mortgage is with this bank", "08420278-n")],
)
def test_it_decides_where_no_word_overlaps(db, text, sense):
    *_, bank = db.tag(text, "en", explain=True)
    assert bank.pwn30 == sense
    assert {each.kind: each.share for each in bank.senses[0].evidence}["encoder"] > 0


def test_answers_do_not_depend_on_the_batch(db):
    texts = ["We fished from the muddy bank", "The dog saw a bank", "A bank. Another dog barks at the bank."]
    together = [tagged.tokens for tagged in db.tag_many(texts, "en", definitions=True)]
    assert together == [db.tag(text, "en").tokens for text in texts]


def test_a_long_text_is_not_cut_off(db):
    with db.snapshot().cursor() as cursor:
        encoder = Encoder.stored(cursor)
    filler = ["word"] * (3 * MAX_PIECES)
    river, money = encoder.words([[*filler, "river", "bank"], [*filler, "savings", "bank"]])
    assert len(river) == len(filler) + 2
    assert not np.allclose(river[-1], money[-1], atol=0.05)


def test_removing_it_restores_the_answers(db, tiny_db, tmp_path):
    copy = lexdb.open(tmp_path / "copy.duckdb")
    copy.path.write_bytes(db.path.read_bytes())
    copy.remove("all-minilm-l6-v2")
    assert (
        copy.tag("the bank", "en").json == tiny_db.tag("the bank", "en").json != db.tag("the bank", "en").json
    )
