import unicodedata

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb.errors import LexdbError
from lexdb.text.analyser import Analyser
from lexdb.text.readings import POS_OF_UPOS
from lexdb.text.tokens import TOKENS


def texts(analyser, sentence):
    return analyser.analyse([sentence])["text"].to_pylist()


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("He sat on the bank of the river.", ["sit/v", "bank/n", "river/n"]),
        ("They saw us cut it with a saw.", ["see/v", "cut/v", "saw/n"]),
        ("It was stolen in a car.", ["steal/v", "car/n"]),
        ("I can do it", ["do/v"]),
        ("She will open a can.", ["open/v", "can/n"]),
        ("They have bought what we have.", ["buy/v", "have/v"]),
        ("The attorneys general met when it took place.", ["attorney general/n", "meet/v", "take place/v"]),
        ("We climbed Mount Saint Helens.", ["climb/v", "mount saint helens/n"]),
        ("They flew from the US to St. Louis.", ["fly/v", "us/n", "st. louis/n"]),
        ("His Adam's apple moved.", ["adam's apple/n", "move/v"]),
        ("Observe a minute ' s silence .", ["observe/v", "minute/n", "silence/n"]),
        ("bank", ["bank/n"]),
    ],
)
def test_english(english, words, sentence, expected):
    assert words(english, sentence) == expected


@pytest.mark.parametrize(("sentence", "name"), [("My Dell is slow", "Dell"), ("I like Nike shoes", "Nike")])
def test_names_are_marked(english, sentence, name):
    tokens = english.analyse([sentence]).to_pylist()
    assert [token["text"] for token in tokens if token["upos"] == "PROPN"] == [name]


def test_tokens(english):
    sentence = "I can't e-mail John's bank-owned U.S. firm (C++, 3.5%) at https://example.com/a?b=c."
    expected = "I ca n't e-mail John 's bank - owned U.S. firm ( C++ , 3.5 % ) at https://example.com/a?b=c ."
    assert texts(english, sentence) == expected.split()


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: text.replace("'", "’").replace(' "', " “").replace('"', "”"),
        lambda text: text.replace(" ", "\r\n"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
)
def test_the_way_text_is_typed_does_not_change_its_words(english, words, retype):
    clean = "The café's owner didn't tell us that \"the wedding\" took place in a real estate office."
    assert {"cafe/n", "take place/v"} < set(words(english, clean))
    assert words(english, retype(clean)) == words(english, clean)


def test_english_tags_agree_with_a_treebank(english, shared):
    lines = (shared / "conllu/en_ewt-ud-test.conllu").read_text(encoding="utf-8").split("\n\n")
    rows = [(n, *line.split("\t")[:4]) for n, block in enumerate(lines) for line in block.split("\n")]
    sentence, _, text, _, upos = zip(*(row for row in rows if row[1].isdigit()), strict=True)
    nothing = pa.nulls(len(text), pa.string())
    tokens = english.complete(
        pa.table({"sentence": sentence, "text": text, "lemma": nothing, "upos": nothing})
    )
    pairs = zip(upos, tokens["pos"].to_pylist(), strict=True)
    right = [POS_OF_UPOS[tag] == pos for tag, pos in pairs if tag in POS_OF_UPOS]
    assert sum(right) / len(right) > 0.91


WORDS = [
    "The",
    "dogs",
    "took",
    "place",
    "hot",
    "dog",
    "saw",
    "US",
    "it's",
    "a-b",
    "犬",
    "😀",
    ".",
    "\u0301",
    "_",
    "\n",
]
SENTENCES = st.lists(
    st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join) | st.text(max_size=12), max_size=5
)


@pytest.mark.parametrize("lang", ["en", "it"])
@given(SENTENCES)
def test_a_sentence_is_analysed_alike_in_any_batch(tiny_db, lang, sentences):
    analyser = Analyser.of(tiny_db.snapshot(), lang)
    alone = [
        token | {"sentence": number}
        for number, sentence in enumerate(sentences)
        for token in analyser.analyse([sentence]).to_pylist()
    ]
    assert analyser.analyse(sentences).to_pylist() == alone


@given(SENTENCES)
def test_tokens_are_where_they_say_and_leave_out_no_letter(tiny, sentences):
    table = tiny.analyse(sentences)
    assert [table.schema.field(field.name) for field in TOKENS if field.name != "block"] == list(TOKENS)[1:]
    tokens = table.to_pylist()
    assert all(
        sentences[token["sentence"]][token["start"] : token["end"]] == token["text"] for token in tokens
    )
    letters = "".join(token["text"] for token in tokens)
    assert list(filter(str.isalnum, letters)) == list(filter(str.isalnum, "".join(sentences)))


@pytest.mark.parametrize("lang", ["en", "it"])
@given(SENTENCES)
def test_readings_are_probabilities_and_the_columns_describe_the_first(tiny_db, lang, sentences):
    tokens = Analyser.of(tiny_db.snapshot(), lang).analyse(sentences).to_pylist()
    for token in tokens:
        chances = [reading["probability"] for reading in token["readings"]]
        assert chances == sorted(chances, reverse=True)
        assert sum(chances) <= 1.00001
        assert (token["upos"] == "PUNCT") == (not any(c.isalpha() or c.isdigit() for c in token["text"]))
        if chances:
            assert (token["key"], token["pos"]) == (token["readings"][0]["key"], token["readings"][0]["pos"])


