"""Wordnets as tables, and tab files as their makers write them."""

import pytest

from lexdb import InputError, OptionError

TABLE = """synset,lemma,pos,definition,example,hypernym,always
02084071-n,hundo,,"dombesto, kiu bojas",La hundo bojas.,,
dog.n.01,hundeto,,"dombesto, kiu bojas",,,
bank%1:14:00::,banko,noun,,,,
08420278-n,banko,,,,,yes
eo-1,ĉashundo,,hundo por ĉasado,,i46360,
eo-1,spurhundo,,,,,
,leporhundo,,,,eo-1; tiny-en-00015388-n,
,krokodili,Verb,paroli nacilingve,,,
"""
MAP_31 = "i46360\t02086723-n\ni46593\t02124272-n\ni35545\t00001740-n\n"


def senses(store, lexicon):
    query = f"SELECT lemma, pos, pwn30 FROM senses WHERE lexicon = '{lexicon}' ORDER BY position"
    return store.rows(query)


def codes(store, source):
    return store.rows(f"SELECT line, code FROM problems WHERE source = '{source}' ORDER BY ALL")


def test_a_table_names_senses_in_any_way_and_has_synsets_of_its_own(store, write, tiny_en):
    store.load(write("mine.csv", TABLE), tiny_en, langs=("eo",))
    assert senses(store, "mine-eo") == [
        ("hundo", "n", "02084071-n"),
        ("hundeto", "n", "02084071-n"),
        ("banko", "n", "08420278-n"),
        ("ĉashundo", "n", None),
        ("spurhundo", "n", None),
        ("leporhundo", "n", None),
        ("krokodili", "v", None),
    ]
    counts = store.info("mine-eo").counts
    assert [counts[name] for name in ("synsets", "glosses", "examples", "relations")] == [5, 3, 1, 3]
    above = """SELECT label FROM senses s JOIN ancestors USING (concept)
    JOIN concepts c ON c.concept = ancestor WHERE key = 'leporhundo' AND depth BETWEEN 1 AND 2"""
    assert {"ĉashundo", "animal", "dog"} <= set(store.column(above))
    assert store.column("SELECT lemma FROM senses WHERE always") == ["banko"]
    assert codes(store, "mine-eo") == []


@pytest.mark.parametrize(
    "variant",
    [
        lambda text: text.encode("utf-16"),
        lambda text: "My words\n\n" + text.replace("\n", "\r\n,,,\r\n"),
        lambda text: text.replace("lemma,pos", " Lemma ,POS"),
        lambda text: text.replace(",", "\t").replace("\t kiu", ", kiu"),
        lambda text: text.replace("eo-1,spur", "EO-1 ,spur"),
    ],
)
def test_a_table_as_people_save_it_reads_as_the_clean_one(read, write, variant):
    assert read(write("a/mine.csv", variant(TABLE))) == read(write("mine.csv", TABLE))


def test_stray_quotes_never_fold_the_rows_of_a_table(read, write):
    with pytest.raises(InputError, match=r"line 2: the quote that opens here.* save it as CSV"):
        read(write("mine.tsv", 'lemma\tdefinition\ncolo\t"inch\nfuto\ttwelve"\n'))


def test_other_column_names_load_once_they_are_named(read, write):
    path = write("a/mine.csv", TABLE.replace("lemma,pos,definition", "Word,pos,Gloss"))
    assert read(path) == {}
    columns = {"lemma": "word", "definition": "Gloss"}
    assert read(path, columns=columns) == read(write("mine.csv", TABLE))
    with pytest.raises(InputError, match="no column 'Sense', only 'synset', 'Word'"):
        read(path, columns=columns | {"synset": "Sense"})


def test_the_refusal_of_such_a_table_lists_its_columns(store, write):
    from lexdb.ingest.tables.spreadsheet import parse_columns

    with pytest.raises(InputError, match=r"only 'offset', 'word'.* `columns`"):
        store.load(write("mine.csv", "offset,word\n02084071-n,hundo\n"))
    assert parse_columns("Word=lemma, hypernym=Is a") == {"lemma": "Word", "hypernym": "Is a"}
    with pytest.raises(OptionError, match="takes pairs"):
        parse_columns("word=gloss")


