import dataclasses
import inspect
import io
import itertools
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexdb
from lexdb import LexdbError
from lexdb.api.tagger import FileKeywords, Tagger
from lexdb.wsd.engine import Engine
from lexdb.wsd.options import Keywords, Options

ITALIAN = "Il cane abbaia spesso quando fa la guardia ai suoi giocattoli o al suo cibo, ma non la notte."


def senses(tagged):
    return {token.text: token for token in tagged if token.concept}


def test_context_decides(wordnet_db):
    river = senses(wordnet_db.tag("He sat on the bank of the river."))["bank"]
    money = senses(wordnet_db.tag("She deposited her money in the bank."))["bank"]
    assert (river.sense_key, money.sense_key) == ("bank%1:17:01::", "bank%1:14:00::")
    assert river.definition.startswith("sloping land")


def test_rivals_and_evidence(tiny_db):
    text = "She deposited money in the bank."
    best = senses(tiny_db.tag(text))["bank"]
    for options in ({"top": 2}, {"explain": True}):
        first, second, *_ = senses(tiny_db.tag(text, **options))["bank"].senses
        assert first.concept == best.concept != second.concept and first.confidence > second.confidence
    assert any("money" in kind.words and kind.share > 0 for kind in first.evidence)
    assert not best.senses and "bank" not in senses(tiny_db.tag(text, min_confidence=1))


def test_a_text_has_the_same_senses_by_every_route(tiny_db, prose, tagged):
    texts = [prose(3), "", prose(2500), " \n", prose(40), "dog"]
    alone = [tiny_db.tag(text, definitions=False) for text in texts]
    assert list(tiny_db.tag_many(texts)) == alone
    assert [*map(json.loads, tiny_db.tag_json(texts))] == [each.to_dicts() for each in alone]
    assert [*map(json.loads, tagged(text=texts[2], batch_words=1).splitlines())] == alone[2].to_dicts()
    assert [each["sentence"] for each in alone[2].to_dicts()] == list(range(2500))
    assert all(texts[2][token.start : token.end] == token.text for token in alone[2])
    assert alone[1].sentences == alone[3].sentences == []


def test_threads_agree(tiny_db, prose):
    texts = [prose(count) for count in range(1, 17)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tiny_db.tag, texts)) == list(map(tiny_db.tag, texts))


@given(
    st.lists(st.text(max_size=5) | st.sampled_from([" dog ", "took place", ". ", "\r\n", "😀"])).map("".join)
)
def test_offsets_find_each_token(tiny_db, text):
    assert all(text[token.start : token.end] == token.text for token in tiny_db.tag(text, "en"))


def test_tag_many_is_lazy(tiny_db, prose):
    first = next(tiny_db.tag_many(itertools.repeat(prose(50))))
    assert len(first.sentences) == 50


@pytest.mark.parametrize("options", [{}, {"explain": True}])
def test_results_convert_to_the_rows_of_tag_table(tiny_db, prose, options):
    frame = pd.DataFrame({"id": ["text"], "text": [prose(5)]})
    tagged = tiny_db.tag(prose(5), **options)
    assert tagged.to_arrow() == tiny_db.tag_table(frame, definitions=True, **options)
    assert set(tagged.to_pandas()["lemma"]) == {token.lemma for token in tagged if token.concept}


def test_a_notebook_shows_text_as_text(tiny_db):
    tagged = tiny_db.tag("The dog <img src=x onerror=alert(1)> barked.")
    assert "<img" not in tagged._repr_html_() and "&lt;img" in tagged._repr_html_()
    assert senses(tagged)["dog"].pwn30 in repr(tagged)


def test_language(tiny_db):
    assert senses(tiny_db.tag(ITALIAN, "ita"))["cane"].pwn30 == "02084071-n"
    for tag in (
        tiny_db.tag,
        lambda text: tiny_db.tag_json([text]),
        lambda text: list(tiny_db.tag_many([text])),
    ):
        with pytest.raises(LexdbError, match='lang="it"'):
            tag(ITALIAN)
    with pytest.raises(LexdbError, match=r"en, it.*lexdb ingest"):
        tiny_db.tag("Hund", "de")


