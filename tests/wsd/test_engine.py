"""The engine, on our own small wordnets."""

from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexdb
from lexdb import LexdbError
from lexdb.wsd import candidates

RIVER, MONEY = "09213565-n", "08420278-n"
WORDS = [
    "the",
    "bank",
    "river",
    "money",
    "dog",
    "dogs",
    "bark",
    "saw",
    "loan",
    "water",
    "took",
    "place",
    "zzz",
    ".",
]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)


def bank(db, text, **options):
    return next(token for token in db.tag(text, "en", **options) if token.text == "bank")


def test_the_sentence_decides(tiny_db):
    assert bank(tiny_db, "The water of the river reached the sloping bank").pwn30 == RIVER
    assert bank(tiny_db, "The bank gave a loan of money").pwn30 == MONEY


def test_the_document_counts_too(tiny_db):
    def chance_of_money(text):
        return next(sense.confidence for sense in bank(tiny_db, text, top=2).senses if sense.pwn30 == MONEY)

    assert chance_of_money("I need a loan. The loan is money. Money! I saw the bank.") > chance_of_money(
        "I saw the bank."
    )


def test_texts_without_senses(tiny_db):
    assert tiny_db.tag("", "en").sentences == []
    assert [token.concept for token in tiny_db.tag("zzz qqq", "en")] == [None, None]


@settings(max_examples=12)
@given(st.lists(TEXTS, min_size=2, max_size=4), st.sampled_from(["fusion", "first-sense", "random"]))
def test_a_text_gets_the_same_answers_alone_and_in_a_batch(tiny_db, texts, method):
    together = tiny_db.tag_many(texts, "en", method, top=3, definitions=True)
    for text, tagged in zip(texts, together, strict=True):
        assert tagged.sentences == tiny_db.tag(text, "en", method, top=3).sentences


@settings(max_examples=20)
@given(TEXTS)
def test_rivals_are_ranked_and_their_confidences_are_probabilities(tiny_db, text):
    for token, best in zip(tiny_db.tag(text, "en", explain=True), tiny_db.tag(text, "en"), strict=True):
        confidences = [sense.confidence for sense in token.senses]
        assert token.concept == best.concept
        assert confidences == sorted(confidences, reverse=True)
        assert sum(confidences) <= 1.001
        for sense in token.senses:
            assert not sense.evidence or sum(abs(each.share) for each in sense.evidence) == pytest.approx(
                1, abs=0.01
            )


def test_eight_threads_agree_with_one(tiny_db):
    texts = [f"The {word} is near the bank." for word in WORDS] * 2
    with ThreadPoolExecutor(8) as pool:
        threaded = list(pool.map(lambda text: tiny_db.tag(text, "en").to_dicts(), texts))
    assert threaded == [tiny_db.tag(text, "en").to_dicts() for text in texts]


def test_min_confidence_abstains(tiny_db):
    confidence = bank(tiny_db, "the bank").confidence
    assert bank(tiny_db, "the bank", min_confidence=confidence).concept
    assert bank(tiny_db, "the bank", min_confidence=confidence + 0.001).concept is None


def test_random_reaches_every_sense_and_follows_its_seed(tiny_db):
    def draws():
        return [
            bank(tiny_db, "the bank", method="random", settings={"seed": seed}).pwn30 for seed in range(12)
        ]

    assert set(draws()) == {RIVER, MONEY}
    assert draws() == draws()


def test_evidence_can_be_left_out(tiny_db):
    def kinds(**settings):
        return {
            each.kind
            for each in bank(tiny_db, "the river bank", explain=True, settings=settings).senses[0].evidence
        }

    assert kinds() - kinds(without="glosses") >= {"glosses"}


def test_a_wordnet_of_bare_lemmas_in_an_unknown_language_tags(tmp_path):
    source = tmp_path / "bare.tab"
    source.write_text(
        "# Bare\tqaa\t\tMIT\n02084071-n\tlemma\twuf\n10023039-n\tlemma\twuf\n09411430-n\tlemma\tglug\n"
    )
    db = lexdb.open(tmp_path / "bare.duckdb")
    db.ingest(source)
    assert [token.pwn30 for token in db.tag("Wuf mo glug")] == ["02084071-n", None, "09411430-n"]


@pytest.mark.gensim
def test_domain_text_moves_the_prior(tiny_db, tmp_path):
    db = lexdb.open(tmp_path / "domain.duckdb")
    db.path.write_bytes(tiny_db.path.read_bytes())
    rival = {RIVER: "The bank gives a loan of money. ", MONEY: "The bank slopes to the river water. "}
    before = bank(db, "the bank").pwn30
    (tmp_path / "domain.txt").write_text(rival[before] * 40)
    db.ingest(tmp_path / "domain.txt", as_="text", lang="en")
    assert bank(db, "the bank").pwn30 != before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"lang": "fr"}, r"loaded: en, it\). Run: lexdb ingest"),
        ({"method": "best"}, "Choose from: fusion"),
        ({"lexicon": "other"}, "tiny-en"),
        ({"settings": {"window": 3}}, "no parameter window"),
        ({"settings": {"seed": "x"}}, "whole number"),
        ({"settings": {"without": "luck"}}, "no evidence luck"),
        ({"settings": {"languages": "ro"}}, "lexdb ingest"),
        ({"top": 0}, "`top` must"),
        ({"weights": __file__}, "not a weights file"),
    ],
)
def test_bad_options_name_the_cause(tiny_db, arguments, message):
    with pytest.raises(LexdbError, match=message):
        tiny_db.tag("the bank", **{"lang": "en"} | arguments)


def test_a_small_wordnets_word_is_tagged_even_if_a_stop_list_has_it(tmp_path):
    source = tmp_path / "small.tab"
    source.write_text("# Small\tita\t\tMIT\n08524735-n\tlemma\tcittà\n", encoding="utf-8")
    db = lexdb.open(tmp_path / "small.duckdb")
    db.ingest(source)
    assert [token.pwn30 for token in db.tag("nella città")] == [None, "08524735-n"]


@settings(max_examples=10)
@given(TEXTS, st.sampled_from(["en", "it"]))
def test_statements_give_the_same_together_as_one_by_one(tiny_db, text, lang):
    text += " cane banca riva"
    together = tiny_db.tag(text, lang, top=3)
    with mock.patch.object(candidates, "FEW_TOKENS", 0):
        assert tiny_db.tag(text, lang, top=3).to_dicts() == together.to_dicts()


def test_sifting_profiles_by_block_loses_nothing_in_many_blocks(tiny_db):
    texts = [f"The {word} was by the bank. We saw {other}." for word in WORDS for other in WORDS[:6]]
    unsifted = [each.to_dicts() for each in tiny_db.tag_many(texts, "en", top=3)]
    with mock.patch.object(candidates, "FEW_TOKENS", 0):
        assert [each.to_dicts() for each in tiny_db.tag_many(texts, "en", top=3)] == unsifted
