import json
import shutil
from pathlib import Path

import pytest

import lexdb
from lexdb import LexdbError
from lexdb.corpus.gold import read_gold, sentence_digest
from lexdb.evaluate.leaks import LeakGuard

XML = """<corpus lang="en">
<text id="one.d0"><sentence id="s0">
<wf lemma="the" pos="DET">The</wf><instance id="a" lemma="dog" pos="NOUN">dogs</instance>
<instance id="b" lemma="sit" pos="VERB">sat</instance><wf lemma="on" pos="ADP">on</wf>
<wf lemma="the" pos="DET">the</wf><instance id="c" lemma="bank" pos="NOUN">bank</instance>
</sentence></text>
<text id="two.d0"><sentence id="s1">
<wf lemma="the" pos="DET">The</wf><instance id="d" lemma="bank" pos="NOUN">bank</instance>
<wf lemma="by" pos="ADP">by</wf><wf lemma="the" pos="DET">the</wf>
<wf lemma="mississippi" pos="NOUN">Mississippi</wf><instance id="e" lemma="river" pos="NOUN">River</instance>
</sentence></text>
</corpus>"""
KEYS = "a dog%1:05:00::\nb sit%2:35:00::\nc bank%1:17:01::\nd bank%1:14:00::\ne river%1:17:00::\n"


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def gold(write):
    return write("test.xml", XML), write("test.key", KEYS)


@pytest.fixture
def own_db(tiny_db, tmp_path):
    return lexdb.open(shutil.copy(tiny_db.path, tmp_path / "own.duckdb"))


def test_scores_by_data_set_and_part_of_speech(tiny_db, gold):
    (result,) = tiny_db.evaluate(*gold, "first-sense").results
    assert (result.precision, result.recall, result.f1, result.f1_where_first_sense_is_wrong) == (
        80,
        80,
        80,
        0,
    )
    assert {name: round(part.f1) for name, part in result.by("dataset").items()} == {"one": 100, "two": 50}
    assert {name: part.f1 for name, part in result.by("pos").items()} == {"n": 75, "v": 100}
    assert result.instances["ambiguous"].to_pylist() == [True, False, True, True, False]


def test_answers_in_any_naming_with_partial_credit_and_gaps(tiny_db, gold, write):
    lines = (
        "a 02084071-n\r\n\r\nb sit.v.01\r\nc nonsense\r\nd bank%1:14:00:: bank%1:17:01::\r\nz dog.n.01\r\n"
    )
    evaluation = tiny_db.evaluate(*gold, answers=write("theirs.key", lines, "utf-16"))
    (result,) = evaluation.results
    assert (result.precision, result.recall, result.calibration_error) == (62.5, 50, None)
    assert "such as z" in evaluation.notes[0]


def test_raw_text_loses_an_instance_that_is_inside_a_multiword(tiny_db, gold):
    (result,) = tiny_db.evaluate(*gold, "first-sense", raw=True).results
    assert result.instances["answered"].to_pylist() == [True] * 4 + [False]
    assert (result.precision, result.recall) == (75, 60)


def test_a_sweep_gives_each_setting_its_own_signature(tiny_db, gold):
    results = tiny_db.evaluate(*gold, ["random", "first-sense"], sweep={"seed": [1, 2]}).results
    assert [result.name for result in results][:3] == ["random seed=1", "random seed=2", "first-sense seed=1"]
    assert len({result.digest for result in results}) == 4
    assert tiny_db.evaluate(*gold, "random", settings={"seed": 2}).results[0].digest == results[1].digest


def test_a_parameter_goes_to_the_methods_that_have_it(tiny_db, gold):
    results = tiny_db.evaluate(*gold, ["lesk", "first-sense"], sweep={"max_senses": [1, 6]}).results
    assert [result.name for result in results] == ["lesk max_senses=1", "lesk max_senses=6", "first-sense"]
    with pytest.raises(LexdbError, match="no parameter max_senses"):
        tiny_db.evaluate(*gold, "first-sense", settings={"max_senses": 1})


def test_an_ingested_test_set_is_refused_unless_left_out_or_allowed(own_db, gold):
    own_db.ingest(*gold, id="leak")
    with pytest.raises(LexdbError, match=r"5 of the 5 instances .* without=.*leak"):
        own_db.evaluate(*gold)
    assert "leak" in own_db.evaluate(*gold, allow_seen=True).results[0].signature["sources"]
    assert "leak" not in own_db.evaluate(*gold, without="leak").results[0].signature["sources"]
    assert "leak" in [source.source for source in own_db.sources()]


def test_a_test_set_that_was_tuned_on_is_refused(gold):
    guard = LeakGuard(read_gold(*gold).tokens, "test.xml")
    guard.refuse_tuned({sentence_digest(["Another", "sentence"])})
    with pytest.raises(LexdbError, match=r"3 of the 5 .* tune"):
        guard.refuse_tuned({sentence_digest(["the dogs sat on the bank"])})


def test_candidates_come_from_the_wordnet_that_the_gold_names(own_db, gold, write):
    own_db.ingest(write("more.tab", "# More\teng\thttps://example.com\tMIT\n04139859-n\teng:lemma\triver\n"))
    (result,) = own_db.evaluate(*gold, "first-sense").results
    assert result.signature["lexicon"] == "tiny-en"
    assert not result.instances["ambiguous"][4].as_py()


@pytest.mark.parametrize(
    ("keys", "options", "message"),
    [
        ("", {}, "has no answers"),
        ("x dog%1:05:00::", {}, "does not belong"),
        ("a bn:00015267n", {}, "No loaded wordnet has the senses"),
        (KEYS, {"analyser": "spacy:x"}, "`raw`"),
        (KEYS, {"without": "nothing"}, "No source is called"),
        (KEYS, {"sweep": {"seed": []}}, "no values"),
    ],
)
def test_bad_input(tiny_db, gold, write, keys, options, message):
    with pytest.raises(LexdbError, match=message):
        tiny_db.evaluate(gold[0], write("other.key", keys), **options)


def test_answers_to_another_set_are_refused(tiny_db, gold, write):
    with pytest.raises(LexdbError, match="answers none"):
        tiny_db.evaluate(*gold, answers=write("theirs.key", "x dog.n.01"))


def test_command(cli, tiny_db, gold):
    scores = json.loads(
        cli("eval", *gold, "--db", tiny_db.path, "--answers", gold[1], "--format", "json").stdout
    )
    assert (scores["precision"], scores["recall"], scores["f1"], scores["baseline"]["f1"]) == (
        100,
        100,
        100,
        80,
    )
    lines = cli("eval", *gold, "--db", tiny_db.path, "--method", "fusion,random").stdout.splitlines()
    assert [line.split()[0] for line in lines[1:4]] == ["fusion", "random", "first-sense"]
    assert lines[3].split()[1:4] == ["80.0"] * 3


def test_published_scores(wordnet_db, shared):
    published = {"first-sense": 65.2, "mfs-semcor": 64.8, "ukb": 67.3, "syntagrank": 71.7, "escher": 80.7}
    evaluation = wordnet_db.evaluate(
        shared / "eval/english/ALL.data.xml",
        shared / "eval/english/ALL.gold.key.txt",
        answers=[shared / f"eval/published-answers/{name}.key" for name in published],
    )
    assert {Path(result.name).stem: round(result.f1, 1) for result in evaluation.results} == published
    assert round(evaluation.baseline.f1, 1) == 65.2
    assert len(evaluation.baseline.by("dataset")) == 5
