import csv
import io
import json

import pandas
import polars
import pyarrow as pa
import pyarrow.parquet
import pytest
import sqlalchemy
from hypothesis import given
from hypothesis import strategies as st

import lexdb
from lexdb import LexdbError
from lexdb.explore.table import Table


@pytest.fixture
def own_db(tiny_db, tmp_path):
    """A copy, for tests that try to change it."""
    path = tmp_path / "copy.duckdb"
    path.write_bytes(tiny_db.path.read_bytes())
    return lexdb.open(path)


def exported(database, query, format):
    database.export_sql(query, stream := io.BytesIO(), format)
    return stream.getvalue()


def test_the_command_reads_local_files(cli, tiny_db, tmp_path):
    (tmp_path / "tags.csv").write_text("concept\n46360\n")
    query = f"SELECT label, 1 AS n FROM '{tmp_path}/tags.csv' JOIN concepts USING (concept)"
    assert cli("sql", query, "--db", tiny_db.path).stdout == "label  n\n-----  -\ndog    1\n"
    piped = cli("sql", "--format", "json", "--db", tiny_db.path, stdin=f"\ufeff{query};\r\n")
    assert json.loads(piped.stdout) == [{"label": "dog", "n": 1}]


def test_a_bad_query_prints_only_its_error(cli, tiny_db):
    result = cli("sql", "FROM sense", "--format", "json", "--db", tiny_db.path, fails=True)
    assert result.stdout == ""
    assert "lexdb sql --schema" in result.stderr


def test_every_column_has_a_comment(cli, tiny_db):
    schema = tiny_db.schema()
    assert {"senses", "concepts", "neighbours", "gloss_coverage"} <= set(schema["view"])
    assert all(schema["comment"] + schema["view_comment"])
    printed = json.loads(cli("sql", "--schema", "--format", "json", "--db", tiny_db.path).stdout)
    assert [row["column"] for row in printed] == schema["column"]


def test_json_keeps_types_and_columns_of_one_name(tiny_db):
    query = "SELECT sum(1) n, 2.50 n, DATE '2020-01-02' d, MAP {1: [true]} m, NULL z FROM range(3)"
    expected = {"n": 3, "n_1": 2.5, "d": "2020-01-02", "m": {"1": [True]}, "z": None}
    assert json.loads(exported(tiny_db, query, "json")) == [expected]
    assert json.loads(exported(tiny_db, query, "jsonl")) == expected
    assert type(tiny_db.sql(query)["n"][0]) is int


@pytest.mark.parametrize(
    ("value", "format"),
    [
        ("DATE '12345-01-01'", "table"),
        ("'infinity'::DATE", "csv"),
        ("MAP {[1]: 2}", "json"),
        ("union_value(a := 1)", "parquet"),
        ("INTERVAL 1 DAY", "parquet"),
    ],
)
def test_a_value_that_cannot_be_written_is_explained(tiny_db, value, format):
    with pytest.raises(LexdbError, match="Cast it to VARCHAR"):
        tiny_db.sql(f"SELECT {value}").write(io.BytesIO(), format)


def test_csv_holds_no_formula(tiny_db):
    text = exported(tiny_db, """SELECT '=1+1' AS "@a", -2 AS b, 'x,"y"' AS c""", "csv").decode()
    assert list(csv.reader(io.StringIO(text))) == [["'@a", "b", "c"], ["'=1+1", "-2", 'x,"y"']]


@pytest.mark.parametrize("rows", [0, 120_000])
def test_any_number_of_batches(tiny_db, rows):
    query = f"SELECT range AS n FROM range({rows})"
    assert len(json.loads(exported(tiny_db, query, "json"))) == rows
    assert exported(tiny_db, query, "tsv").split() == [b"n", *(b"%d" % n for n in range(rows))]
    assert pyarrow.parquet.read_table(io.BytesIO(exported(tiny_db, query, "parquet"))).shape == (rows, 1)


def test_columns_align_across_small_batches():
    Table(pa.table({"a": pa.chunked_array([["x"], ["longer"]]), "b": [1, 2]})).write(
        stream := io.BytesIO(), "table"
    )
    assert stream.getvalue().splitlines()[2:] == [b"x       1", b"longer  2"]


