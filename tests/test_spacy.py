import json
import os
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


def spans(doc):
    return {span.text: span._.sense for span in doc.spans["lexdb"]}


def test_a_multiword_is_a_span_with_its_rivals(tiny_db):
    nlp = spacy.blank("en")
    nlp.add_pipe("lexdb", config={"db": str(tiny_db.path), "top": 2})
    doc = nlp("A hot dog at the bank")
    assert (
        spans(doc)["hot dog"] == doc[1]._.sense
        and doc[1]._.sense["lemma"] == "hot dog"
        and not doc[2]._.sense
    )
    assert len(doc[5]._.senses) == 2 and doc[5]._.senses[0] == doc[5]._.sense
    assert spans(spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())) == spans(doc)


def test_an_entity_gets_no_common_words_sense(nlp):
    nlp.add_pipe("entity_ruler", first=True).add_patterns([{"label": "ORG", "pattern": "Goose"}])
    assert {*spans(nlp("The cat works at Goose."))} == {"cat"}


@pytest.fixture(scope="module")
def trained():
    try:
        return spacy.load("en_core_web_sm")
    except OSError:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("en_core_web_sm is not installed")


def test_with_a_trained_model(trained, wordnet_db):
    trained.add_pipe("lexdb", config={"db": str(wordnet_db.path)})
    found = spans(trained("Apple laid off workers in New York. She turned the offer down and ate a hot dog."))
    lemmas = {text: sense["lemma"] for text, sense in found.items()}
    assert (
        lemmas.items()
        >= {"laid off": "lay off", "turned the offer down": "turn down", "hot dog": "hot dog"}.items()
    )
    assert found["New York"]["supersense"] == "noun.location" and "Apple" not in found

    text = "She turned the offer down. The bank laid off many workers."
    tagged = wordnet_db.tag(text, analyser="spacy:en_core_web_sm")
    assert [sense[1:] for sense in senses(trained(text))] == [
        (each.pwn30, each.confidence) for each in tagged if each.concept
    ]
