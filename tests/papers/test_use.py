"""The methods as users meet them: parameters, missing data, explanations and real text."""

import json

import pytest

import lexdb
from lexdb.errors import LexdbError
from lexdb.wsd.papers import METHODS

VECTORS = "bank 1.0 0.0\ninstitutions 0.9 0.1\nmoney 0.7 0.7\nslope -0.5 1.0\n"
COUNTS = "wnver::test\n1740n 100 ROOT\n2137n 50\n8053576n 20\n8420278n 10\n13384557n 20\n9213565n 1\n"
TEXT = "She put her money in the bank. The dog sat by the river."
CANE = "Il cane abbaia spesso quando fa la guardia ai suoi giocattoli o al suo cibo"


@pytest.fixture(scope="module")
def db(tiny_db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("use")
    (folder / "db.duckdb").write_bytes(tiny_db.path.read_bytes())
    (folder / "forms.txt").write_text(VECTORS)
    (folder / "ic.dat").write_text(COUNTS)
    db = lexdb.open(folder / "db.duckdb")
    db.ingest(folder / "forms.txt", folder / "ic.dat", neighbours=2)
    return db


def tag(db, texts, method, lang="en", **options):
    return [json.loads(sentences) for sentences in db.tag_json(texts, lang, method, **options)]


def senses(db, text, word, method, lang="en", **settings):
    [[sentence, *_]] = tag(db, [text], method, lang, settings=settings, explain=True)
    return next(token["senses"] for token in sentence["tokens"] if token["text"] == word)


def words(sense):
    return {word for kind in sense["evidence"] for word in kind["words"]}


@pytest.mark.parametrize(
    ("method", "reason"),
    [
        ("lesk", "money"),
        ("paradigmatic", "institution"),  # the vectors have only its plural
        ("petrolito", "money"),
        ("predominant", "institution"),
        ("indegree", "money"),
    ],
)
def test_the_context_or_the_neighbours_overturn_the_first_sense(db, method, reason):
    ranked = senses(db, TEXT, "bank", method)
    assert [sense["pwn30"] for sense in ranked] == ["08420278-n", "09213565-n"]
    assert ranked[0]["confidence"] > ranked[1]["confidence"]
    # They share the chance that the word is a noun, which the simplest method shows too.
    noun = sum(sense["confidence"] for sense in senses(db, TEXT, "bank", "first-sense"))
    assert sum(sense["confidence"] for sense in ranked) == pytest.approx(noun, abs=1e-3) and noun > 0.99
    assert reason in words(ranked[0])


@pytest.mark.parametrize("method", METHODS)
def test_a_document_has_the_same_answers_alone_and_in_a_batch(db, method):
    texts = [TEXT, "", "bank", "of the", "A river bank with a dog."]
    assert tag(db, texts, method, top=2) == [tag(db, [text], method, top=2)[0] for text in texts]


def test_english_glosses_decide_an_italian_sentence(db):
    best = senses(db, "Il cane e il gatto", "cane", "lesk", "it")[0]
    assert (best["pwn30"], "animal" in words(best)) == ("02084071-n", True)


@pytest.mark.parametrize(
    ("method", "settings", "message"),
    [
        ("paradigmatic", {}, "lexdb ingest FILE --as text --lang en"),
        ("petrolito", {}, "word vectors for en"),
        ("predominant", {}, "--as text"),
        ("indegree", {}, "lexdb ingest wordnet_ic"),
        ("lesk", {"languages": "en,ron"}, "lexdb ingest omw-1.4 --lang ro"),
        ("lesk", {"glosses": "both"}, "Gloss Corpus"),
    ],
)
def test_missing_data_names_the_command_that_loads_it(tiny_db, method, settings, message):
    with pytest.raises(LexdbError, match=message):
        tiny_db.tag(TEXT, method=method, settings=settings)


@pytest.mark.parametrize(
    ("method", "settings", "message"),
    [
        ("indegree", {"condition": "semcor"}, "lexdb ingest semcor"),
        ("indegree", {"condition": "best"}, "sm07, jcn-v, expandl, semcor or expandl-semcor"),
        ("indegree", {"window": 0}, "from 1 to 100"),
        ("indegree", {"jcn_low": 0.5}, "below jcn_high"),
        ("indegree", {"ic": "bnc"}, r'Choose settings\["ic"\] from: ic'),
        ("petrolito", {"prune": 1.5}, "from 0 to 1"),
        ("paradigmatic", {"neighbours": 3}, "with neighbours=3"),
        ("paradigmatic", {"vectors": "glove"}, "Choose from: forms"),
    ],
)
def test_a_setting_that_cannot_be_met_is_refused(db, method, settings, message):
    with pytest.raises(LexdbError, match=message):
        db.tag(TEXT, method=method, settings=settings)


def test_romanian_credits_the_dog_with_guarding_once_guardia_may_lend_its_glosses(omw_db):
    def credit(**settings):
        ranked = senses(omw_db, CANE, "cane", "lesk", "it", **settings)
        assert ranked[0]["pwn30"] == "02084071-n"
        return words(ranked[0])

    assert "pază" in credit(languages="en,ro", max_senses=10) - credit(languages="en", max_senses=10)
    assert "pază" not in credit(languages="en,ro")  # guardia has ten senses, and the paper's bound is six
