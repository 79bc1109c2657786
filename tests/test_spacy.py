import json
import pickle

import pytest

from lexdb import LexdbError

spacy = pytest.importorskip("spacy")

TEXTS = [
    "The dogs sat on the bank. The river ran.",
    "",
    "  \n",
    "Geese chase the cat.\n\nThey took the money.",
]


@pytest.fixture
def nlp(tiny_db):
    nlp = spacy.blank("en")
    nlp.add_pipe("lexdb", config={"db": str(tiny_db.path)})
    return nlp


def senses(doc):
    return [
        (token.text, token._.sense["pwn30"], token._.sense["confidence"]) for token in doc if token._.sense
    ]


def test_it_agrees_with_tag(nlp, tiny_db):
    (sentences,) = map(json.loads, tiny_db.tag_json(TEXTS[:1]))
    tokens = [token for sentence in sentences for token in sentence["tokens"] if token.get("pwn30")]
    assert len(tokens) == 5
    assert [sense[:2] for sense in senses(nlp(TEXTS[0]))] == [
        (token["text"], token["pwn30"]) for token in tokens
    ]


def test_batches_give_the_same_answers(nlp):
    assert [senses(doc) for doc in nlp.pipe(TEXTS, batch_size=3)] == [senses(nlp(text)) for text in TEXTS]


def test_it_trusts_the_pipelines_tags(nlp):
    nlp.add_pipe("attribute_ruler", first=True).add([[{"ORTH": "Fido"}]], {"POS": "VERB", "LEMMA": "dog"})
    assert nlp("Fido")[0]._.sense["sense_key"] == "dog%2:38:00::"


def test_a_pipeline_can_be_saved_and_pickled(nlp, tmp_path):
    expected = senses(nlp(TEXTS[0]))
    nlp.to_disk(tmp_path)
    assert senses(spacy.load(tmp_path)(TEXTS[0])) == expected
    assert senses(pickle.loads(pickle.dumps(nlp))(TEXTS[0])) == expected


def test_the_language_is_the_pipelines(tiny_db):
    italian, german = spacy.blank("it"), spacy.blank("de")
    for nlp in (italian, german):
        nlp.add_pipe("lexdb", config={"db": str(tiny_db.path)})
    assert italian("I gatti")[1]._.sense["pwn30"] == "02121620-n"
    with pytest.raises(LexdbError, match="No wordnet is loaded for de"):
        german("Hund")
