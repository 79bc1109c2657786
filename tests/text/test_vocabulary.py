import pyarrow as pa
import pytest

from lexdb.errors import LexdbError
from lexdb.text.language_check import check_language
from lexdb.text.terms import terms


@pytest.mark.parametrize(
    ("form", "pos", "keys"),
    [
        ("geese", None, ["goose"]),
        ("axes", "n", ["axis", "ax"]),
        ("saw", "v", ["see", "saw"]),
        ("attorneys general", None, ["attorney general"]),
        ("took place", None, ["take place"]),
        ("mount_saint_helens", None, ["mount saint helens"]),
        ("was", None, ["be"]),
        ("having", None, ["have"]),
        ("stared", None, ["stare"]),
        ("seed", "v", ["seed"]),
        ("boss", "n", ["boss"]),
        ("Cafés", None, ["cafe"]),
        ("well known", None, ["well-known"]),
        ("1.2", None, []),
        ("", None, []),
    ],
)
def test_wordnet_forms(english, form, pos, keys):
    assert [key for key, _ in english.vocabulary.lemmas(form, pos)] == keys


def test_regular_english_needs_no_listed_forms(vocabulary_of):
    words = vocabulary_of("en", "blog/v", "try/v", "box/n", "happy/a", "fireman/n")
    forms = ["blogging", "tried", "tries", "boxes", "happiest", "firemen"]
    assert [words.lemmas(form)[0][0] for form in forms] == ["blog", "try", "try", "box", "happy", "fireman"]
    assert words.lemmas("boxed") == []


def test_accents_are_ignored_only_when_nothing_matches_exactly(vocabulary_of):
    words = vocabulary_of("es", "año/n", "ano/n", "canción/n")
    assert words.lemmas("año") == words.lemmas("an\u0303o") == [("año", "n")]
    assert words.lemmas("ano") == [("ano", "n")]
    assert words.lemmas("cancion") == [("canción", "n")]


def test_other_languages_inflect_words_and_multiwords(vocabulary_of):
    words = vocabulary_of("it", "cane/n", "carta di credito/n", "diritto umano/n")
    forms = ["cani", "carte di credito", "diritti umani"]
    assert [words.lemmas(form)[0][0] for form in forms] == ["cane", "carta di credito", "diritto umano"]


def test_a_content_word_in_a_stop_list_is_not_stopped(vocabulary_of, monkeypatch):
    monkeypatch.setattr("lexdb.text.vocabulary.SMALL_WORDNET", 0)
    words = vocabulary_of("it", "anno/n", "anno/n", "la/n", "la/n", "sulla/n")
    assert [words.is_function_word(key) for key in ("anni", "la", "sulla", "dell'")] == [
        False,
        True,
        True,
        True,
    ]


def test_terms(connection_with):
    connection = connection_with("en", "dog/n", "bark/v", "interest/n")
    table = terms(connection, "en", pa.array(["The Dogs, barking!", None, "", "(interest) zorp"]))
    assert [tuple(row.values()) for row in table.to_pylist()] == [
        (0, 0, "the", "the", True),
        (0, 1, "dogs", "dog", False),
        (0, 2, "barking", "bark", False),
        (3, 0, "interest", "interest", False),
        (3, 1, "zorp", "zorp", False),
    ]
    assert len(terms(connection, "en", pa.array([], pa.string()))) == 0


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Il cane abbaia spesso quando fa la guardia ai suoi giocattoli o al suo cibo", "it"),
        ("Der Hund bellt oft, wenn er auf sein Spielzeug oder auf das Futter aufpasst.", "de"),
        ("犬はおもちゃや食べ物を守るときに、よく吠えることがあります。", "ja"),
    ],
)
def test_another_language_is_noticed(english, text, lang):
    with pytest.raises(LexdbError, match=f'lang="{lang}"'):
        check_language(english.vocabulary, text)


def test_terse_or_short_english_passes_where_italian_fails(english, tiny):
    for analyser in (english, tiny):
        check_language(
            analyser.vocabulary, "Small size, great battery life, cheap ink, sharp pictures, solid body"
        )
        check_language(analyser.vocabulary, "la dolce vita")
        with pytest.raises(LexdbError):
            check_language(analyser.vocabulary, "la dolce vita che non si vede mai in questi anni")
