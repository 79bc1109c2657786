import json

import pytest

from lexdb import LexdbError

MONEY, RIVER, DOG = "bank%1:14:00::", "bank%1:17:01::", "02084071-n"
TEXT = "She deposited money in the Banks."


@pytest.mark.parametrize(
    ("context", "word"),
    [
        *((TEXT, word) for word in ("Banks", "banks", "bank", (27, 32), 5, -2)),
        *((TEXT[:-1].split(), word) for word in ("bank", (5, 6), 5)),
    ],
)
def test_every_way_to_name_the_word(tiny_db, context, word):
    senses = tiny_db.disambiguate(context, word, pos="NN")
    assert senses[0].sense_key == MONEY and {*senses} == {*tiny_db.lookup("bank", pos="n")}
    confidences = [sense.confidence for sense in senses]
    assert confidences == sorted(confidences, reverse=True) and sum(confidences) == pytest.approx(
        1, abs=0.001
    )


@pytest.mark.parametrize("method", ["fusion", "lesk", "first-sense"])
@pytest.mark.parametrize("text", ["I ate a hot dog.", "We met Dog Smith.", "dog", "It is dog-like"])
def test_the_word_gets_all_its_senses_whatever_the_analyser_thinks(tiny_db, text, method):
    assert {*tiny_db.disambiguate(text, "dog", method=method)} == {*tiny_db.lookup("dog")}


def test_what_the_caller_knows_is_trusted(tiny_db):
    assert {sense.pos for sense in tiny_db.disambiguate("The dog barked.", "dog", pos="v")} == {"v"}
    assert tiny_db.disambiguate("Fido barked.", 0, lemma="dog", pos="n")[0].lemma == "dog"
    assert tiny_db.disambiguate(["A", "hot", "dog"], "hot dog")[0].lemma == "hot dog"
    senses = tiny_db.disambiguate(TEXT, "bank", candidates=[DOG, tiny_db.synset(RIVER)])
    assert [(sense.lemma, sense.confidence) for sense in senses] == [("bank", 1), ("dog", 0)]
    assert tiny_db.disambiguate("Fido barked.", "Fido") == []


def test_many_are_answered_as_each_alone(tiny_db, prose):
    questions = [{"text": prose(count) + " A dog, a bank.", "word": -2} for count in (0, 3, 100)]
    questions += [{"tokens": ["Fido"], "word": 0}, {"text": "Geese ran.", "word": "run", "pos": "v"}]
    alone = [tiny_db.disambiguate_many([question])[0] for question in questions]
    together = tiny_db.tagger().disambiguate_many(questions)
    assert together == alone and list(map(bool, alone)) == [True, True, True, False, True]
    assert [each.confidence for each in together[2]] == [each.confidence for each in alone[2]]


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"text": "A dogma", "word": "dog"}, "'dog' is not in 'A dogma'"),
        ({"text": "A dog", "word": 2}, "2 names no word"),
        ({"text": "A dog", "word": (1, 2)}, "no word at"),
        ({"tokens": ["A", "dog"], "word": (2, 5)}, "names no word"),
        ({"sentence": "A dog", "word": 1}, "a dict of text or tokens"),
        ({"text": "A dog", "word": 1, "candidates": ["dog.n.99"]}, "dog.n.99"),
    ],
)
def test_a_bad_question_names_its_cause(tiny_db, question, message):
    with pytest.raises(LexdbError, match=message):
        tiny_db.disambiguate_many([question])


def test_the_command(cli, tiny_db):
    rows = json.loads(
        cli("disambiguate", TEXT, "27:32", "--pos", "n", "--format", "json", "--db", tiny_db.path).stdout
    )
    assert [row["confidence"] for row in rows] == [
        each.confidence for each in tiny_db.disambiguate(TEXT, "bank", "n")
    ]
    assert rows[0]["sense_key"] == MONEY and rows[0]["definition"]


def test_tokens_stay_as_they_are_given(tiny_db):
    given = ["The", "dog's", "", "hot", "dog", ".", "Geese", "\n", "ran"]
    tagged = tiny_db.tag(given)
    assert [token.text for token in tagged] == given and len(tagged.sentences) == 2
    assert [token.lemma for token in tagged.tokens[3:] if token.concept] == ["hot dog", "goose", "run"]
    assert all(" ".join(given)[token.start : token.end] == token.text for token in tagged)
    many = tiny_db.tag_many([given, "dog", [], [" "]], definitions=True)
    assert next(many) == tagged and [len(each.tokens) for each in many] == [1, 0, 1]


def test_tokens_have_supersenses_and_tables_on_request(tiny_db):
    assert tiny_db.tag("A dog").tokens[1].supersense == "noun.animal"
    assert "supersense" not in tiny_db.tag_table(["A dog"]).column_names
    assert tiny_db.tag_table(["A dog"], supersenses=True)["supersense"].to_pylist() == ["noun.animal"]


def test_every_output_names_a_split_verbs_particle(wordnet_db, tmp_path):
    text = "It rained. In New York she turned the offer down."
    tagged = wordnet_db.tag(text)
    tokens = tagged.sentences[1].tokens
    [verb] = [token for token in tokens if token.particle]
    assert (verb.lemma, tokens[verb.particle].text, tokens[verb.particle].concept) == (
        "turn down",
        "down",
        None,
    )
    assert "turned … down" in str(tagged)
    assert wordnet_db.tag_table([text], particles=True)["particle"].drop_null().to_pylist() == [verb.particle]
    assert json.loads(wordnet_db.tag_json([text], definitions=True)[0]) == tagged.to_dicts()
    assert [token.particle for token in wordnet_db.tag(text[11:-1].split()) if token.particle] == [7]
    wordnet_db.tag_files(text=text, output=(path := tmp_path / "a.conllu"))
    assert "|Particle=8|" in path.read_text() and "\n8\tdown\t" in path.read_text()
