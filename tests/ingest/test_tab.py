import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexdb import LexdbError

HEADER = "# Mine\tita\thttps://example.com\tMIT\n"


def saved(text, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([*line.split("\t"), ""][:4] for line in text.splitlines())
    return out.getvalue()


@pytest.mark.parametrize(
    "variant",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\n\t\t\n\n"),
        lambda text: text.replace("ita:lemma", "ITA:Lemma").replace("-n\t", "-N\t"),
        lambda text: text.replace("ita:", ""),
        lambda text: text.replace("\t", " \t "),
        lambda text: text.replace("à", "a\u0300").replace("istituto di credito", "istituto_di_credito"),
        lambda text: text.replace("istituto di credito", "istituto  di\u00a0credito"),
        lambda text: saved(text),
        lambda text: saved(text, delimiter=";"),
        lambda text: saved(text, delimiter="\t", quoting=csv.QUOTE_ALL),
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(read, write, tiny_it, variant):
    assert read(write("my wörds.txt", variant(tiny_it.read_text("utf-8")))) == read(tiny_it)


def test_an_old_code_page_needs_its_name(read, write, tiny_it):
    path = write("old.tab", tiny_it.read_text("utf-8").encode("cp1252"))
    with pytest.raises(LexdbError, match=r"line 2: .*encoding="):
        read(path)
    assert read(path, encoding="windows-1252") == read(tiny_it)


@given(text=st.text('ab";,\t\n', min_size=1), delimiter=st.sampled_from("\t;,"))
def test_a_spreadsheet_cell_comes_back_as_typed(read, tmp_path_factory, text, delimiter):
    out = io.StringIO()
    rows = [["02084071-n", "ita:def", "0", f"x{text}"], *[["02084071-n", "ita:lemma", "cane"]] * 20]
    csv.writer(out, delimiter=delimiter).writerows(rows)
    path = tmp_path_factory.getbasetemp() / "cell.tab"
    path.write_bytes(out.getvalue().encode())
    tables = read(path)["cell-it"]
    assert [row["text"] for row in tables["glosses"]] == [" ".join(f"x{text}".split())]
    assert len(tables["senses"]) == 20


def test_unpaired_quotes_do_not_swallow_rows(read, write):
    path = write("q.tab", HEADER + '02084071-n\tita:exe\t0\t"bau\n02084071-n\tita:exe\t1\tbau"\n')
    assert [row["text"] for row in read(path)["mine-it"]["examples"]] == ['"bau', 'bau"']


def test_without_a_header_the_language_must_be_known(read, write):
    path = write("mine.tab", "02084071-n\tlemma\tcane\n")
    with pytest.raises(LexdbError, match="lang="):
        read(path)
    assert list(read(path, langs=("it",))) == ["mine-it"]


def test_offsets_of_another_version_are_refused(read, write):
    rows = ["00001740-n", "02086723-n", "02124272-n"]
    with pytest.raises(LexdbError, match="another version"):
        read(write("new.tab", HEADER + "".join(f"{offset}\tlemma\tx\n" for offset in rows)))


def test_a_readme_that_quotes_a_row_is_no_wordnet(read, write):
    assert read(write("README", "Some words.\n" * 20 + "02084071-n\tlemma\tcane\n")) == {}


def test_every_row_is_loaded_reported_or_counted(store, write):
    rows = """A title
02084071-n\tlemma\tcane da guardia
02084071-n\tlemma\tcane_da_guardia
02084071-n\tita:lemma:plural\tcani da guardia
02084071-n\teng:def\t0\ta dog
02084071-n\teng:lemma\tdog
02084071-n\tita:note\tcheck this
02084071-n\tita:def\t0\t
01387319-s\tlemma\tenorme\tchecked
02121620-n\tlemma\tGAP!
14869976-n\tlemma\tnulla
"""
    path = write("mine.tab", HEADER + rows)
    store.load(path)
    assert store.rows("SELECT lemma, pwn30 FROM senses ORDER BY position") == [
        ("cane da guardia", "02084071-n"),
        ("enorme", "01387319-a"),
    ]
    assert store.rows("SELECT form, lemma FROM forms") == [("cani da guardia", "cane da guardia")]
    assert store.rows("SELECT lang, text FROM glosses") == [("en", "a dog")]
    assert store.rows(f"SELECT line, code FROM problems WHERE file = '{path}' ORDER BY line") == [
        (2, "bad-row"),
        (4, "duplicate"),
        (7, "other-language"),
        (8, "unknown-type"),
        (9, "blank"),
        (10, "extra-cells"),
        (12, "unknown-offset"),
    ]
    assert store.info("mine-it").skipped == {"lexical gaps": 1, "rows of type ita:note": 1}