@pytest.mark.parametrize("text", [None, b"dog", "\ud800"], ids=ascii)
def test_what_is_not_text_is_refused(tiny_db, text):
    with pytest.raises(LexdbError, match="text"):
        tiny_db.tag(text)


def test_a_tagger_is_kept_pickled_and_checked_at_once(tiny_db, prose):
    tagger = tiny_db.tagger(top=2, method="lesk")
    expected = tiny_db.tag(prose(3), top=2, method="lesk")
    assert tagger.tag(prose(3)) == pickle.loads(pickle.dumps(tagger))(prose(3)) == expected
    assert pickle.loads(pickle.dumps(expected)).to_arrow() == expected.to_arrow()
    assert tagger.tag_table([prose(3)])["rank"] == expected.to_arrow()["rank"]
    with pytest.raises(LexdbError, match="no method best"):
        tiny_db.tagger(method="best")


@pytest.mark.parametrize("call", ["tag", "tag_many", "tag_table", "tag_files", "tagger"])
def test_an_unknown_keyword_lists_the_known(tiny_db, call):
    with pytest.raises(LexdbError, match=r"no option language\. Choose from: lang, .*min_confidence"):
        getattr(tiny_db, call)("en", language="en")


def test_type_checkers_see_every_option():
    assert {"method", *Keywords.__annotations__} == {each.name for each in dataclasses.fields(Options)}
    assert {"self", "inputs", *FileKeywords.__annotations__} == {
        *inspect.signature(Tagger.tag_files).parameters
    }


def test_an_engines_notice_is_given_once(tiny_db, prose, monkeypatch):
    tiny_db = lexdb.open(tiny_db.path)
    set_up = Engine.__init__
    monkeypatch.setattr(
        Engine, "__init__", lambda self, *given: set_up(self, *given) or setattr(self, "notices", ["Hm."])
    )
    tiny_db.tag_files(
        text=prose(2500), output=io.BytesIO(), workers=1, batch_words=1, warn=(said := []).append
    )
    with pytest.warns(match="Hm") as warned:
        tagger = tiny_db.tagger()
        tagger.tag("dog"), tagger.tag_json(["dog"])
    assert said == ["warning: Hm."] and len(warned) == 1
    with pytest.warns(match="^Hm"):
        tiny_db.tag_files(text="dog", output=io.BytesIO())


def test_tag_files_uses_the_open_database(tiny_db, tagged, monkeypatch):
    tiny_db.snapshot()
    monkeypatch.setattr("lexdb.store.snapshot.attach", None)
    assert b"02084071-n" in tagged(text="dog")


def test_columns_with_gaps_keep_their_index(tiny_db):
    frame = pd.DataFrame({"text": ["A dog", float("nan"), "A cat", None]}, index=[40, 30, 20, 10])
    for texts in (frame, frame["text"], frame["text"].astype("string")):
        words = tiny_db.tag_table(texts).to_pandas()
        assert list(frame["text"][words["doc"]]) == ["A dog", "A cat"]
    assert tiny_db.tag_table(frame.reset_index(drop=True))["doc"].to_pylist() == ["row:1", "row:3"]
    assert tiny_db.tag_table(frame.assign(id=[*"abcd"]), keep="index")["index"].to_pylist() == [40, 20]
    column = pl.Series(["A dog", None, "A cat", None])
    assert pl.DataFrame(tiny_db.tag_table(column))["lemma"].to_list() == ["dog", "cat"]
    for texts in (frame["text"], frame["text"].astype("string"), column, column.to_arrow()):
        assert [len(each.tokens) for each in tiny_db.tag_many(texts)] == [2, 0, 2, 0]
    with pytest.raises(LexdbError, match="no table or column of texts"):
        tiny_db.tag_table("A dog")
