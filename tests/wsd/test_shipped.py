"""The counts, collocations and pairs that ship with lexdb."""

import re
import shutil
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

import lexdb
from lexdb.corpus.gold import sentence_digest
from lexdb.derive.learnt import FOLDER
from lexdb.store.sql import sql
from lexdb.wsd.engine import Engine
from lexdb.wsd.fusion.weights import Weights
from lexdb.wsd.options import Options

RIVER, MONEY = "09213565-n", "08420278-n"
WITHOUT = {"without": "shipped usages,shipped pairs"}


def evidence(db, text, word, sense, lang="en", **options):
    token = next(token for token in db.tag(text, lang, explain=True, **options) if token.text == word)
    return {each.kind: each for each in next(one for one in token.senses if one.pwn30 == sense).evidence}


def test_a_wordnet_alone_has_usages_and_pairs_that_name_their_words(tiny_db):
    assert "of" in evidence(tiny_db, "They sat on the bank of it", "bank", RIVER)["usages"].words
    pairs = evidence(tiny_db, "They walked along the bank of the river", "bank", RIVER)["pairs"]
    assert pairs.share > 0
    assert "river" in pairs.words


def test_they_add_no_rows_to_the_views(tiny_db):
    with tiny_db.snapshot().cursor() as cursor:
        for view in ("tagged_words", "synset_pairs", "gloss_tags", "word_vectors"):
            assert cursor.execute(f"SELECT count(*) FROM {view}").fetchall() == [(0,)]


@pytest.mark.parametrize(
    ("without", "left"),
    [
        ("usages", {"pairs"}),
        ("shipped pairs", {"usages"}),
        ("usages,pairs", set()),
        (WITHOUT["without"], set()),
    ],
)
def test_they_can_be_left_out(tiny_db, without, left):
    kinds = evidence(tiny_db, "the river bank", "bank", RIVER, settings={"without": without})
    assert {"usages", "pairs"} & {*kinds} == left


def test_weights_that_do_not_name_them_are_read_as_if_they_were_not_there(tiny_db, tmp_path):
    path, senses = tmp_path / "weights.json", {"prior count": 1, "usages cues": 1, "pairs sentence": 1}
    replace(Weights.shipped(), senses={"always": senses, "with usages": {"prior count": -1}}).write(path)
    assert Engine(tiny_db.snapshot(), "en", Options(weights=path)).method.conditions == {"always"}


def test_another_language_gets_the_pairs_through_its_concepts(omw_db):
    pairs = evidence(omw_db, "La pesca con reti e barche nel mare", "pesca", "00453935-n", "it")["pairs"]
    assert pairs.share > 0
    assert "barca" in pairs.words


def test_the_tagger_asks_for_the_cues_that_were_learnt():
    learnt = pq.read_table(str(FOLDER / "collocations.parquet"))["cue"].unique().to_pylist()
    assert {*re.findall(r"hash\('(\w+)', \1\)", sql("evidence/shipped_collocations"))} == {*learnt}


def test_a_sense_that_was_never_counted_gets_a_share_of_its_words_uses(tiny_db, tmp_path):
    db = lexdb.open(shutil.copy(tiny_db.path, tmp_path / "db.duckdb"))
    (tmp_path / "mine.csv").write_text("lemma,pos,definition\nbank,n,a row of memory chips\n")
    db.ingest(tmp_path / "mine.csv", lang="en", id="mine")
    query = """SELECT uses FROM words_en.word_senses JOIN shipped_en.sense_counts USING (key_hash, concept)
        WHERE key = 'bank' AND pos = 'n' ORDER BY pwn30 NULLS FIRST"""
    with db.snapshot().cursor() as cursor:
        new, *old = cursor.execute(query).fetchall()
    assert len(old) == 2
    assert (0,) < new < max(old)


@pytest.fixture
def learnt(tmp_path, monkeypatch):
    """A small corpus that stands for SemCor."""
    sentences = [["number", str(number), "river", "bank"] for number in range(20)]
    texts = (
        f'<text id="d{number}"><sentence id="s{number}">{"".join(f"<wf>{word}</wf>" for word in words[:-1])}'
        f'<instance id="t{number}" lemma="bank" pos="NOUN">bank</instance></sentence></text>'
        for number, words in enumerate(sentences)
    )
    data, keys = tmp_path / "learnt.data.xml", tmp_path / "learnt.gold.key.txt"
    data.write_text(f'<corpus lang="en">{"".join(texts)}</corpus>')
    keys.write_text("".join(f"t{number} {MONEY if number % 2 else RIVER}\n" for number in range(20)))
    for module in ("derive.shipped", "wsd.fusion.method", "tuning.holding_out"):
        monkeypatch.setattr(f"lexdb.{module}.learnt_sentences", lambda: {*map(sentence_digest, sentences)})
    return data, keys


def test_eval_refuses_the_text_that_they_were_learnt_from(tiny_db, learnt):
    with pytest.raises(lexdb.InputError, match="evidence that ships"):
        tiny_db.evaluate(*learnt)
    assert tiny_db.evaluate(*learnt, settings=WITHOUT).f1 == 50


def test_tuning_on_that_text_leaves_their_weights_alone(tiny_db, learnt, tmp_path):
    tiny_db.tune(*learnt, output=tmp_path / "tuned.json")
    before, after = Weights.shipped().senses["always"], Weights.read(tmp_path / "tuned.json").senses["always"]
    changed = {name for name in after if after[name] != before[name]}
    assert changed
    assert not any("shipped" in name for name in changed)


@pytest.mark.parametrize("is_learnt", [True, False])
def test_only_that_text_counts_for_less_when_it_is_ingested(tiny_db, learnt, tmp_path, is_learnt):
    db, (data, keys) = lexdb.open(shutil.copy(tiny_db.path, tmp_path / "db.duckdb")), learnt
    if not is_learnt:
        data.write_text(data.read_text().replace("number", "figure"))
    db.ingest(data, keys)
    assert ("repeated" in Engine(db.snapshot(), "en", Options()).method.conditions) == is_learnt


def test_that_text_is_semcor(wordnet_db, shared):
    with pytest.raises(lexdb.InputError, match="evidence that ships"):
        wordnet_db.evaluate(shared / "nltk/corpora/semcor.zip")
