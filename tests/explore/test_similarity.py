import json
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.similarity import MEASURES, Nltk, random_pairs
from lexdb import LexdbError

DOG, CAT, GOOSE, RUN, CHASE, SEE = (
    "02084071-n",
    "02121620-n",
    "01855672-n",
    "01926311-v",
    "02001858-v",
    "02129289-v",
)
GOOD, BAD = "01123148-a", "01125429-a"


@pytest.mark.parametrize(
    ("a", "b", "measure", "score"),
    [
        (DOG, CAT, "path", 1 / 3),
        (DOG, CAT, "lch", -log(3 / 8)),
        (DOG, CAT, "wup", 8 / 10),
        (DOG, CAT, "res", log(5)),
        (DOG, CAT, "jcn", 1 / (log(10) + log(20) - 2 * log(5))),
        (DOG, CAT, "lin", 2 * log(5) / (log(10) + log(20))),
        (DOG, CAT, "lesk", 2),  # animal and cat
        (RUN, CHASE, "lch", -log(3 / 4)),
        (RUN, SEE, "path", 1 / 4),  # by way of the virtual root
        (RUN, SEE, "wup", 2 / 5),
        (RUN, SEE, "jcn", 1 / (log(10 / 4) + log(5))),
        (DOG, GOOSE, "res", log(2.5)),
        (DOG, GOOSE, "jcn", 0),
        (DOG, GOOSE, "lin", 0),
        (GOOSE, GOOSE, "lin", 1),
        (GOOSE, GOOSE, "jcn", 1e300),
        (DOG, RUN, "lch", None),
        (DOG, RUN, "res", None),
        (GOOD, BAD, "path", None),
        (GOOD, GOOD, "wup", 1),
    ],
)
def test_scores_worked_out_on_paper(rich_db, a, b, measure, score):
    assert rich_db.similarity(a, b, measure) == pytest.approx(score)


def test_words_in_two_languages_count_at_their_closest(rich_db):
    (row,) = rich_db.similarity_many([("cani", "person")], lang="it,en")
    assert (row["score"], rich_db.synset(row["a_concept"]).pwn30) == (1 / 2, "10023039-n")
    assert rich_db.similarity(rich_db.synset(DOG), 46593) == 1 / 3


def test_an_unknown_word_keeps_its_row(rich_db):
    table = rich_db.similarity_many([("dog", "zzz"), ("i99", "cat"), ("dog", "cat"), ("dog", "cat")])
    assert table["score"] == [None, None, 1 / 3, 1 / 3]
    assert table["b_concept"] == [None, 46593, 46593, 46593]
    assert table["a_concept"] == [46360, None, 46360, 46360]
    assert len(rich_db.similarity_many([])) == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("dog", "rivre"), "Did you mean river"),
        (("dog", "i99"), "'i99' is neither"),
        (("dog", None), "None is not a word"),
        (("dog", "cat", "cosine"), "Choose from: path"),
        (("dog", "cat", "res"), "lexdb ingest wordnet"),
        (("dog", "cat", "path", None, None, "ic-brown"), "Leave `ic` out"),
    ],
)
def test_errors(tiny_db, arguments, message):
    with pytest.raises(LexdbError, match=message):
        tiny_db.similarity(*arguments)


def test_a_cycle_and_separate_hierarchies(odd_db):
    pairs = [("hen", "egg"), ("low", "top"), ("hen", "top")]
    assert odd_db.similarity_many(pairs)["score"] == [1 / 2, 1 / 2, None]
    assert odd_db.similarity_many(pairs, "wup")["score"] == [2 / 3, 2 / 3, None]


@given(st.data(), st.sampled_from(["path", "lch", "res", "jcn", "lin", "lesk"]))
def test_measures_are_symmetric_and_greatest_with_oneself(rich_db, data, measure):
    nouns = st.sampled_from(rich_db.sql("SELECT concept FROM concepts WHERE pos = 'n' ORDER BY 1")["concept"])
    a, b = data.draw(nouns), data.draw(nouns)
    there, back, own_a, own_b = rich_db.similarity_many([(a, b), (b, a), (a, a), (b, b)], measure)["score"]
    assert there == back <= max(own_a, own_b)


def test_the_command(cli, rich_db):
    assert float(cli("similarity", "dog.n.01", CAT, "--measure", "wup", "--db", rich_db.path).stdout) == 0.8
    assert "two nouns or two verbs" in cli("similarity", GOOD, BAD, "--db", rich_db.path, fails=True).stderr
    assert "--pairs FILE" in cli("similarity", "dog", "--db", rich_db.path, fails=True).stderr


@pytest.mark.parametrize(
    "content",
    [b"dog\tcat\t9.5\nhot dog\tfood\t7\n", '\r\n"dog";"cat"\r\n;\r\nhot dog; food'.encode("utf-16")],
    ids=["tsv", "spreadsheet"],
)
def test_a_file_of_pairs(cli, tiny_db, tmp_path, content):
    (path := tmp_path / "pairs.csv").write_bytes(content)
    rows = json.loads(cli("similarity", "--pairs", path, "--format", "json", "--db", tiny_db.path).stdout)
    assert [(row["a"], row["score"]) for row in rows] == [("dog", 1 / 3), ("hot dog", 1 / 2)]


def test_a_line_that_is_no_pair(cli, tiny_db):
    result = cli("similarity", "--pairs", "-", "--db", tiny_db.path, stdin="dog,cat\nriver\n", fails=True)
    assert "line 2" in result.stderr


@pytest.fixture(scope="module")
def semcor_ic_db(built, shared, wordnet_db, tmp_path_factory):
    import zipfile

    with zipfile.ZipFile(shared / "nltk/corpora/wordnet_ic.zip") as archive:
        counts = archive.extract("wordnet_ic/ic-semcor.dat", tmp_path_factory.mktemp("ic"))
    return built("wordnet-ic-semcor", counts, on=wordnet_db)


def test_scores_equal_nltks(semcor_ic_db):
    scores = [semcor_ic_db.similarity("dog.n.01", "cat.n.01", measure) for measure in MEASURES]
    assert scores == pytest.approx([0.2, 2.0281, 0.8571, 7.2549, 0.5374, 0.8863], abs=1e-4)
    nltk, pairs = Nltk(), random_pairs(semcor_ic_db, 600, seen=True)
    # LCH is left out: NLTK reads every noun to find the hierarchy's depth.
    for measure in ("path", "wup", "res", "jcn", "lin"):
        assert not nltk.differences(semcor_ic_db, pairs, measure)


def test_pairs_of_any_kind(tiny_db):
    import numpy as np

    for pairs in (
        np.array([[DOG, CAT]]),
        np.array([[46360, 46593]]),
        [[DOG, 46593]],
        zip([DOG], [CAT], strict=True),
    ):
        assert tiny_db.similarity_many(pairs, strict=True)["score"] == [1 / 3]
    for pairs in (["ab"], [(DOG, CAT, GOOSE)], [None], [(DOG, None)], [(DOG, "\udc80")]):
        with pytest.raises(LexdbError, match=r"Each pair|not a word|not valid Unicode"):
            tiny_db.similarity_many(pairs)
