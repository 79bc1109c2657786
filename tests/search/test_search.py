import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb import InputError, NotFoundError, OptionError

TEXTS = ["The dogs chased geese.", "He sat on the bank of the river.", "Nothing here.", "A cat saw the bank."]


def matched(sentences):
    return [
        (each["doc"], token["text"]) for each in sentences for token in each["tokens"] if "match" in token
    ]


def by_tagging(db, texts, name, threshold, **options):
    """What a search must find, from all the senses of every word."""
    under = {each.concept for each in [db.synset(name), *db.synset(name).descendants()]}
    return [
        (tagged.doc, token.text, pytest.approx(total, abs=2e-4))
        for tagged in db.tag_many(texts, top=99, **options)
        for token in tagged
        if 0 < (total := sum(each.confidence for each in token.senses if each.concept in under)) >= threshold
    ]


def scores(sentences):
    tokens = ((each["doc"], token) for each in sentences for token in each["tokens"])
    return [(doc, token["text"], token["match"]) for doc, token in tokens if "match" in token]


@pytest.fixture
def corpus(tmp_path):
    path = tmp_path / "corpus.jsonl"
    path.write_text(
        "".join(json.dumps({"id": f"d{n}", "text": text, "n": n}) + "\n" for n, text in enumerate(TEXTS))
    )
    return path


def test_it_writes_tags_objects_for_the_sentences_that_match(cli, tiny_db, corpus):
    found, tagged = (
        [
            json.loads(line)
            for line in cli(*command, corpus, "--keep", "n", "--db", tiny_db.path).stdout.splitlines()
        ]
        for command in (["search", "animal.n.01"], ["tag"])
    )
    assert matched(found) == [("d0", "dogs"), ("d0", "geese"), ("d3", "cat")]
    for token in (token for sentence in found for token in sentence["tokens"] if "match" in token):
        assert token.pop("match") >= 0.4
        assert tiny_db.synset("animal.n.01") in tiny_db.synset(token.pop("matched")).ancestors()
    assert found == [tagged[0], tagged[3]]


def test_a_score_sums_the_senses_under_the_query(tiny_db):
    found = tiny_db.search("entity.n.01", TEXTS, threshold=0, top=2)
    assert scores(found) == by_tagging(tiny_db, TEXTS, "entity.n.01", 0)
    bank = next(token for token in found[1]["tokens"] if token["text"] == "bank")
    assert bank["match"] > bank["confidence"]
    assert [sense.keys() & {"match", "matched"} for sense in bank["senses"]] == [set(), set()]


FORMS = "dog DOGS geese hot-dog hotdogs hot dogs domestic_dog cat's càt river banks didn't the . , d-og"


@given(st.lists(st.lists(st.sampled_from(FORMS.split()), max_size=4).map(" ".join), max_size=6), st.data())
def test_skipping_loses_no_match(tiny_db, texts, data):
    name = data.draw(st.sampled_from(["animal.n.01", "goose.n.01", "hot_dog.n.01", "bank.n.01"]))
    assert scores(tiny_db.search(name, texts, threshold=0, lang="en")) == by_tagging(
        tiny_db, texts, name, 0, lang="en"
    )


@pytest.mark.parametrize(
    ("lang", "idle", "busy"), [("en", "The river runs. ", "A cat ran. "), ("it", "Il fiume. ", "Il gatto. ")]
)
def test_only_blocks_with_a_word_of_the_query_are_tagged(tiny_db, monkeypatch, lang, idle, busy):
    from lexdb.wsd.engine import Engine

    seen, senses = [], Engine.senses
    monkeypatch.setattr(
        Engine, "senses", lambda self, tokens: seen.append(len(tokens)) or senses(self, tokens)
    )
    text = idle * 70 + busy + idle * 70
    (found,) = tiny_db.search("animal.n.01", [text], lang=lang)
    (token,) = (each for each in found["tokens"] if "match" in each)
    assert (found["sentence"], text[token["start"] : token["end"]]) == (70, token["text"])
    assert seen == [32 * (len(idle.split()) + 1)]


def test_the_querys_language_need_not_be_the_texts(tiny_db):
    assert list(tiny_db.search("gatto", TEXTS)) == list(tiny_db.search("cat.n.01", TEXTS)) != []
    assert matched(tiny_db.search("animal", ["Il cane dorme."], lang="it")) == [("0", "cane")]
    with pytest.raises(NotFoundError, match="Did you mean cat"):
        tiny_db.search("catt", TEXTS)
    with pytest.raises(NotFoundError):
        tiny_db.search("gatto", TEXTS, query_lang="en")


def test_an_italian_word_of_one_sense_finds_what_its_concept_does(omw_db):
    texts = ["The sparrows sang.", "We had no time.", "An eagle flew over the town."]
    found = omw_db.search("uccello", texts, lang="en")
    assert matched(found) == [("0", "sparrows"), ("2", "eagle")]
    assert list(found) == list(omw_db.search("bird.n.01", texts, lang="en"))


