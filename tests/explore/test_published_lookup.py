"""Lookups in the real wordnets that other tools get wrong."""

import pytest

import lexdb
from benchmarks.lookup import order_differences


def offsets(senses):
    return [sense.pwn30 for sense in senses]


@pytest.mark.parametrize(
    ("word", "pos", "count", "places"),
    [
        ("able", "a", 4, {}),
        ("critical", "a", 7, {4: "00903894-a"}),
        ("book", "n", 11, {8: "06461609-n"}),
        ("rubicon", None, 2, {1: "08644552-n", 2: "05749042-n"}),
        ("good", "a", 21, {}),
        ("galore", None, 2, {}),
        ("attorneys general", None, 3, {1: "09822830-n"}),
        ("took place", None, 1, {1: "00339934-v"}),
        ("Mount Saint Helens", None, 1, {1: "09177385-n"}),
        ("mount_saint_helens", None, 1, {1: "09177385-n"}),
        ("drive%1:04:03::", None, 1, {1: "00572489-n"}),
        ("previous%5:00:00:preceding(a):00", None, 1, {1: "00127137-a"}),
        ("previous%5:00:00:preceding:00", None, 1, {1: "00127137-a"}),
        ("00127137-s", None, 1, {1: "00127137-a"}),
        ("dog.n.01", None, 1, {1: "02084071-n"}),
        ("i46360", None, 1, {1: "02084071-n"}),
    ],
)
def test_senses_and_their_order(wordnet_db, word, pos, count, places):
    found = offsets(wordnet_db.lookup(word, pos=pos))
    assert len(found) == len(set(found)) == count
    assert {place: found[place - 1] for place in places} == places


@pytest.mark.parametrize(
    ("form", "pos", "lemmas"),
    [
        ("geese", None, ["goose"]),
        ("axes", "n", ["axis", "ax"]),
        ("saw", "v", ["saw", "see"]),
        ("galore", None, ["galore"]),
        ("previous%5:00:00:preceding:00", None, ["previous"]),
        ("domestic_dog.n.01", None, ["domestic dog"]),
    ],
)
def test_lemmas_of_a_form(wordnet_db, form, pos, lemmas):
    assert list(dict.fromkeys(sense.lemma.lower() for sense in wordnet_db.lookup(form, pos=pos))) == lemmas


def test_quotes_and_semicolons_in_glosses(wordnet_db):
    stride = wordnet_db.synset("00249987-n")
    assert stride.definition() == 'significant progress (especially in the phrase "make strides")'
    assert len(stride.examples()) == 1
    (example,) = wordnet_db.synset("00572838-n").examples()
    assert ";" in example


@pytest.mark.parametrize(
    ("typed", "meant"), [("recieve", "receive"), ("teh", "tea"), ("Elefant", "elephant")]
)
def test_near_spellings(wordnet_db, typed, meant):
    assert meant in wordnet_db.near_spellings(typed)


@pytest.mark.parametrize("pos", "nvar")
def test_a_sample_of_words_is_as_in_nltk(wordnet_db, pos):
    query = "SELECT DISTINCT replace(key, ' ', '_') AS word FROM senses WHERE pos = ? AND hash(key) % 40 = 0"
    words = wordnet_db.sql(query, [pos])["word"]
    assert len(words) > 50
    assert order_differences(wordnet_db, words, pos) == {}


def test_two_wordnets_of_a_language_give_each_concept_once(omw_db):
    own = offsets(omw_db.lookup("cane", lexicon="multiwordnet-it"))
    assert (len(own), own[0]) == (5, "02084071-n")
    other = offsets(omw_db.lookup("cane", lexicon="italwordnet-it"))
    assert sorted(offsets(omw_db.lookup("cane", "it"))) == sorted({*own, *other})


def test_a_gap_is_no_word(omw_db):
    assert omw_db.lookup("GAP!", "it") == omw_db.lookup("PSEUDOGAP!", "it") == []


def test_romanian_glosses(omw_db):
    glosses = {
        sense.pwn30: sense.definition() for word in ("câine", "azil") for sense in omw_db.lookup(word, "ro")
    }
    assert "pază" in glosses["02084071-n"]
    assert "bătrânilor" in glosses["03528100-n"]


def test_a_copy_of_an_english_gloss_is_shown_once(omw_db):
    dog = omw_db.synset("dog.n.01")
    assert len(dog.definitions("en")) == 1
    assert not any(text.isascii() for text in dog.definitions("ja"))


def test_spellings(omw_db):
    assert {sense.lemma for sense in omw_db.lookup("año", "es")} == {"año"}
    assert {sense.lemma for sense in omw_db.lookup("ano", "es")} == {"ano"}
    assert omw_db.lookup("cafe\u0301", "fr") == omw_db.lookup("café", "fr") != []
    assert {sense.lemma for sense in omw_db.lookup("可以的", "zh")} == {"可以的"}  # OMW writes 可以+的
    ducks = omw_db.lookup("canard_noir", "fr")
    assert ducks == omw_db.lookup("canard noir", "fr")
    assert [duck.lemmas().count("canard noir") for duck in ducks] == [1] * len(set(ducks))


def test_words_are_read_as_the_lemmatiser_reads_them(wordnet_db):
    """A word of the wordnet is looked up without the lemmatiser, in a table that a quicker search filled."""
    finder, words = wordnet_db._finder(), wordnet_db.words()[::7]
    expected, facts = list(finder.lemmatised(words)), finder.facts()
    assert sum(len({key for key, _ in readings}) > 1 for readings in expected) > 500
    assert [finder.readings(facts, word) for word in words] == expected


@pytest.mark.parametrize(
    "form", ["geese", "went off", "was", "worse", "emigres", "eclairs", "e-mails", "ph.d"]
)
def test_a_first_form_needs_only_some_of_the_words(wordnet_db, form):
    fresh = lexdb.open(wordnet_db.path)
    assert offsets(fresh.lookup(form)) == wordnet_db.lookup_many([form, "zzzq"])["pwn30"] != []