def test_an_output_file_is_whole_or_untouched(own_db, tmp_path):
    output = tmp_path / "out.csv"
    own_db.export_sql("SELECT 1 AS n", output)
    late = "SELECT if(range < 500000, range, error('late')) FROM range(600000)"
    for query, message in [(late, "late"), (f"FROM '{output}'", "that this query reads")]:
        with pytest.raises(LexdbError, match=message):
            own_db.export_sql(query, output)
    assert output.read_text() == "n\n1\n"
    with pytest.raises(LexdbError, match="that this query reads"):
        own_db.export_sql("SELECT 1", own_db.path, "csv")
    assert {path.name for path in tmp_path.iterdir()} == {"copy.duckdb", "out.csv"}


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM stored.sources",
        "CREATE TABLE mine AS SELECT 1; FROM mine",
        "CREATE OR REPLACE VIEW senses AS SELECT 1; FROM senses",
        "SELECT 1; DROP VIEW senses",
        "COPY (SELECT 1) TO '{path}' (FORMAT csv)",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO '{path}' (FORMAT csv)",
        "EXPLAIN (ANALYZE) COPY (SELECT 1) TO '{path}' (FORMAT csv)",
        "/* why */ EXPLAIN ANALYZE COPY (SELECT 1) TO '{path}' (FORMAT csv)",
        "USE memory; DETACH lexdb; ATTACH '{path}' AS lexdb; DROP VIEW lexdb.senses",
        "-- nothing",
    ],
)
def test_sql_cannot_change_the_database(own_db, query):
    before = own_db.path.read_bytes()
    with pytest.raises(LexdbError):
        own_db.sql(query.format(path=own_db.path))
    assert own_db.path.read_bytes() == before
    assert len(own_db.lookup("dog")) == 3


def test_what_only_reads_is_allowed(tiny_db):
    assert tiny_db.sql("CREATE TEMP TABLE senses AS SELECT 7 AS n; FROM senses")["n"] == [7]
    assert tiny_db.sql("SELECT count(*) AS n FROM senses WHERE key = $word", {"word": "dog"})["n"] == [3]
    assert tiny_db.sql("PIVOT (SELECT lang FROM lexicons) ON lang").to_dicts() == [{"en": 1, "it": 1}]
    assert len(tiny_db.sql("EXPLAIN ANALYZE FROM lexicons")) == 1


@pytest.mark.parametrize("make", [pandas.DataFrame, polars.DataFrame, pa.table, lambda d: Table(pa.table(d))])
def test_tables_of_the_caller_can_be_joined(tiny_db, make):
    query = "SELECT label FROM mine JOIN concepts USING (concept)"
    assert tiny_db.sql(query, mine=make({"concept": [46360]}))["label"] == ["dog"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELECT 1; SELECT 2", "one SELECT"),
        ("CREATE TEMP TABLE t AS SELECT 1", "one SELECT"),
        ("SET enable_external_access = true", "one SELECT"),
        ("SELECT '\udc80'", "not valid Unicode"),
        ("LOAD json", "one SELECT"),
        ("FROM read_text('{folder}/private.txt')", "disabled"),
        ("FROM read_blob('{folder}/copy.duckdb')", "disabled"),
        ("FROM glob('{folder}/*')", "disabled"),
        ("SELECT repeat('x', 1000000) FROM range(3)", "limit of 1 MB"),
        ("SELECT list(range) FROM range(50000000)", "(?i)memory"),
    ],
)
def test_locked_sql_refuses(own_db, tmp_path, query, message):
    (tmp_path / "private.txt").write_text("private")
    with pytest.raises(LexdbError, match=message):
        own_db.locked_sql(query.format(folder=tmp_path), max_mb=1, memory_mb=64)


def test_locked_sql_reads_the_views_but_no_proxy(tiny_db, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", "http://user:made-up@proxy.invalid")
    assert "made-up" not in str(tiny_db.locked_sql("FROM duckdb_settings()").to_dicts())
    assert tiny_db.locked_sql("SELECT label FROM concepts WHERE concept = 46360")["label"] == ["dog"]


def test_locked_sql_cannot_log_to_a_file(own_db, tmp_path):
    with pytest.raises(LexdbError):
        own_db.locked_sql(f"FROM enable_logging(storage = 'file', storage_path = '{tmp_path}/log.csv')")
    assert not (tmp_path / "log.csv").exists()


@pytest.mark.parametrize(("rows", "truncated"), [(5, False), (6, True), (10**15, True)])
def test_locked_sql_says_when_it_cuts_rows(tiny_db, rows, truncated):
    table = tiny_db.locked_sql(f"FROM range({rows})", max_rows=5)
    assert (table["range"], table.truncated) == ([0, 1, 2, 3, 4], truncated)


def test_the_engine_only_reads(own_db):
    engine = own_db.engine()
    assert pandas.read_sql("SELECT lang FROM lexicons ORDER BY 1", engine)["lang"].tolist() == ["en", "it"]
    with engine.connect() as connection, pytest.raises(sqlalchemy.exc.DBAPIError, match="read-only"):
        connection.execute(sqlalchemy.text("DELETE FROM stored.sources"))


@given(st.text(), st.text())
def test_a_table_shows_any_text_as_text(name, text):
    table = Table(pa.table({f"<b>{name}": [f"<i>{text}"]}))
    assert table._repr_html_().count("<") == Table(pa.table({"a": ["b"]}))._repr_html_().count("<")
    assert len(repr(table).split("\n")) == 4
    assert "\x1b" not in repr(table)


def test_a_long_table_says_how_much_it_shows(tiny_db):
    table = tiny_db.sql("FROM range(1000)")
    assert repr(table).endswith("(40 of 1,000 rows)")
    assert len(table.to_pandas()) == len(polars.DataFrame(table)) == 1000
