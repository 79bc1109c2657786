import csv
import gzip
import io
import os
import shutil

import pytest
import wn.lmf
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from benchmarks import round_trip
from benchmarks.round_trip import loaded
from lexdb import NotLoadedError, OptionError
from lexdb.export.exporting import export

TABLE = """synset,lemma,pos,definition,example,always,notes,hypernym,count,forms
dog.n.01,hundo,n,dombesto,,yes,ask Ana,,,
eo-1,ĉashundo,n,hundo por ĉasado,,,,i46360;00015388-n,3,ĉashundoj;ĉashundon
dog.n.01,hundeto,n,dombesto,"Bona, ""eta"" hundo.",,,,,
,'-ujo,x,'=ujo,,,,,,
"""
TAB = """# Mine\tron\thttps://example.com\tMIT
02084071-n\tron:lemma\tcâine_de_pază\tchecked
00628491-v\tron:lemma\t[se] gândi
02084071-n\tron:lemma:plural\tcâini de pază
02084071-n\tron:def\t0\tanimal  care latră
02084071-n\ten:def\t0\tit barks
02084071-n\tron:exe\t0\t"Ham, ham!"
02084071-n\tron:exe\t1\t
02084071-n\ten:lemma\tdog
00628491-v\tron:count\t[se] gândi\t4
00628491-v\tron:pron\t[se] gândi\tɡɨnˈdi\tRO\t\tipa
00628491-v\tron:note\tnot sure
01387319-s\tron:lemma\tGAP!
90000001-n\tron:lemma\tdor
90000001-n\tron:hypernym\t00002137-n
"""


def read(path):
    return wn.lmf.load(path, progress_handler=None)


def exported(connection, lexicon, path, **metadata):
    warnings = []
    export(connection, lexicon, path, metadata, warnings.append)
    return " ".join(warnings)


def content(connection, lexicon):
    """By concept, where there is an ILI, since an own concept's number depends on the lexicon's id."""
    queries = [
        "lemma, pos, least(concept, 1e9), count, member, frames, always FROM senses",
        "lemma, form FROM forms",
        *(f"least(concept, 1e9), lang, text FROM {view}" for view in ("glosses", "examples")),
        "least(source, 1e9), type, least(target, 1e9) FROM relations",
    ]
    return [
        connection.execute(f"SELECT {q} WHERE lexicon = ? ORDER BY ALL", [lexicon]).fetchall()
        for q in queries
    ]


@pytest.fixture(scope="module")
def fixtures(request):
    return request.config.rootpath / "tests/fixtures"


@pytest.fixture(scope="module")
def everything(fixtures, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "mine.csv").write_text(TABLE, "utf-8")
    (folder / "mine.tab").write_text(TAB, "utf-8")
    return loaded(fixtures / "tiny-en.xml", fixtures / "whole.xml", folder)