def test_every_fault_of_a_table_has_its_line(store, write):
    rows = """lemma,synset,pos,hypernim,hypernym,notes,always
one,02084071-n,,02121620-n,,fine,
one,02084071-n,,02121620-n,,fine,
two,02084072-n,,,,,
three,dgo.n.01,,,,,
four,,thing,,,,perhaps
five,,n,,nowhere,,
,02121620-n,n,,,,
"""
    store.load(write("mine.csv", rows))
    assert codes(store, "mine-en") == [
        (1, "unknown-column"),
        (1, "unknown-relation"),
        (3, "duplicate"),
        (4, "unknown-offset"),
        (5, "unknown-name"),
        (6, "assumed-pos"),
        (6, "bad-value"),
        (6, "bad-value"),
        (7, "dangling-reference"),
    ]
    assert store.info("mine-en").skipped["rows not filled in"] == 1


def test_numbers_are_offsets_only_if_most_of_them_are(store, write):
    short = write("short.csv", "synset,lemma\n2084071-n,hundo\nspa-30-02121620-n,kato\n7-n,umo\n")
    bare = write("bare.csv", "synset,pos,lemma,hypernym\n2084071,noun,hundo,15388\n")
    own = write("own.csv", "synset,lemma\n1739-n,unu\n1740-n,du\n1741-n,tri\n")
    store.load(short, bare, own)
    assert [row[2] for row in senses(store, "short-en")] == ["02084071-n", "02121620-n", None]
    assert store.rows("SELECT lexicon, source, target FROM relations") == [("bare-en", 46360, 35563)]
    assert [row[2] for row in senses(store, "own-en")] == [None] * 3


def test_the_same_table_is_read_again_once_its_names_mean_something(store, write, tiny_en):
    path = write("mine.csv", "lemma,synset\nhundo,dog.n.01\n")
    assert senses(store.load(path, langs=("eo",)).load(tiny_en), "mine-eo") == [("hundo", "n", None)]
    # It keeps its language without --lang, although English is now the default.
    assert senses(store.load(path), "mine-eo") == [("hundo", "n", "02084071-n")]
    assert store.load(path).loader.statuses == {"mine-eo": "unchanged"}


def test_a_tab_file_as_its_makers_write_it(store, write, tiny_en):
    rows = """02084071-n\tepo:count\thundo\t7
02084071-n\tepo:lemma\thundo\t\t
02084071-n\tepo:def 0\t1984\t
02084071-n \tepo:exe 10\tLa hundo bojas.
02084071-n\tepo:pron\thundo\t\t\thundo.mp3\t
i46360\tepo:lemma\thundeto
dog.n.01\tepo:lemma\thundaĉo
90000001-x\tepo:lemma\tajn
eo-2-n\tepo:lemma\tsamideano
eo-2-n\tepo:hypernym\t00007846-n
eo-2-n\trel:also\t90000001-x
eo-2-n\tepo:derivation\t02084071-n
"""
    store.load(tiny_en, write("mine.tsv", rows))
    dog = "02084071-n"
    assert senses(store, "mine-eo") == [
        *(("hundo", "n", dog), ("hundeto", "n", dog), ("hundaĉo", "n", dog)),
        *(("ajn", "x", None), ("samideano", "n", None)),
    ]
    counts = {"synsets": 3, "aligned": 1, "senses": 5, "glosses": 1, "examples": 1, "relations": 2}
    assert store.info("mine-eo").counts == counts | {"sense_relations": 1}
    assert store.rows("SELECT lemma, count FROM senses WHERE lang = 'eo' AND count > 0") == [("hundo", 7)]
    assert store.rows("SELECT lemma, audio FROM pronunciations") == [("hundo", "hundo.mp3")]
    assert codes(store, "mine-eo") == []


def test_rows_of_offset_lemma_and_forms_load_in_the_language_of_the_file_name(store, write, read):
    store.load(write("wn-epo.tab", "02084071-n\thundo\thundoj, hundon\n02121620-n\tkato\n"))
    assert senses(store, "wn-epo-eo") == [("hundo", "n", "02084071-n"), ("kato", "n", "02121620-n")]
    assert store.column("SELECT form FROM forms WHERE lemma = 'hundo'") == ["hundoj", "hundon"]
    assert read(write("wn-ita.tab", "02084071-n\tcane\tun animale che vive in casa e abbaia\n")) == {}
    assert read(write("wn-ita.tab", "02084071-n\t*no code:lemma\tcane\n")) == {}
    assert read(write("wn-ita.tab", "02084071-n\tI\tY\tcane\n")) == {}


@pytest.mark.parametrize(
    ("name", "text"), [("a.tab", "02084071-n\tita:word\tcane\n"), ("b.csv", "lemma,synset\n,02084071-n\n")]
)
def test_a_wordnet_that_ends_up_with_nothing_is_an_error(store, write, name, text):
    with pytest.raises(InputError, match="no word, gloss or relation"):
        store.load(write(name, text), langs=("it",))


