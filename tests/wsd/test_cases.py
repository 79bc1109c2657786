"""Inputs with known answers, on the real wordnets."""

import pytest

CANE = "Il cane abbaia spesso quando fa la guardia ai suoi giocattoli o al suo cibo"


def token(db, text, word, lang=None, **options):
    return next(token for token in db.tag(text, lang, **options) if token.text == word)


@pytest.mark.parametrize(
    ("text", "sense", "reason"),
    [
        ("He sat on the bank of the river", "09213565-n", "river"),
        ("The bank raised its interest rates", "08420278-n", None),
    ],
)
def test_context_decides_and_explains(wordnet_db, text, sense, reason):
    bank = token(wordnet_db, text, "bank", explain=True)
    assert bank.pwn30 == sense
    assert len(bank.senses) == 10
    evidence = {each.kind: each for each in bank.senses[0].evidence}
    assert evidence["topics"].share > 0
    assert reason is None or reason in evidence["glosses"].words


def test_italian_gets_english_evidence(omw_db):
    assert token(omw_db, CANE, "cane", "it").pwn30 == "02084071-n"


def test_a_concept_of_two_wordnets_is_one_candidate(omw_db):
    merged = [sense.concept for sense in token(omw_db, "cane", "cane", "it", top=50).senses]
    alone = token(omw_db, "cane", "cane", "it", top=50, lexicon="multiwordnet-it").senses
    assert len(merged) == len(set(merged))
    assert len(alone) == 5
    assert {sense.concept for sense in alone} <= set(merged)


def test_unordered_wordnet_takes_the_english_count_as_its_order(omw_db):
    assert token(omw_db, "cane", "cane", "it", method="first-sense").pwn30 == "02084071-n"


def test_a_name_missing_from_italian_is_found_in_english(omw_db):
    assert token(omw_db, "Ieri ha parlato Churchill", "Churchill", "it").lexicon == "wordnet"


def test_a_lone_word_gets_its_likeliest_sense(wordnet_db):
    assert token(wordnet_db, "dog", "dog").pwn30 == "02084071-n"


def test_without_overlap_the_prior_decides_not_the_ids(wordnet_db):
    senses = token(wordnet_db, "xqz car zqx", "car", top=9).senses
    assert senses[0].pwn30 == "02958343-n"
    assert min(sense.pwn30 for sense in senses) != senses[0].pwn30


def test_a_name_is_not_a_common_noun(wordnet_db):
    assert token(wordnet_db, "My Dell is slow", "Dell").pwn30 is None
    assert token(wordnet_db, "We walked into the dell", "dell").confidence > 0.8


def test_one_candidate_is_not_certainty(wordnet_db):
    nike = token(wordnet_db, "Nike shoes", "Nike", top=5)
    assert len(nike.senses) == 1
    assert nike.confidence < 0.7


@pytest.mark.parametrize(
    ("text", "form", "lemma"),
    [
        ("They sell arms and ammunition to the rebel army.", "arms", "arms"),
        ("He folded his arms.", "arms", "arm"),
        ("She wore glasses to correct her poor vision.", "glasses", "glasses"),
        ("We filled the glasses with wine.", "glasses", "glass"),
    ],
)
def test_a_plural_may_be_a_word_of_its_own(wordnet_db, text, form, lemma):
    assert token(wordnet_db, text, form).lemma == lemma


def test_a_false_multiword_is_not_taken(wordnet_db):
    assert "do it" not in [token.lemma for token in wordnet_db.tag("I can do it")]


@pytest.mark.parametrize(("raw", "floor"), [(False, 69.5), (True, 65.5)])
def test_english_accuracy(wordnet_db, shared, raw, floor):
    folder = shared / "eval/english"
    assert wordnet_db.evaluate(folder / "ALL.data.xml", folder / "ALL.gold.key.txt", raw=raw).f1 >= floor


def test_italian_accuracy(omw_db, shared):
    stem = shared / "eval/italian/semeval2013-it-test"
    assert omw_db.evaluate(f"{stem}.data.xml", f"{stem}.gold.key.txt").f1 >= 60
