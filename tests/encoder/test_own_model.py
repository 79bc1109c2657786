"""A user's own ONNX model: a real small one from the hub."""

import numpy as np
import pytest

from lexdb.encoder.model import MAX_PIECES, Encoder

MODEL = "Xenova/all-MiniLM-L6-v2"


@pytest.fixture(scope="module")
def db(with_encoder):
    return with_encoder(MODEL)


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


def test_removing_it_restores_the_answers(db, tiny_db, copy_of):
    copy = copy_of(db)
    copy.remove("all-minilm-l6-v2")
    assert (
        copy.tag("the bank", "en").tokens
        == tiny_db.tag("the bank", "en").tokens
        != db.tag("the bank", "en").tokens
    )