def test_offsets_of_another_version_load_through_its_map(store, write):
    path = write("new.tab", "# New\tepo\n02086723-n\tlemma\thundo\n02124272-n\tlemma\tkato\n")
    with pytest.raises(InputError, match="ingest its ILI map"):
        store.load(path)
    store.load(
        path, write("ili-map-pwn31.tab", MAP_31), write("old.tab", "# Old\tita\n00001740-n\tlemma\tente\n")
    )
    assert store.rows("SELECT lemma, concept FROM senses WHERE lang = 'eo'") == [
        ("hundo", 46360),
        ("kato", 46593),
    ]
    assert store.rows("SELECT source, code FROM problems") == [("new-eo", "mapped-offsets")]


def test_two_varieties_of_a_language_are_two_wordnets_and_a_long_list_is_summed_up(store, write, capsys):
    from lexdb.cli.ingest import _print_summary
    from lexdb.store.catalogue import Summary, list_sources

    codes = ["fas", "prs", *(f"q{first}{second}" for first in "ab" for second in "abcdefghijklmnopqrst")]
    files = [write(f"many/{code}.tab", f"# Net\t{code}\n02084071-n\tlemma\t{code}\n") for code in codes]
    store.load(files[0].parent)
    persian = "SELECT lexicon, lemma FROM senses WHERE lang = 'fa' ORDER BY 1"
    assert store.rows(persian) == [("net-fa", "fas"), ("net-fa-prs", "prs")]
    _print_summary(Summary(list_sources(store.cursor()), store.loader.statuses, [], codes))
    said = capsys.readouterr().out
    assert "42 sources in 41 languages (42 added)" in said and "and 30 more" in said and len(said) < 600
    assert store.load(files[1]).loader.statuses == {"net-fa-prs": "unchanged"}


def test_a_language_is_picked_by_another_name_and_its_citation_is_kept(store, write):
    write("omw/nor/citation.bib", "@misc{net, title={Our Net}}\n")
    write("omw/ita/ita.tab", "# Net\tita\n02084071-n\tlemma\tcane\n")
    folder = write("omw/nor/nob.tab", "# Net\tnob\n02084071-n\tlemma\thund\n").parents[1]
    store.load(folder, langs=("no",))
    assert store.rows("SELECT lexicon, citation FROM lexicons") == [("net-nb", "@misc{net, title={Our Net}}")]
    assert (store.loader.ignored, store.loader.passed_over) == ([], ["net-it"])


def test_makers_marks_are_no_part_of_a_word(store, write):
    marked = {
        "heb": {"!פעם": "פעם"},
        "ron": {"[se] gândi": "gândi", "|se| frământa": "frământa", "[-și] lua": "lua", "gândi": "gândi"},
        "cmn": {"重要+的": "重要的", "C++": "C++"},
        "dan": {"bryde 'sammen": "bryde sammen"},
        "eng": {"!Kung": "!Kung"},
    }
    files = [
        write(f"{code}.tab", f"# Net\t{code}\n" + "".join(f"02084071-n\tlemma\t{word}\n" for word in words))
        for code, words in marked.items()
    ]
    plain = {word for words in marked.values() for word in words.values()}
    assert sorted(store.load(*files).rows("SELECT lemma, key FROM senses")) == sorted(
        (w, w.lower()) for w in plain
    )
    assert store.rows("FROM problems") == []


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [
        ("noun.animal.yaml", "02086723-n:\n  members:\n  - dog\n  partOfSpeech: n\n", "YAML.*from_yaml.py"),
        ("wn.json", '{"@context": "context.json", "@graph": []}', "JSON-LD.*-f JSON"),
        ("wn.ttl", "@prefix ontolex: <http://www.w3.org/ns/lemon/ontolex#> .\n", "Turtle.*-f RDF"),
    ],
)
def test_a_format_that_is_not_read_is_named_with_the_way_to_wn_lmf(store, write, name, text, advice):
    with pytest.raises(InputError, match=advice):
        store.load(write(name, text))


def test_counts_as_pandas_and_spreadsheets_write_them(store, write):
    cells = ["1200.0", "1,200", "1.200", "1\xa0200", "1.200,00", "1.000", "1.5", "0.200"]
    rows = "".join(f"vorto{n}\tn\t{cell}\n" for n, cell in enumerate(cells))
    store.load(write("a.tsv", f"lemma\tpos\tcount\n{rows}"), langs=("eo",))
    assert store.column("SELECT count FROM senses ORDER BY lemma") == [1200] * 5 + [0] * 3
    assert store.column("SELECT line FROM problems WHERE code = 'bad-value' ORDER BY line") == [7, 8, 9]
