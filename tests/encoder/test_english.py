"""The trained encoder `english`, on the tiny wordnets."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from lexdb.encoder.evidence import Encoded
from lexdb.encoder.model import Encoder
from lexdb.encoder.shipped import SHIPPED
from lexdb.store.sql import sql
from lexdb.text.analyser import Analyser
from lexdb.text.opinion import CLASSES

RIVERSIDE, LENDER = "09213565-n", "08420278-n"
NEW_CONCEPT = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource>
<Lexicon id="mine" label="Mine" language="en" email="" license="MIT" version="1">
<LexicalEntry id="mine-bank"><Lemma writtenForm="bank" partOfSpeech="n"/>
<Sense id="mine-bank-1" synset="mine-1"/></LexicalEntry>
<Synset id="mine-1" ili="" partOfSpeech="n">
<Definition>a portable battery that recharges a phone through a cable</Definition></Synset>
</Lexicon>
</LexicalResource>"""


@pytest.fixture(scope="module")
def db(with_encoder):
    return with_encoder("english")


def bank(db, text, **options):
    return next(token for token in db.tag(text, "en", **options) if token.text == "bank")


@pytest.mark.parametrize(
    ("text", "sense"),
    [
        ("We fished from the muddy bank", RIVERSIDE),
        ("My mortgage is with this bank", LENDER),
        ("The canoe drifted downstream past reeds. We reached the bank.", RIVERSIDE),
        ("I needed cash for my mortgage. We reached the bank.", LENDER),
    ],
)
def test_it_decides_where_no_word_overlaps(db, text, sense):
    token = bank(db, text, explain=True)
    assert token.pwn30 == sense
    assert max(token.senses[0].evidence, key=lambda each: each.share).kind == "encoder"


def test_answers_depend_on_neither_batches_nor_workers(db, cli, tmp_path):
    texts = [
        "We fished from the muddy bank",
        "The dog saw a bank",
        "A bank. The dog barks at the bank. " * 40,
    ]
    together = [tagged.tokens for tagged in db.tag_many(texts, "en", definitions=True)]
    assert together == [db.tag(text, "en").tokens for text in texts]
    (tmp_path / "in.txt").write_text("\n\n".join(texts))
    command = "tag", "--db", db.path, "--lang", "en", tmp_path / "in.txt", "--workers"
    assert cli(*command, 1).stdout == cli(*command, 2, "--batch-words", 50).stdout


def test_a_later_ingest_encodes_only_the_new_concept(db, copy_of, tmp_path):
    (tmp_path / "mine.xml").write_text(NEW_CONCEPT)
    later, steps, text = copy_of(db), [], "Charge your phone from this bank with a USB cable"
    later.ingest(tmp_path / "mine.xml", report=steps.append)
    assert [step for step in steps if step.startswith("Encoding")] == ["Encoding glosses (1 new), 0%"]
    assert "battery" in bank(later, text).definition
    later.remove("mine")
    assert later.tag(text, "en").tokens == db.tag(text, "en").tokens


def test_other_languages_are_tagged_as_without_it(db, tiny_db):
    text = "Il cane abbaia sulla riva del fiume"
    with pytest.warns(UserWarning, match="encoder is not used"):
        assert db.tag(text, "it").tokens == tiny_db.tag(text, "it").tokens


def test_the_base_model_may_come_from_a_folder(db, copy_of):
    base, revision, *_ = SHIPPED["english"]
    folder = Path(hf_hub_download(base, "model.safetensors", revision=revision)).parent
    assert copy_of(db).ingest(encoder=f"english={folder}").statuses == {"english": "unchanged"}


def test_another_encoder_takes_its_place(db, copy_of):
    copy = copy_of(db)
    assert copy.ingest(encoder="Xenova/all-MiniLM-L6-v2").statuses == {"all-minilm-l6-v2": "replaced"}
    assert [each.source for each in copy.sources() if each.kind == "encoder"] == ["all-minilm-l6-v2"]
    assert bank(copy, "We fished from the muddy bank").pwn30 == RIVERSIDE


def test_it_advises_the_analyser_on_raw_text(db):
    analyser = Analyser.of(db.snapshot(), "en")
    sentences = ["Pilots bank to the left.", "The bank is closed."]
    read = partial(Encoded(db.snapshot(), "en").read, np.zeros(2, int))
    opinions = []
    analyser.analyse(sentences, read=lambda split: opinions.append(read(split)) or opinions[0])
    assert [CLASSES[each] for each in opinions[0].classes[[1, 2, 7]].argmax(axis=1)] == [
        "verb",
        "no sense",
        "noun",
    ]


def test_a_sentence_is_encoded_once_and_searched_as_it_is_tagged(db, monkeypatch):
    text, encoded, stream = "We fished from the muddy bank", [], Encoder.stream
    monkeypatch.setattr(Encoder, "stream", lambda self, texts: encoded.extend(texts) or stream(self, texts))
    confidence = bank(db, text).confidence
    assert encoded == [text.split()]
    [found] = db.search(RIVERSIDE, [text], lang="en")
    assert [token["confidence"] for token in found["tokens"] if token["text"] == "bank"] == [confidence]


def test_a_language_is_tried_on_words_as_text_writes_them(tiny_db, copy_of, tmp_path):
    (tmp_path / "he.tab").write_text("# Pointed\theb\n02084071-n\tlemma\tכֶּלֶב\n", encoding="utf-8")
    db = copy_of(tiny_db)
    db.ingest(tmp_path / "he.tab")
    with db.snapshot().cursor() as cursor:
        sample = cursor.execute(sql("encoder/sample"), {"senses": "words_he.word_senses"}).fetchall()
    assert [lemma for lemma, _ in sample] == ["כלב"]
