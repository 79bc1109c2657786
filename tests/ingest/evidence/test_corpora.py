"""Sense-tagged corpora, and text to learn from."""

import zipfile

import pytest

import lexdb
from lexdb.errors import LexdbError
from lexdb.ingest.evidence import learning

XML = """<corpus lang="en"><text id="d0"><sentence>
<wf pos="DET">The</wf><instance id="a" lemma="dog" pos="NOUN">dogs</instance><wf pos="VERB">ran</wf>
</sentence><sentence><instance id="b" lemma="bank" pos="NOUN">Banks</instance></sentence></text></corpus>"""
KEYS = "a dog%1:05:00::\nb bank%1:99:00:: 08420278-n 09213565-n\n"
TAGGED = [
    ("en", "d0", 0, 0, "The", "the", "DET", None, None),
    ("en", "d0", 0, 1, "dogs", "dog", "NOUN", "n", 46360),
    ("en", "d0", 0, 2, "ran", "run", "VERB", "v", None),
    ("en", "d0", 1, 0, "Banks", "bank", "NOUN", "n", 81364),
]
WORDS = "SELECT * EXCLUDE source FROM tagged_words ORDER BY sentence, position"
DOMAIN = "SELECT sentence, position, key, pos FROM domain_words ORDER BY ALL"
ITALIAN = "Il cane vede il gatto, e la persona che è sulla riva del fiume non ha più il cibo per gli animali."


def test_the_key_file_is_beside_the_corpus_or_named_next_or_in_its_archive(db, rows, write, tmp_path):
    write("beside/c.gold.key.txt", KEYS)
    with zipfile.ZipFile(tmp_path / "c.zip", "w") as archive:
        archive.writestr("c.data.xml", XML)
        archive.writestr("c.gold.key.txt", KEYS)
    named = [write("c.xml", XML), write("elsewhere/answers.txt", KEYS)]
    for sources in ([write("beside/c.data.xml", XML)], named, [tmp_path / "c.zip"]):
        [source] = db.ingest(*sources).sources
        assert rows(WORDS) == TAGGED
        assert "bank%1:99:00::" in source.first_problems["unknown-sense"]
        db.remove("c")
    assert rows(WORDS) == []


@pytest.mark.gensim
def test_a_corpus_may_come_before_its_wordnet(write, tiny_en, tmp_path):
    db = lexdb.open(tmp_path / "first.duckdb")
    db.ingest(write("c.xml", XML), write("c.key", KEYS))
    db.ingest(write("t.txt", "The dogs ran."), as_="text")
    db.ingest(tiny_en)
    cursor = db.snapshot().cursor()
    assert cursor.execute(WORDS).fetchall() == TAGGED
    assert cursor.execute(DOMAIN).fetchall() == [(0, 1, "dog", "n"), (0, 2, "run", "v")]
    assert cursor.execute("SELECT count(*) FROM problems WHERE source = 'c'").fetchall() == [(1,)]


def test_semcor(db, rows, write, tmp_path):
    word = '<wf pos="NN" lemma="dog" wnsn="1" lexsn="1:05:00::">dog</wf><punc>.</punc>'
    write("semcor/brown1/br-a01.xml", f"<contextfile><context><p><s>{word}</s></p></context></contextfile>")
    db.ingest(tmp_path / "semcor")
    assert rows("SELECT source, doc, text, concept FROM tagged_words ORDER BY position") == [
        ("semcor", "br-a01", "dog", 46360),
        ("semcor", "br-a01", ".", None),
    ]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"c.xml": XML}, "no key file beside it"),
        ({"c.key": KEYS}, "is a key file"),
        ({"c.xml": XML, "c.key": "x dog%1:05:00::\n"}, "no word has a sense"),
        ({"c.xml": XML[:-20], "c.key": KEYS}, r"c\.xml, line 3"),
    ],
)
def test_bad_corpora_are_refused(db, write, files, message):
    with pytest.raises(LexdbError, match=message):
        db.ingest(*(write(name, content) for name, content in files.items()))


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("t.txt", "The dogs ran. A cat sat.", {}),
        (
            "t.csv",
            "id;Review\r\n1;The dogs ran.\r\n2;\r\n3;A cat sat.\r\n".encode("utf-16"),
            {"column": "review"},
        ),
        ("t.jsonl", '{"text": "The dogs ran."}\n{"text": "A cat sat."}\n', {}),
        (
            "t.conllu",
            "".join(
                "".join(f"{n}\t{word}\t_\t{tag}" + "\t_" * 6 + "\n" for n, word, tag in sentence) + "\n"
                for words in ("The dogs ran", "A cat sat")
                for sentence in [zip("123", words.split(), ("DET", "NOUN", "VERB"), strict=True)]
            ),
            {},
        ),
    ],
    ids=["text", "csv", "jsonl", "conllu"],
)
@pytest.mark.gensim
def test_text_is_read_as_tag_reads_it(db, rows, write, name, content, options):
    db.ingest(write(name, content), as_="text", **options)
    assert rows(DOMAIN) == [(0, 1, "dog", "n"), (0, 2, "run", "v"), (1, 1, "cat", "n"), (1, 2, "sit", "v")]
    assert rows("SELECT key, pos FROM word_vectors ORDER BY key") == sorted(row[2:] for row in rows(DOMAIN))


@pytest.mark.gensim
def test_training_is_seeded_and_reads_past_the_rows_that_are_kept(db, rows, write, monkeypatch):
    monkeypatch.setattr(learning, "MAX_DOMAIN_WORDS", 5)
    monkeypatch.setattr(learning, "BATCH_SENTENCES", 1)
    text = "text\n" + "The dog chased the goose.\n" * 3 + "She kept her money in a bank.\n"
    for name in ("a.csv", "b.csv"):
        db.ingest(write(name, text), as_="text")
    a, b = (rows(f"SELECT key, vector FROM word_vectors WHERE source = '{id}' ORDER BY key") for id in "ab")
    assert a == b
    assert "bank" in dict(a)
    assert rows("SELECT count(*), max(sentence) FROM domain_words WHERE source = 'a'") == [(5, 1)]


@pytest.mark.gensim
def test_text_in_another_language_needs_lang_and_gets_parts_of_speech(db, rows, write):
    path = write("it.txt", ITALIAN)
    with pytest.raises(LexdbError, match='lang="it"'):
        db.ingest(path, as_="text")
    db.ingest(path, as_="text", lang="it")
    assert {("cane", "n"), ("vedere", "v")} <= set(
        rows("SELECT lemma, pos FROM neighbours WHERE lang = 'it'")
    )


@pytest.mark.gensim
def test_text_needs_as_text_and_some_words(db, write):
    with pytest.raises(LexdbError, match=r"as_=.text"):
        db.ingest(write("t.txt", "The dogs ran."))
    with pytest.raises(LexdbError, match="no words"):
        db.ingest(write("empty.txt", " ...\n"), as_="text")


@pytest.mark.gensim
def test_several_files_of_text_are_one_corpus(db, rows, write):
    [source] = db.ingest(write("a.txt", "The dogs ran."), write("b.txt", "A cat sat."), as_="text").sources
    assert source.source == "a"
    assert rows("SELECT key FROM word_vectors ORDER BY key") == [("cat",), ("dog",), ("run",), ("sit",)]
