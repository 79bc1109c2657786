import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexdb
from lexdb import LexdbError


def offsets(senses):
    return [sense.pwn30 for sense in senses]


def test_json_has_every_language(cli, tiny_db):
    first, second, _ = json.loads(cli("lookup", "dogs", "--format", "json", "--db", tiny_db.path).stdout)
    expected = {"lemma": "dog", "pos": "n", "lang": "en", "lexicon": "tiny-en", "ili": "i46360"}
    assert first.items() >= expected.items()
    assert (first["synset"], first["pwn30"], second["pwn30"]) == (
        "tiny-en-02084071-n",
        "02084071-n",
        "10023039-n",
    )
    assert first["lemmas"] == {"en": ["dog", "domestic dog"], "it": ["cane"]}
    assert first["examples"] == {"en": ["the dog barked at the cat"], "it": ["il cane abbaia al gatto"]}
    assert list(first["definitions"]) == ["en", "it"]
    assert [link["lemma"] for link in first["relations"]["hypernym"]] == ["carnivore"]


def test_text_in_a_pipe_is_plain_and_whole(cli, tiny_db):
    text = cli("lookup", "istituto", "di", "credito", "--lang", "ita", "--db", tiny_db.path).stdout
    assert text.startswith("istituto di credito (noun)\n  1. banca, istituto di credito: istituto che")
    assert "[en] bank" in text
    assert "hypernym: institution" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [(["rivre"], "Did you mean 'river'?"), (["fiume"], "--lang it"), (["river", "--pos", "verb"], "--pos n")],
)
def test_no_match_is_an_empty_array_with_advice(cli, tiny_db, arguments, advice):
    result = cli("lookup", *arguments, "--format", "json", "--db", tiny_db.path)
    assert json.loads(result.stdout) == []
    assert advice in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"lang": "fr"}, r"loaded: en, it\). Run: lexdb ingest omw-1.4 --lang fr"),
        ({"pos": "x"}, "not a part of speech"),
        ({"lexicon": "nope"}, "tiny-en, tiny-italian-it"),
        ({"lexicon": "tiny-en", "lang": "it"}, "not of it"),
        ({"query": None}, "must be a string"),
        ({"query": "\udc80"}, "not valid Unicode"),
    ],
)
def test_bad_options(tiny_db, options, message):
    with pytest.raises(LexdbError, match=message):
        tiny_db.lookup(**{"query": "dog"} | options)


def test_a_lexicon_implies_its_language(tiny_db):
    assert offsets(tiny_db.lookup("gatti", lexicon="tiny-italian-it")) == ["02121620-n"]


def test_a_name_gives_the_word_of_the_language_asked_for(tiny_db):
    assert tiny_db.synset("i46360").lemma == "dog"
    assert tiny_db.synset(46360, "it").lemma == "cane"
    assert tiny_db.synset("tiny-en-domestic_dog-02084071-n").lemma == "domestic dog"
    assert tiny_db.synset(tiny_db.synset(46360, "it").synset).lemma == "cane"
    assert tiny_db.synset("02075296-n", "it").lemma == "carnivore"
    assert tiny_db.lookup("i46360", pos="v") == tiny_db.lookup("46360") == []
    for unknown in ("dog", "i99", 0, 2**70):
        with pytest.raises(LexdbError, match="No loaded synset"):
            tiny_db.synset(unknown)


def test_texts_by_language(tiny_db):
    riva = tiny_db.synset("09213565-n", "it")
    assert riva.lemmas() == ["riva", "sponda"]
    assert riva.definition() == riva.definition("eng") == "the sloping land beside a river or other water"
    assert (riva.definition("it"), riva.examples("it"), riva.lemmas("fr")) == (None, [], [])


def test_relations_are_inherited_through_concepts(tiny_db):
    (gatto,), (grande,) = tiny_db.lookup("gatto", "it"), tiny_db.lookup("grande", "it")
    assert [each.lemma for each in gatto.ancestors()] == ["carnivore", "animale", "object", "entità"]
    assert [each.lemma for each in grande.related("antonym")] == ["piccolo"]
    assert tiny_db.lookup("cat")[0] in gatto.hypernyms()[0].hyponyms()
    assert offsets(tiny_db.synset("09356080-n").hypernyms()) == ["09411430-n"]


def test_an_antonym_belongs_to_one_word(tiny_db):
    assert [each.lemma for each in tiny_db.lookup("large")[0].related("antonym")] == ["small"]
    assert tiny_db.lookup("big")[0].related("antonym") == []


def test_one_way_links_cycles_and_wordless_synsets(odd_db):
    assert [each.lemma for each in odd_db.lookup("low")[0].hypernyms()] == ["top"]
    assert [each.lemma for each in odd_db.lookup("hen")[0].ancestors()] == ["egg"]
    (mute,) = odd_db.lookup("odd-mute")
    assert (mute.lemma, mute.ili, mute.definition()) == (None, None, "has no word")


