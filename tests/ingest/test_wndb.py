import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb import LexdbError
from lexdb.ingest.wndb.gloss import split_gloss

FILES = {
    "data.noun": """  1 Little Net 2.0 Copyright 2026 by its makers.
00000100 05 n 02 dog 0 hound 0 001 @ 00000200 n 0000 | a pet; "it barks; it bites"
00000200 05 n 03 goose 0 cat 0 tom 0 001 ~ 00000100 n 0000 | a mix
00000300 05 n 03 goose 1 carnivore 0 Dog 1 000 | another mix
""",
    "index.noun": """  1 Little Net 2.0 Copyright 2026 by its makers.
dog n 2 1 @ 2 0 00000300 00000100
""",
    "data.adj": """00000100 00 a 01 large(a) 0 001 & 00000200 s 0000 | big
00000200 00 s 01 huge(p) 1 002 & 00000100 a 0000 ! 00000100 a 0101 | very big
""",
    "index.adj": "huge a 1 1 & 1 0 00000200\n",
    "noun.exc": "geese goose\n",
    "cntlist.rev": "huge%5:00:01:large(a):00 1 7\n",
}


@pytest.fixture
def folder(write):
    def folder(name="dict", edit=lambda text: text):
        return [write(f"{name}/{file}", edit(text)) for file, text in FILES.items()][0].parent  # noqa: RUF015

    return folder


def test_a_folder_without_index_sense_gets_its_keys_and_counts(store, folder):
    store.load(folder())
    assert store.rows("SELECT lexicon, version FROM lexicons") == [("little-net-2.0", "2.0")]
    assert store.rows("SELECT lemma, sense_key, count, marker FROM senses WHERE pos = 'a' ORDER BY 1") == [
        ("huge", "huge%5:00:01:large:00", 7, "p"),
        ("large", "large%3:00:00::", 0, "a"),
    ]
    assert store.column("SELECT lemma FROM senses WHERE key = 'dog' ORDER BY rank") == ["Dog", "dog"]
    assert store.rows("SELECT source_lemma, type, target_lemma FROM sense_relations") == [
        ("huge", "antonym", "large")
    ]
    assert store.column("SELECT text FROM examples") == ["it barks; it bites"]


def test_line_ends_do_not_matter(read, folder):
    assert read(folder("crlf", lambda text: text.replace("\n", "\r\n"))) == read(folder())


def test_another_version_aligns_by_sense_key_in_either_order(new_store, folder, tiny_en):
    late = new_store("late").load(folder())
    alone = late.content()
    assert late.column("SELECT count(ili) FROM synsets") == [0]
    assert late.load(tiny_en).content() == new_store("early").load(tiny_en).load(folder()).content()
    nouns = "SELECT pwn30 FROM synsets WHERE lexicon = 'little-net-2.0' AND pos = 'n' ORDER BY synset"
    # The second synset's keys disagree, so its first word decides.
    assert late.column(nouns) == ["02084071-n", "01855672-n", "02075296-n"]
    assert late.load(remove=["tiny-en"]).content() == alone


def test_an_ili_map_aligns_the_wordnet_that_it_fits(store, folder, write):
    offsets = ["00000100-n", "00000200-n", "00000300-n", "00000100-a", "00000200-s"]
    rows = [f"i{number}\t{offset}\n" for number, offset in enumerate(offsets, 1)]
    store.load(folder(), write("other.tab", "".join(rows[:2])))
    assert store.column("SELECT count(ili) FROM synsets") == [0]
    store.load(write("map.tab", "".join(rows)))
    assert store.column("SELECT concept FROM synsets ORDER BY 1") == [1, 2, 3, 4, 5]


def test_a_broken_record_or_a_missing_file_is_named(read, folder):
    with pytest.raises(LexdbError, match=r"data\.noun, line 2: not a WNDB record"):
        read(folder(edit=lambda text: text.replace("hound 0 001", "hound 0 002")))
    (folder() / "index.adj").unlink()
    with pytest.raises(LexdbError, match=r"index\.adj"):
        read(folder("other").with_name("dict"))


phrases = st.text("abc ", min_size=1).map(str.strip).filter(bool)


@given(phrases, st.lists(phrases.map(lambda text: f"{text}; d")))
def test_a_gloss_splits_into_what_was_joined(definition, examples):
    definition += ' (as in "this")'
    gloss = "; ".join([definition, *(f'"{example}"' for example in examples)])
    assert split_gloss(gloss) == (definition, examples, 0)


def test_authors_unclosed_quotes_and_later_remarks():
    assert split_gloss('to go; "go now"- Anon; (dated)') == ("to go; (dated)", ["go now"], 1)
    assert split_gloss('to go; "go now; "go later"') == ("to go", ["go now", "go later"], 0)