def test_sentences_that_cannot_match_are_still_context(tiny_db):
    text = "The river has water. The river is wide. A dog sat on the bank. He took a loan."
    [found] = tiny_db.search("animal.n.01", [text], top=3)
    for token in found["tokens"]:
        token.pop("match", None), token.pop("matched", None)
    assert found == next(tiny_db.tag_many([text], top=3)).to_dicts()[2]


def test_the_threshold_and_the_concept_alone(tiny_db):
    assert len(tiny_db.search("animal.n.01", TEXTS, exact=True)) == 0
    low, high = (len(matched(tiny_db.search("bank.n.01", TEXTS, threshold=each))) for each in (0, 1))
    assert (low, high) == (2, 0)
    with pytest.raises(OptionError, match="between 0 and 1"):
        tiny_db.search("cat", TEXTS, threshold=35)


def test_a_word_says_its_senses_and_matches_are_marked(cli, tiny_db):
    result = cli(
        "search", "bank", "--text", "The bank \x1b lends.", "--format", "table", "--db", tiny_db.path
    )
    assert "bank.n.01" in result.stderr and "bank.n.02" in result.stderr and "give its name" in result.stderr
    assert result.stdout.startswith("text:0: The [bank] \N{REPLACEMENT CHARACTER} lends.\n    bank: bank.n.0")


def test_no_match_is_no_failure(cli, tiny_db):
    result = cli("search", "goose.n.01", "--db", tiny_db.path, stdin="The river runs by the bank. " * 50)
    assert result.stdout == result.stderr == ""


def test_counts_by_concept(cli, tiny_db, corpus):
    printed = cli(
        "search", "animal.n.01", corpus, corpus, "--count", "--format", "json", "--db", tiny_db.path
    )
    counts = tiny_db.search("animal.n.01", corpus, corpus).counts()
    assert json.loads(printed.stdout) == counts.to_dicts()
    assert dict(zip(counts["name"], counts["matches"], strict=True)) == {
        "goose.n.01": 2,
        "dog.n.01": 2,
        "cat.n.01": 2,
    }


def written(db, source, format, **options):
    db.search("animal.n.01", source, output=(stream := io.BytesIO()), format=format, **options)
    return stream.getvalue()


def test_the_other_formats(tiny_db, corpus):
    rows = list(csv.DictReader(io.StringIO(written(tiny_db, corpus, "csv").decode("utf-8-sig"))))
    assert [(row["text"], row["sentence_text"]) for row in rows] == [
        ("dogs", TEXTS[0]),
        ("geese", TEXTS[0]),
        ("cat", TEXTS[3]),
    ]
    conllu = written(tiny_db, corpus, "conllu").decode()
    assert [line[9:] for line in conllu.splitlines() if line.startswith("# text = ")] == [TEXTS[0], TEXTS[3]]
    assert len(written(tiny_db, corpus, "key").splitlines()) == 3
    assert tiny_db.search("animal.n.01", corpus).to_pandas()["text"].tolist() == ["dogs", "geese", "cat"]


@pytest.mark.parametrize("name", ["saved.parquet", "saved.jsonl.gz", "saved.csv", "saved.tsv"])
def test_saved_tags_are_not_tagged_again(tiny_db, corpus, tmp_path, monkeypatch, name):
    import pyarrow.parquet

    tiny_db.tag_files(corpus, output=(saved := tmp_path / name), top=9, keep=["n"])
    expected, key = scores(tiny_db.search("entity.n.01", corpus)), written(tiny_db, corpus, "key")
    monkeypatch.delattr("lexdb.wsd.engine.Engine.senses")
    assert scores(tiny_db.search("entity.n.01", saved)) == expected
    assert written(tiny_db, saved, "key") == key
    rows = pyarrow.parquet.read_table(io.BytesIO(written(tiny_db, saved, "parquet", keep=["n"]))).to_pylist()
    assert [(row["doc"], row["text"], int(row["n"])) for row in rows] == [
        ("d0", "dogs", 0),
        ("d0", "geese", 0),
        ("d3", "cat", 3),
    ]
    assert b"[geese]" in written(tiny_db, saved, "table")
    with pytest.raises(OptionError, match="Search them apart"):
        tiny_db.search("cat", saved, corpus)


def test_damaged_saved_tags_are_named(tiny_db, corpus, tmp_path):
    tiny_db.tag_files(corpus, output=(saved := tmp_path / "saved.jsonl"))
    saved.write_bytes(saved.read_bytes()[:-9])
    with pytest.raises(InputError, match=r"saved\.jsonl is not as lexdb tag writes it"):
        tiny_db.search("cat", saved)


def test_a_glossarys_terms_match(built, tiny_db, tmp_path):
    (path := tmp_path / "pets.csv").write_text(
        "lemma,pos,hypernym,definition\nlabradoodle,n,dog.n.01,a curly dog\n"
    )
    db = built("searched-glossary", path, on=tiny_db)
    assert matched(db.search("animal.n.01", ["Two labradoodles ran."])) == [("0", "labradoodles")]