def test_a_gloss_stays_text(odd_db):
    senses = odd_db.lookup("top")
    assert "&lt;script&gt;" in senses._repr_html_()
    assert "<script>" not in senses._repr_html_() + senses[0]._repr_html_()
    assert "\x9b" not in senses.describe()


def test_synsets_outlive_the_open_file(tiny_db):
    with lexdb.open(tiny_db.path) as database:
        (cat,) = database.lookup("cat")
    assert cat.lemmas("it") == ["gatto"]


def test_synsets_convert_to_tables(tiny_db):
    senses = tiny_db.lookup("dog")
    assert senses[:2].to_pandas()["pwn30"].tolist() == ["02084071-n", "10023039-n"]
    assert tiny_db.lookup("zzz").to_arrow().schema == senses.to_arrow().schema
    assert "<table>" in tiny_db.lookup("zzz")._repr_html_()


def test_details_in_bulk(tiny_db):
    table = tiny_db.lookup_many(iter(["cats", "zzz", "i46360", "cats"]), details=True)
    assert table["index"] == [0, 2, 3]
    assert [lemmas["it"] for lemmas in table["lemmas"]] == [["gatto"], ["cane"], ["gatto"]]
    assert len(tiny_db.lookup_many([], details=True)) == 0


@given(
    st.lists(
        st.sampled_from(["Dogs", "bank", "saw", "i46360", "bank.n.02", "hot_dog"]) | st.text(), max_size=3
    )
)
def test_many_at_once_equal_one_at_a_time(tiny_db, queries):
    singly = [(query, sense.concept) for query in queries for sense in tiny_db.lookup(query)]
    assert [(row["query"], row["concept"]) for row in tiny_db.lookup_many(queries)] == singly


def test_threads_get_the_same_answers(tiny_db):
    database = lexdb.open(tiny_db.path)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: database.lookup("bank").to_dicts(), range(8)))
    assert answers == [tiny_db.lookup("bank").to_dicts()] * 8


def test_neighbours(rich_db, tiny_db):
    nearest = rich_db.neighbours("Dog", top=2)
    assert nearest["neighbour"] == ["cat", "river"]
    assert nearest["similarity"] == pytest.approx([0.8, 0], abs=1e-3)
    assert len(rich_db.neighbours("zzz")) == 0
    with pytest.raises(LexdbError, match="lexdb ingest VECTORS"):
        tiny_db.neighbours("dog")


@pytest.mark.parametrize("query", ["dog", "02084071-n"])
def test_a_database_without_wordnets_says_so(cli, tiny_db, tmp_path, query):
    path = tmp_path / "emptied.duckdb"
    path.write_bytes(tiny_db.path.read_bytes())
    cli("remove", "--db", path, *(source.source for source in tiny_db.sources()))
    assert "No wordnet is loaded" in cli("lookup", "--db", path, query, fails=True).stderr


def test_a_name_may_say_which_word(tiny_db):
    assert tiny_db.synset("dog.n.01.domestic_dog").lemma == "domestic dog"


def test_a_form_of_another_languages_word(tiny_db):
    assert tiny_db.languages_of("gatti") == ["it"]


def test_queries_and_arrays_give_the_same_answers(tiny_db):
    """The first questions of a newly opened file are queries, and later ones are answered from arrays."""
    queries = ["bank", "large", "saw", "huge.s.01", "dog%1:05:00::", "tiny-italian-it-02084071-n", "zzz"]
    warm = lexdb.open(tiny_db.path)
    for synset in warm.all_synsets():
        for name in (synset.lemma, synset.name(), synset.sense_key, synset.synset):
            warm.lookup(name).to_dicts()
    for query in queries:
        assert lexdb.open(tiny_db.path).lookup(query).to_dicts() == warm.lookup(query).to_dicts()


def test_pronunciations(built, tiny_db):
    db = built("pronounced", Path(__file__).parents[1] / "fixtures/whole.xml", on=tiny_db)
    senses = db.lookup("cão", "pt")
    assert senses.describe().startswith("cão (noun) [kɐ̃w̃] (BR)\n")
    assert [each["audio"] for each in senses[0].pronunciations()] == ["cao.ogg"]  # and not the plural's
    assert db.synset("cat.n.01").to_dict()["pronunciations"] == []


def test_offsets_of_another_version(built, tiny_db, tmp_path):
    (path := tmp_path / "ili-map-pwn31.tab").write_text("i46360\t02086723-n\ni46593\t02084071-n\n")
    db = built("mapped", path, on=tiny_db)
    names = ["02086723-n", "eng-31-02086723-n", "pwn31:02084071-n", "02084071-n", "eng-20-02086723-n"]
    assert db.lookup_many(names)["lemma"] == ["dog", "dog", "cat", "dog"]
