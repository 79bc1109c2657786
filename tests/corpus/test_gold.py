import pytest

from lexdb import LexdbError
from lexdb.corpus.gold import read_gold, read_keys, sentence_digest

SEMCOR = """<contextfile><context><p><s snum="1">
<wf cmd="done" rdf="person" pos="NNP" lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Ann_Lee</wf>
<wf cmd="done" pos="VBZ" ot="notag">has</wf>
<wf cmd="done" pos="VB" lemma="sit_down" wnsn="1;2" lexsn="2:35:00::;2:35:03::">sat_down</wf>
<wf cmd="done" pos="RB" lemma="there" wnsn="0" lexsn="4:02:09::">there</wf>
<wf cmd="tag" pos="NNS">days</wf>
<punc>.</punc>
</s></p></context></contextfile>"""


def test_semcor_folder(tmp_path):
    (tmp_path / "br-z01.xml").write_text(SEMCOR)
    gold = read_gold(tmp_path, None)
    assert gold.answers == {"br-z01.s000.t002": ["sit_down%2:35:00::", "sit_down%2:35:03::"]}
    assert gold.tokens.select(["text", "lemma", "upos", "target"]).to_pydict() == {
        "text": ["Ann Lee", "has", "sat down", "there", "days", "."],
        "lemma": [None, None, "sit_down", "there", None, None],
        "upos": ["PROPN", "AUX", "VERB", "ADV", "NOUN", "PUNCT"],
        "target": [False, False, True, False, False, False],
    }


def test_other_folders_are_not_semcor(tmp_path):
    with pytest.raises(LexdbError, match="not SemCor"):
        read_gold(tmp_path, None)


def test_every_instance_of_a_real_gold_set_has_its_answers(shared):
    folder = shared / "eval/english"
    gold = read_gold(folder / "ALL.data.xml", folder / "ALL.gold.key.txt")
    assert gold.lang == "en"
    assert gold.tokens.filter(gold.tokens["target"])["id"].to_pylist() == list(gold.answers)
    assert len(gold.answers) == 7253


def test_xml_may_declare_its_encoding(tmp_path):
    data, keys = tmp_path / "a.xml", tmp_path / "a.key"
    xml = '<?xml version="1.0" encoding="ISO-8859-1"?><corpus lang="ita"><text id="d"><sentence>'
    data.write_bytes(f'{xml}<wf pos="NOUN">città</wf></sentence></text></corpus>'.encode("latin-1"))
    keys.touch()
    gold = read_gold(data, keys)
    assert (gold.lang, gold.tokens["text"].to_pylist()) == ("it", ["città"])
    with pytest.raises(LexdbError, match="Name the XML first"):
        read_keys(data, "latin1")


def test_keys_as_people_save_them(tmp_path):
    (path := tmp_path / "a.key").write_bytes("a\tx  y\r\n\r\nb\r\na z x".encode("utf-16"))
    assert read_keys(path) == {"a": ["x", "y", "z"], "b": []}


def test_a_digest_ignores_case_and_tokenisation():
    assert sentence_digest(["It", "took_place"]) == sentence_digest(["it", "took", "place"])
    assert sentence_digest(["It", "took_place"]) != sentence_digest(["it", "takes", "place"])
