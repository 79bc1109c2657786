import numpy as np
import pyarrow as pa
import pytest

from lexdb.text.opinion import CLASSES

WORDNET = "fish/n, fish/v, like/v, hot/a, dog/n, hot dog/n"


class Fake:
    """Sure of the class of some forms, and of whether runs are multiwords. A vector is its run."""

    def __init__(self, split, classes, odds):
        self.classes = np.full((len(split.form), len(CLASSES)), 1 / len(CLASSES), np.float32)
        for token, form in enumerate(split.form):
            if split.forms[form] in classes:
                self.classes[token] = np.equal(CLASSES, classes[split.forms[form]])
        self._odds = odds

    def joined(self, first, last):
        return None if self._odds is None else np.full(len(first), self._odds, np.float32)

    def vectors(self, first, last):
        return pa.array(np.column_stack([first, last]).tolist())


def advised(analyser, sentences, odds=None, **classes):
    return analyser.analyse(sentences, read=lambda split: Fake(split, classes, odds))


@pytest.mark.parametrize(("name", "upos"), [("noun", "NOUN"), ("verb", "VERB"), ("name", "PROPN")])
def test_an_opinion_decides_a_doubtful_tag(analyser_of, name, upos):
    assert advised(analyser_of("en", WORDNET), ["Fish"], Fish=name)["upos"].to_pylist() == [upos]


@pytest.mark.parametrize(
    ("odds", "texts", "runs"),
    [(20, ["hot dogs", "."], [[2, 3], [4, 4]]), (-20, ["hot", "dogs", "."], [[2, 2], [3, 3], [4, 4]])],
)
def test_an_opinion_decides_a_multiword_and_gives_each_token_a_vector(analyser_of, odds, texts, runs):
    tokens = advised(analyser_of("en", WORDNET), ["I like hot dogs."], odds)[2:]
    assert (tokens["text"].to_pylist(), tokens["vector"].to_pylist()) == (texts, runs)


def test_none_is_asked_for_without_tokens_or_a_tagger(analyser_of):
    assert not analyser_of("en", WORDNET).analyse([" "], read=pytest.fail)
    assert "vector" not in analyser_of("vi", "nhà/n").analyse(["nhà"], read=pytest.fail).column_names