def test_elisions_and_multiwords(analyser_of, words):
    italian = analyser_of("it", "acqua/n, bere/v, cane/n, bicchiere d'acqua/n, di cui/r, carta geografica/n")
    assert words(italian, "I cani bevono dell'acqua di cui parlo") == ["cane/n", "bere/v", "acqua/n"]
    for text in ("i bicchieri d’acqua", "i bicchieri d' acqua"):
        assert words(italian, text) == ["bicchiere d'acqua/n"]
    assert words(italian, "le carte geografiche") == ["carta geografica/n"]


def test_scripts_without_spaces(analyser_of, words):
    japanese = analyser_of("ja", "犬/n, 読む/v, 完遂+する/v, 予備選挙/n")
    assert words(japanese, "😀犬が読んだ。予備選挙を完遂した") == [
        "犬/n",
        "読む/v",
        "予備選挙/n",
        "完遂する/v",
    ]
    assert "重要的/a" in words(analyser_of("zh", "重要+的/a"), "这是很重要的问题")
    assert "สุนัข/n" in words(analyser_of("th", "สุนัข/n"), "สุนัขกินข้าว")


def test_a_language_that_no_library_knows(analyser_of, words):
    analyser = analyser_of("qqq", "zorp/n, zorp/v, mib tak/v, कुत्ता/n")
    assert words(analyser, "Zorp mib tak, 12 कुत्ता.") == ["zorp/n", "mib tak/v", "कुत्ता/n"]
    [zorp] = analyser.analyse(["zorp"]).to_pylist()
    assert (zorp["pos"], zorp["upos"]) == ("?", None)
    assert [reading["probability"] for reading in zorp["readings"]] == pytest.approx([0.5, 0.5], abs=0.01)


def test_given_tokens_keep_their_bounds_and_tags_and_still_make_multiwords(tiny):
    sentence = "Dogs saw hot dogs"
    given_words = {"sentence": [0] * 4, "start": [0, 5, 9, 13], "end": [4, 8, 12, 17]}
    given_words |= {"lemma": pa.nulls(4, pa.string()), "upos": ["X", None, None, None]}
    table = tiny.analyse([sentence], pa.table(given_words))
    assert table.select(["text", "key", "pos"]).to_pydict() == {
        "text": ["Dogs", "saw", "hot dogs"],
        "key": ["dogs", "see", "hot dog"],
        "pos": [None, "v", "n"],
    }


def test_a_word_that_is_asked_about_has_a_reading_whatever_its_tag(english):
    nothing = pa.nulls(3, pa.string())
    columns = {"sentence": [0] * 3, "text": ["I", "can", "swim"], "lemma": nothing, "upos": nothing}
    assert english.complete(pa.table(columns))["readings"][1].as_py() == []
    asked = english.complete(pa.table(columns | {"target": [False, True, False]}))
    assert {reading["pos"] for reading in asked["readings"][1].as_py()} == {"n", "v"}


def test_complete(tiny):
    given_tokens = [
        ("Geese", None, "NOUN", False, "goose", "n"),
        ("saw", "see", "VERB", True, "see", "v"),
        ("hot dogs", "hot_dog", "NOUN", True, "hot dog", "n"),
        ("dogs", "dogs", "NOUN", True, "dog", "n"),
        ("is", "be", "AUX", False, "be", None),
        ("big", "big", "X", True, "big", "?"),
    ]
    text, lemma, upos, target, key, pos = map(list, zip(*given_tokens, strict=True))
    table = pa.table(
        {"sentence": [0] * len(text), "text": text, "lemma": lemma, "upos": upos, "target": target}
    )
    assert tiny.complete(table).select(["key", "pos"]).to_pydict() == {"key": key, "pos": pos}
    assert tiny.complete(table.drop_columns("target"))["target"].to_pylist() == [True] * 4 + [False] * 2
    assert tiny.complete(table)["readings"][1].as_py() == [
        {"key": "see", "pos": "v", "probability": 1, "particle": None}
    ]
    assert len(tiny.complete(table.slice(0, 0))) == 0


def test_a_spacy_pipeline_as_the_analyser(tiny_db, tmp_path, words):
    nlp = pytest.importorskip("spacy").blank("it")
    rules = nlp.add_pipe("attribute_ruler")
    rules.add([[{"ORTH": "Fido"}]], {"POS": "NOUN", "LEMMA": "cane"})
    rules.add([[{"ORTH": "vede"}]], {"POS": "AUX"})
    nlp.to_disk(tmp_path)
    analyser = Analyser.of(tiny_db.snapshot(), "it", f"spacy:{tmp_path}")
    assert words(analyser, "Fido vede\nun istituto di credito") == ["cane/n", "istituto di credito/n"]
    with pytest.raises(LexdbError, match="is for it, not en"):
        Analyser.of(tiny_db.snapshot(), "en", f"spacy:{tmp_path}")
    with pytest.raises(LexdbError, match="spacy download no_such_model"):
        Analyser.of(tiny_db.snapshot(), "en", "spacy:no_such_model")


def test_an_unknown_analyser(tiny_db):
    with pytest.raises(LexdbError, match="spacy:MODEL"):
        Analyser.of(tiny_db.snapshot(), "en", "stanza")


@given(st.text(st.sampled_from("ab. \t\n\x1c\x85\xa0\u2003\u200b\u3000"), min_size=1, max_size=12))
def test_a_long_batch_is_split_as_its_sentences_are(tiny, sentence):
    times = 1000 // len(sentence) + 1
    assert tiny.analyse([sentence] * times)["text"].to_pylist() == texts(tiny, sentence) * times