@pytest.fixture
def dtd_errors(shared):
    if not shutil.which("xmllint"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("xmllint is missing")
    return round_trip.dtd_errors


def test_wn_lmf_comes_back_equal(everything, fixtures, tmp_path):
    for original in read(fixtures / "whole.xml")["lexicons"]:
        assert exported(everything, original["id"], tmp_path / "out.xml") == ""
        assert read(tmp_path / "out.xml") == {"lmf_version": "1.4", "lexicons": [original]}


def test_what_is_kept_for_export_reaches_the_views(everything):
    query = "SELECT lemma, form, text, variety, phonemic FROM pronunciations WHERE lang <> 'ro' ORDER BY ALL"
    assert everything.execute(query).fetchall() == [
        ("cão", "cães", "kɐ̃js", None, True),
        ("cão", None, "kɐ̃w̃", "BR", False),
        ("dog", None, "dɒɡ", "GB", True),
    ]
    query = (
        "SELECT lemma, supersense FROM senses JOIN synsets USING (lexicon, synset) WHERE lexicon = 'whole'"
    )
    assert sorted(everything.execute(query).fetchall()) == [
        ("cão", "noun.animal"),
        ("latir", "verb.communication"),
    ]


def test_a_table_and_a_tab_file_come_back_as_they_were(everything, tmp_path):
    assert exported(everything, "mine-en", tmp_path / "out.csv") == ""
    rows = [
        list(csv.DictReader(io.StringIO(text))) for text in (TABLE, (tmp_path / "out.csv").read_text("utf-8"))
    ]
    assert rows[0] == rows[1]
    assert "Not in the file" not in exported(everything, "mine-ro", tmp_path / "out.tab.gz")
    assert gzip.decompress((tmp_path / "out.tab.gz").read_bytes()).decode() == TAB


@pytest.mark.parametrize("lexicon", ["mine-en", "mine-ro"])
def test_rows_become_wn_lmf_that_says_the_same(everything, tmp_path, lexicon):
    assert "--email" in exported(everything, lexicon, tmp_path / "out.xml")
    assert "--email" not in exported(everything, lexicon, tmp_path / "out.xml", email="a@b.c", license="CC0")
    assert read(tmp_path / "out.xml")["lexicons"][0]["license"] == "CC0"
    assert content(loaded(tmp_path / "out.xml"), lexicon) == content(everything, lexicon)


@pytest.mark.parametrize("name", ["out.tab", "out.tsv"])
def test_wn_lmf_becomes_rows_and_what_they_cannot_hold_is_counted(everything, tmp_path, name):
    assert "relations between senses" in exported(everything, "tiny-en", tmp_path / name)
    [back, *others], [senses, *same] = (
        content(loaded(tmp_path / name, id="a"), "a"),
        content(everything, "tiny-en"),
    )
    assert ([row[:5] for row in back], others) == ([row[:5] for row in senses], same)


def test_every_export_is_valid_against_its_dtd(everything, tmp_path, dtd_errors):
    for (lexicon,) in everything.execute("SELECT lexicon FROM lexicons").fetchall():
        exported(everything, lexicon, tmp_path / "out.xml")
        assert dtd_errors(tmp_path / "out.xml") == []


def test_the_formats_own_examples_come_back_equal_and_valid(tmp_path, dtd_errors):
    for name in ("example-1.0.xml", "mini-lmf-1.1.xml"):
        assert round_trip.check_lmf(round_trip.EXAMPLES / name, tmp_path)[2:] == [0, 0, 0]


@settings(max_examples=3, phases=[Phase.generate])
@given(cells=st.lists(st.text("ab '\",;=-<&_é\u0301\t\n", min_size=1), min_size=30, max_size=30))
def test_any_cells_survive_every_format(tmp_path_factory, cells):
    folder = tmp_path_factory.mktemp("cells")
    with (folder / "in.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[f"{cell}x", cell, f"own {n % 7}-n"] for n, cell in enumerate(cells)]
        csv.writer(file).writerows([["lemma", "definition", "synset"], *rows])
    connection = loaded(folder / "in.csv", id="in")
    (folder / "out").mkdir()
    for name in ("a.csv", "b.tsv", "c.tab", "d.xml"):
        exported(connection, "in", folder / "out" / name, label=name[0])
    back = loaded(folder / "out")
    assert [content(back, id) for id in ("a-en", "b-en", "c-en", "in")] == [content(connection, "in")] * 4


def test_a_mistaken_export_writes_nothing(tiny_db, fixtures, tmp_path):
    with pytest.raises(OptionError, match="names no format"):
        tiny_db.export("tiny-en", tmp_path / "out.xlsx")
    with pytest.raises(NotLoadedError, match="Loaded: tiny-en, tiny-italian-it"):
        tiny_db.export("tiny", tmp_path / "out.xml")
    source = shutil.copy(fixtures / "tiny-it.tab", tmp_path)
    with pytest.raises(OptionError, match="was read from"):
        exported(loaded(source), "tiny-italian-it", tmp_path / "tiny-it.tab")
    assert [path.name for path in tmp_path.iterdir()] == ["tiny-it.tab"]
