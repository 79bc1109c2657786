import json
from importlib.resources import files

import pytest

from benchmarks.treebanks import read_treebank
from benchmarks.word_f1 import Answer, judge
from lexdb.text.model import lines, model_of

FILES = sorted(files("lexdb.text").joinpath("models").iterdir(), key=str)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_model_states_its_licence_and_sources_and_none_is_for_testing(file):
    about = json.loads("".join(lines(model_of(file.name.removesuffix(".npz")), "about")))
    assert about["licence"] == "CC BY-SA 4.0"
    assert about["treebanks"]
    assert not any("-test" in name or "isdt" in name for name in about["treebanks"])


def test_the_models_are_small():
    assert len(FILES) == 19
    assert sum(len(file.read_bytes()) for file in FILES) < 15e6


def test_word_f1_judges_each_kind_of_word(tmp_path):
    rows = [
        "1 Dogs dog NOUN nsubj",
        "2-3 didn't _ _ _",
        "2 did do AUX aux",
        "3 n't not PART advmod",
        "4 take take VERB root",
        "5 part part NOUN obj",
        "6 in in ADP case",
        "7 long long ADJ amod",
        "8 races race NOUN obl",
    ]
    lines = ["\t".join([*row.split()[:4], "_", "_", "0", row.split()[4], "_", "_"]) for row in rows]
    path = tmp_path / "treebank.conllu"
    path.write_text("\n".join(["# text = Dogs didn't take part in long races", *lines, ""]))
    [sentence] = read_treebank(path)
    answers = [(0, 4, "dog", "n"), (5, 8, "do", "v"), (12, 21, "take part", "v"), (22, 24, "in", "n")]
    answers = [Answer(*answer, 1) for answer in [*answers, (25, 29, "long", "r")]]
    verdicts = judge(sentence, answers, "en", {("dog", "n"), ("long", "a"), ("part", "n")})
    assert [(verdict, word.lemma) for verdict, word, _ in verdicts] == [
        ("right", "dog"),
        ("wrong", "in"),
        ("wrong", "long"),
        ("missed", "long"),
    ]
