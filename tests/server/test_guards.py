"""Each guard holds, and the server answers as before afterwards."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from lexdb import LexdbError
from lexdb.server.guard import Access

ENDLESS = "SELECT count(*) FROM range(1000000000000000) t(n) WHERE hash(n) = 0"


def refused(response, status, message):
    assert response.status_code == status, response.text
    assert message in response.json()["detail"]


def sql(server, query, **options):
    return server.post("/v1/sql", json={"query": query, **options})


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM stored.sources",
        "CREATE TABLE mine AS SELECT 1",
        "COPY (SELECT 1) TO '{folder}/written.csv'",
        "ATTACH '{folder}/written.duckdb'",
        "SELECT 1; SELECT 2",
        "SELECT 1; DROP VIEW senses",
        "EXPLAIN ANALYZE COPY (SELECT 1) TO '{folder}/written.csv'",
        "SET enable_external_access = true",
        "LOAD '{folder}/mine.duckdb_extension'",
    ],
)
def test_only_one_select_runs(server, served_db, tmp_path, query):
    before = served_db.path.stat().st_mtime_ns
    refused(sql(server, query.format(folder=tmp_path)), 400, "Only one SELECT")
    assert not list(tmp_path.iterdir())
    assert served_db.path.stat().st_mtime_ns == before


@pytest.mark.parametrize(
    "query",
    [
        "FROM read_text('{folder}/private.csv')",
        "SELECT size FROM read_blob('{database}')",
        "FROM '{folder}/private.csv'",
        "FROM glob('{folder}/*')",
        "FROM query('FROM read_csv(''{folder}/private.csv'')')",
        "FROM read_csv('{url}/health')",
        "FROM enable_logging(storage = 'file', storage_path = '{folder}/log.csv')",
        "FROM enable_profiling(save_location = '{folder}/profile.json', format = 'json')",
    ],
)
def test_sql_reaches_no_file_or_address(server, served_db, tmp_path, query):
    (tmp_path / "private.csv").write_text("name\nhidden\n")
    response = sql(
        server, query.format(folder=tmp_path, database=served_db.path, url=str(server.base_url).rstrip("/"))
    )
    assert response.status_code == 400, response.text
    assert "hidden" not in response.text
    assert [path.name for path in tmp_path.iterdir()] == ["private.csv"]
    assert sql(server, "SELECT 1").status_code == 200


def test_sql_sees_no_secret_of_the_environment(server):
    settings = sql(server, "FROM duckdb_settings()").text
    assert "http_proxy" in settings
    assert "hunter2" not in settings


@pytest.mark.parametrize(
    "value", ["map {[1]: 2}", "union_value(a := 1)", "'infinity'::DATE", "INTERVAL 1 DAY"]
)
@pytest.mark.parametrize("format", [None, "csv", "parquet"])
def test_an_awkward_value_is_written_or_explained(server, value, format):
    response = sql(server, f"SELECT {value}", format=format)
    if not response.is_success:
        refused(response, 400, "VARCHAR")


def test_an_endless_query_is_stopped_and_stalls_nothing(strict):
    with ThreadPoolExecutor(1) as pool:
        endless = pool.submit(sql, strict, ENDLESS)
        time.sleep(0.2)
        assert strict.post("/v1/tag", json={"text": "Dogs bark."}).status_code == 200
        assert strict.get("/health").status_code == 200
        assert not endless.done()
        assert sql(strict, "SELECT 1").status_code == 200
        refused(endless.result(), 400, "time limit of 2 s")
    assert sql(strict, "SELECT 1").status_code == 200


def test_a_huge_result_is_refused_and_never_cut_silently(strict, server):
    assert len(sql(strict, "FROM range(100)").json()["rows"]) == 100
    for options in ({}, {"limit": 101}, {"format": "csv"}):
        refused(sql(strict, "FROM range(1000000000000)", **options), 400, "lexdb sql -o")
    refused(sql(server, "SELECT repeat('x', 10000) || range FROM range(10000)"), 400, "limit of 64 MB")


def test_memory_that_duckdb_does_not_count_is_limited(serving, served_db):
    with serving(served_db.path, "--max-sql-memory-mb", 512, "--max-sql-seconds", 50) as server:
        refused(sql(server, "SELECT len(repeat('x', 2000000000))"), 400, "memory limit of 512 MB")
        assert sql(server, "SELECT 1").status_code == 200


def test_an_oversized_body(strict):
    refused(strict.post("/v1/tag", json={"text": "a" * 2**20}), 413, "limit of 1 MB")
    without_length = iter([b'{"text": "', b"a" * 2**20, b'"}'])
    headers = {"Content-Type": "application/json"}
    assert strict.post("/v1/tag", content=without_length, headers=headers).status_code == 413
    refused(strict.post("/v1/tag", json={"text": "a " * 50_001, "explain": True}), 413, "100,000 characters")


def test_a_full_queue(strict):
    with ThreadPoolExecutor(12) as pool:
        responses = [
            *pool.map(lambda _: strict.post("/v1/tag", json={"text": "Dogs bark. " * 3000}), range(12))
        ]
    assert {response.status_code for response in responses} == {200, 503}
    full = max(responses, key=lambda response: response.status_code)
    refused(full, 503, "4 places")
    assert full.headers["Retry-After"] == "1"
    assert strict.post("/v1/tag", json={"text": "Dogs bark."}).status_code == 200


@pytest.mark.parametrize("option", ["weights", "analyser", "output", "scheduler", "db", "workers"])
def test_a_request_names_no_file_model_or_address(server, option):
    refused(server.post("/v1/tag", json={"text": "a", option: "x"}), 422, option)


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer s3cre", "Basic s3cret", "Bearer é".encode()])
def test_a_missing_or_wrong_token(strict, header):
    headers = {"Authorization": header} if header else {}
    with httpx.Client(base_url=strict.base_url, headers=headers, trust_env=False) as stranger:
        paths = stranger.get("/openapi.json").json()["paths"]
        assert stranger.get("/").status_code == stranger.get("/health").status_code == 200
        for path in paths.keys() - {"/health"}:
            (method,) = paths[path]
            refused(stranger.request(method, path), 401, "Authorization: Bearer")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.com"},
        {"Host": "localhost.example.com"},
        {"Host": "example.com@localhost"},
        {"Host": "[::1"},
        {"Origin": "https://example.com"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_a_foreign_host_or_origin(server, strict, headers):
    for client in (server, strict):
        assert client.get("/v1/lexicons", headers=headers).status_code in (400, 403)


def test_its_own_names_are_accepted(server, strict):
    for host in ("localhost:9000", "LocalHost", "[::1]:8000"):
        assert server.get("/health", headers={"Host": host, "Origin": f"http://{host.lower()}"}).is_success
    assert strict.get("/health", headers={"Host": "lexdb.example.org"}).is_success
    assert strict.get("/health", headers={"Origin": "https://lexdb.example.org"}).is_success
    refused(server.get("/", headers={"Host": "lexdb.example.org"}), 403, "--allow-host")


@pytest.mark.parametrize(
    "access", [{"host": "0.0.0.0"}, {"host": "::"}, {"host": ""}, {"names": ("example.org",)}]
)
def test_only_loopback_goes_without_a_token(access):
    for token in (None, ""):
        with pytest.raises(LexdbError, match="needs a token"):
            Access(**access, token=token)
    assert Access(**access, token="s3cret").token


def test_the_command_refuses_before_it_listens(cli, monkeypatch):
    monkeypatch.delenv("LEXDB_TOKEN", raising=False)
    assert "LEXDB_TOKEN" in cli("serve", "--allow-host", "lexdb.example.org", "--port", 0, fails=True).stderr


def test_the_page_is_served_with_its_policy_and_nothing_beside_it(server):
    assert "default-src 'none'" in server.get("/").headers["Content-Security-Policy"]
    assert server.get("/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("DELETE FROM senses", "This is DELETE, and the server only reads."),
        ("SELECT 1; SELECT 2", "This is 2 statements."),
        ("PIVOT senses ON pos", "lists its values with IN."),
        *((blank, "The query is empty. Try: FROM lexicons") for blank in ("", " \n", "-- later")),
    ],
)
def test_a_refusal_names_its_own_cause(server, query, cause):
    assert sql(server, query).json()["detail"].endswith(cause)


def test_values_are_as_duckdb_prints_them(server, served_db, cli):
    query = (
        r"SELECT 1/0 a, [-1/0, 0.5] b, INTERVAL 3 MONTH c, '101'::BIT c, '\xFF'::BLOB d, [INTERVAL 1 DAY] é"
    )
    query += "; -- as people end one"
    [row] = sql(server, query).json()["rows"]
    assert list(row.values()) == ["inf", ["-inf", 0.5], "3 months", "101", r"\xFF", "[1 day]"]
    for printed in (sql(server, query, format="csv").text, cli("sql", query, "--db", served_db.path).stdout):
        assert re.search(r"3 months\W+101\W+xFF\W+1 day", printed)


def test_the_first_rows_of_a_large_sort_and_a_join_that_is_too_large(server):
    words = "SELECT md5(range::TEXT) AS word, repeat(word, 20) FROM range(1000000)"
    assert len(sql(server, f"{words} ORDER BY word;", limit=500).json()["rows"]) == 500
    detail = sql(server, f"FROM ({words}) a, ({words}) b", limit=500).json()["detail"]
    assert "memory limit of 512 MB" in detail and "lexdb sql" in detail
    assert "\n" not in detail and "SET" not in detail


def test_a_query_stops_when_its_caller_hangs_up(serving, served_db):
    with serving(served_db.path, "--max-sql-seconds", 3600) as server:
        for _ in range(3):
            with pytest.raises(httpx.ReadTimeout):
                server.post("/v1/sql", json={"query": ENDLESS}, timeout=0.5)
        assert sql(server, "SELECT 1").status_code == 200
