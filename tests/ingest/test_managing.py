import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexdb
from lexdb import LexdbError

ROW = "02084071-n\tlemma\t{}\n"
SYNSET = '<Synset id="s" ili=""/>'


def test_ingest_list_and_remove_from_the_command_line(cli, write):
    path = write("mine.tab", "# Mine\x1b[31m\tepo\t\tMIT\n" + ROW.format("hundo") + ROW.format(""))
    said = cli("ingest", path, "--id", "mine").stdout
    assert "Added mine" in said and f"blank (1): {path}, line 3" in said and "\x1b" not in said
    [listed] = json.loads(cli("list", "--format", "json").stdout)
    assert (listed["lang"], listed["license"], listed["counts"]["senses"]) == ("eo", "MIT", 1)
    assert "Loaded: mine" in cli("remove", "other", fails=True).stderr
    cli("remove", "mine")
    assert "Nothing is loaded" in cli("list").stderr


def test_the_same_ingest_twice_leaves_the_file_alone(tiny_db, tiny_it, write):
    path = write("copy.duckdb", tiny_db.snapshot().path.read_bytes())
    before = path.stat()
    assert lexdb.open(path).ingest(tiny_it).statuses == {"tiny-italian-it": "unchanged"}
    assert (path.stat().st_ino, path.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


def test_an_edited_file_replaces_its_earlier_self(new_store, write, tiny_en):
    edited = write(
        "edited.xml", tiny_en.read_text("utf-8").replace("hunts mice", "purrs").replace("i46310", "")
    )
    store = new_store("store").load(tiny_en).load(edited)
    assert store.loader.statuses == {"tiny-en": "replaced"}
    assert store.content() == new_store("fresh").load(edited).content()


def test_a_different_source_never_replaces_one(store, write, lmf):
    store.load(write("a/wn.tab", ROW.format("cane")), langs=("it",)).load(lmf(SYNSET))
    other = write("b/wn.tab", ROW.format("cagnolino"))
    for source in (other, lmf(SYNSET, name="other.xml", label="Other"), lmf(SYNSET, lang="fr")):
        with pytest.raises(LexdbError, match="would replace a different source"):
            store.load(source, langs=("it",) if source == other else ())
    store.load(other, langs=("it",), id="second")
    assert store.rows("SELECT lexicon, lemma FROM senses ORDER BY 1") == [
        ("second", "cagnolino"),
        ("wn-it", "cane"),
    ]


def test_one_name_cannot_serve_two_sources(store, tiny_en, tiny_it):
    with pytest.raises(LexdbError, match="two sources"):
        store.load(tiny_en, tiny_it, id="both")


def test_lang_picks_from_a_multilingual_source_only(store, write, tiny_en):
    for code in ("ita", "ron"):
        folder = write(f"omw/{code}.tab", f"# Net\t{code}\n" + ROW.format("x")).parent
    with pytest.raises(LexdbError, match=r"Nothing here is in fr.* it, ro"):
        store.load(folder, langs=("it", "fr"))
    store.load(tiny_en, folder, langs=("ro",))
    assert store.column("SELECT lexicon FROM lexicons ORDER BY 1") == ["net-ro", "tiny-en"]


def test_bad_input_loads_nothing_at_all(store, write, tiny_en, tiny_it):
    before = store.load(tiny_it).path.read_bytes()
    for bad, message in [
        (write("cut.xml", tiny_en.read_bytes()[:-40]), "broken XML"),
        (write("notes.txt", "Some words."), "plain text"),
        (write("empty.tab", ""), "is empty"),
        (store.path.with_name("missing.tab"), "There is no file"),
    ]:
        with pytest.raises(LexdbError, match=message):
            store.load(write("good.tab", "# Good\tfra\n" + ROW.format("chien")), bad)
    assert store.path.read_bytes() == before


def test_a_small_ingest_does_not_redo_other_wordnets(store, tiny_en, tiny_it):
    query = "SELECT rowid, sense FROM aligned.senses WHERE lexicon = 'tiny-en'"
    before = store.load(tiny_en).rows(query)
    assert store.load(tiny_it).rows(query) == before


links = st.lists(st.tuples(st.integers(1, 6), st.integers(1, 6)), max_size=6)


@settings(max_examples=4)
@given(first=links, second=links)
def test_ancestors_are_the_shortest_paths_after_any_change(tmp_path_factory, store_at, first, second):
    folder = tmp_path_factory.mktemp("paths")
    store = store_at(folder / "store.duckdb")
    for name, pairs in (("first", first), ("second", second)):
        body = "".join(
            f'<Synset id="s{n}" ili="i{n}">'
            + "".join(f'<SynsetRelation relType="hypernym" target="s{b}"/>' for a, b in pairs if a == n)
            + "</Synset>"
            for n in range(1, 7)
        )
        (folder / name).write_text(
            f'<LexicalResource><Lexicon id="{name}" language="en">{body}</Lexicon></LexicalResource>'
        )
        store.load(folder / name)
    assert set(store.rows("FROM ancestors")) == shortest_paths(first + second)
    assert set(store.load(remove=["first"]).rows("FROM ancestors")) == shortest_paths(second)


def shortest_paths(pairs):
    depths = {(n, n): 0 for n in range(1, 7)}
    for depth in range(6):
        for start, end in [pair for pair in depths if depths[pair] == depth]:
            depths |= {(start, b): depth + 1 for a, b in pairs if a == end and (start, b) not in depths}
    return {(*pair, depth) for pair, depth in depths.items()}


@pytest.mark.gensim
def test_several_files_of_text_are_one_source(store, write, tiny_en):
    files = [write(f"{name}.txt", f"The {name} sat on the bank of the river.\n") for name in ("dog", "cat")]
    store.load(tiny_en).load(*files, as_="text")
    assert store.column("SELECT source FROM sources WHERE kind = 'text'") == ["dog"]
