import csv
import io
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexdb import LexdbError
from lexdb.corpus import rows as readers
from lexdb.corpus.json_rows import read_json_lines
from lexdb.corpus.rows import Columns
from lexdb.corpus.values import Json
from lexdb.files import Lines, stop


def read_cells(lines, name, columns, reject):
    return readers.read_cells(Lines(lines, name), columns, False, reject)


def read_jsonl(lines, name, columns, reject):
    return read_json_lines(Lines(lines, name), columns, reject)


def rows(read, text, reject=stop, **columns):
    documents = read(iter(io.StringIO(text, newline="")), "f", Columns(**columns), reject)
    return [(doc, *chunks, *kept) for doc, chunks, kept, *_ in documents]


@pytest.mark.parametrize(
    "text",
    [
        'id,text\n1,"a, b"\n2,c\n',
        "id;text\r\n1;a, b\r\n2;c",
        "id\ttext\r1\ta, b\r2\tc\r",
        '"ID","Text"\n"1","a, b"\n"2","c"\n',
        'Reviews, March\n\n id , text ,,\n1, "a, b",,\n,,,\n\n2,c\n',
        "sep=;\ntext;id\na, b;1\nc;2\n",
    ],
)
def test_tables_as_people_save_them(text):
    assert rows(read_cells, text) == [("1", "a, b"), ("2", "c")]


def test_one_column_needs_no_quotes_and_rows_without_ids_are_numbered():
    assert rows(read_cells, 'text\na, b\n\n"c\nd"\n') == [("f:1", "a, b"), ("f:2", "c\nd")]


def test_tsv_may_have_no_quoting():
    text = 'id\ttext\n1\t"Hi," he said\n2\t"open\n3\tsaid "so"\n'
    assert rows(read_cells, text) == [("1", '"Hi," he said'), ("2", '"open'), ("3", 'said "so"')]


def test_a_bad_row_costs_only_itself():
    problems = []
    text = 'id,text\n1,"never closed\n2,fine\n3,too,many\n4,"two\nlines"\n5\n6,caf\udce9\n7,end\n'
    assert [doc for doc, _ in rows(read_cells, text, problems.append)] == ["2", "4", "7"]
    assert [problem.partition(":")[0] for problem in problems] == [f"f, line {n}" for n in (2, 4, 7, 8)]


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("id,body\n1,a\n", {}, "'id', 'body'.*`column`"),
        ("id,text\n1,a\n", {"keep": ("side",)}, "no column 'side'.*keep"),
        ("id,text\n1,a\n", {"id": "key"}, "no column 'key'.*id_column"),
        ("text,text\na,b\n", {}, "several columns"),
    ],
)
def test_a_missing_column_is_named(text, columns, message):
    with pytest.raises(LexdbError, match=message):
        rows(read_cells, text, **columns)


cell = st.text('ab,;\t"\n é').map(lambda text: f"x{text}")


@given(st.lists(st.tuples(cell, cell)), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(table, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows([("text", "side"), *table])
    assert [row[1:] for row in rows(read_cells, file.getvalue(), keep=("side",))] == table


def test_a_quote_that_never_closes_is_given_up_on():
    lines = itertools.chain(["id,text\n", '1,"\n'], itertools.repeat("a\n"))
    with pytest.raises(LexdbError, match=r"line 2.*1,000,000 lines"):
        list(read_cells(lines, "f", Columns(), stop))


def test_json_values_keep_their_types():
    text = '{"id": 7, "text": "a", "stars": 4.5}\n\n{"Text": null}\n{"text": "c", "stars": [1]}\n'
    assert rows(read_jsonl, text, keep=("stars",)) == [
        (7, "a", Json("4.5")),
        ("f:2", "", None),
        ("f:3", "c", Json("[1]")),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "{",
        "[1]",
        '{"text": 1}',
        '{"body": "a"}',
        "[" * 10**5,
    ],
)
def test_a_bad_json_line_is_named(line):
    problems = []
    assert len(rows(read_jsonl, f'{{"text": "a"}}\n{line}\n{{"text": "b"}}', problems.append)) == 2
    assert [problem[:10] for problem in problems] == ["f, line 2:"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*',;\t"\n\r {}:[]1', "text", '"text"', "id", "\0"])).map("".join))
def test_noise_gives_text_or_a_message(noise):
    for read, start in [(read_cells, ""), (read_cells, "id,text\n"), (read_jsonl, "")]:
        try:
            assert all(isinstance(text, str) for _, text in rows(read, start + noise))
        except LexdbError as error:
            assert str(error).startswith("f")
