"""Statements declare what they read, and kinds of evidence what they give."""

import json

import pytest

from lexdb import InputError
from lexdb.store.statements import statement
from lexdb.wsd.fusion.weights import Weights


def test_a_statement_knows_the_stages_that_its_inputs_read():
    assert statement("FROM {near}", "it").stages == {("glosses", "it")}
    assert statement("FROM {words@en.word_senses}", "it").stages == {("words", "en")}
    assert statement("FROM {near}", "it", near="{domain_near}").stages == {("domain", "it")}


def test_each_language_and_binding_has_a_table_of_its_own_and_they_share_the_rest():
    own, other = statement("{near}", "it"), statement("{near}", "en", context="{translated_context}")
    assert own.text != other.text
    assert own.tables[0] == other.tables[0]


@pytest.mark.parametrize(
    ("senses", "message"),
    [
        (
            {"always": {"glosses sentense": 1}},
            "no feature 'glosses sentense'. The nearest is 'glosses sentence'",
        ),
        ({"with pears": {"prior count": 1}}, "no condition 'with pears'. The nearest is 'with pairs'"),
    ],
)
def test_a_misspelt_name_in_a_weights_file_is_refused(senses, message):
    with pytest.raises(InputError, match=message):
        Weights.parse(json.dumps({"senses": senses, "fits": {}, "tuned_on": []}), "mine.json")


def test_only_the_kinds_that_have_a_weight_are_used(tiny_db, tmp_path):
    path = tmp_path / "weights.json"
    Weights({"always": {"glosses sentence": 5}}, {"always": {"bias": 4}}).write(path)
    tokens = tiny_db.tag("The water of the river reached the bank", "en", weights=path, explain=True)
    kinds = {each.kind for token in tokens for sense in token.senses for each in sense.evidence}
    assert kinds - {"reading"} == {"glosses"}
