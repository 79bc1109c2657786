"""The endpoints answer as the command line and the Python API do."""

import io
import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import duckdb
import psutil
import pyarrow.parquet as pq
import pytest

import lexdb

TEXT = "The dog barked. She saw geese on the bank of the river."
ITALIAN = "Questo non è un testo che si possa leggere come se fosse nella lingua degli altri."


def answer(response):
    assert response.status_code == 200, response.text
    return response.json()


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        ({}, []),
        ({"lang": "en-GB", "top": 2, "definitions": True}, ["--top", 2, "--definitions"]),
        ({"method": "random", "set": {"seed": 3}}, ["--method", "random", "--set", "seed=3"]),
        (
            {"explain": True, "set": ["ties=first"], "min_confidence": 0.5},
            ["--explain", "--min-confidence", 0.5],
        ),
    ],
)
def test_tag_equals_the_command(server, served_db, cli, options, arguments):
    lines = cli("tag", "--db", served_db.path, "--text", TEXT, *arguments).stdout.splitlines()
    assert len(lines) == 2
    assert answer(server.post("/v1/tag", json={"text": TEXT, **options})) == {
        "sentences": [*map(json.loads, lines)]
    }


def test_a_batch_keeps_its_order_across_parts(server, served_db):
    texts = ["", *(f"The dog saw {number} geese on the bank." for number in range(2500)), " "]
    results = answer(server.post("/v1/tag/batch", json={"texts": texts}))["results"]
    assert [result["sentences"] for result in results] == [*map(json.loads, served_db.tag_json(texts))]
    assert answer(server.post("/v1/tag/batch", json={"texts": []})) == {"results": []}


def test_concurrent_requests_get_their_own_answers_and_errors(server):
    bodies = [{"text": ITALIAN}, {"text": "Il cane abbaia.", "lang": "ita"}, {"text": TEXT, "top": 2}]
    bodies += [{"text": f"{number} dogs ran to the bank."} for number in range(9)]

    def send(body):
        response = server.post("/v1/tag", json=body)
        return response.status_code, response.json()

    alone = [*map(send, bodies)]
    with ThreadPoolExecutor(len(bodies)) as pool:
        assert [*pool.map(send, bodies * 2)] == alone * 2
    assert [status for status, _ in alone] == [400] + [200] * 11
    assert "such as lang it" in alone[0][1]["detail"]


def test_lookup_equals_the_command(server, served_db, cli):
    printed = json.loads(cli("lookup", "bank", "--db", served_db.path, "--format", "json").stdout)
    assert len(printed) == 3
    assert answer(server.get("/v1/lookup?q=bank&lang=en")) == printed
    assert answer(server.get("/v1/lookup?q=bnak")) == []
    assert "bank" in answer(server.get("/v1/suggestions?q=bnak"))["spellings"]


@pytest.mark.parametrize("name", ["02084071-n", "dog%251:05:00::", "dog.n.01", "i46360", "46360"])
def test_a_synset_by_any_name(server, name):
    synset = answer(server.get(f"/v1/synsets/{name}"))
    assert synset["lemmas"]["it"] == ["cane"]
    assert synset["relations"]["hypernym"]


def test_similarity_neighbours_and_coverage(server, served_db):
    found = answer(server.get("/v1/similarity?a=cane&lang=it&b=cat&b_lang=en&measure=wup"))
    assert found["score"] == served_db.similarity("dog.n.01", "02121620-n", "wup")
    assert answer(server.get("/v1/neighbours?q=dog"))[0]["neighbour"] == "cat"
    assert [row["lang"] for row in answer(server.get("/v1/lexicons"))] == ["en", "he", "it"]
    assert answer(server.get("/v1/coverage")) == served_db.coverage().to_dicts()
    gaps = served_db.missing("it", lacks="gloss").to_dicts()
    assert (
        answer(server.get(f"/v1/coverage/missing?lexicon={gaps[0]['lexicon']}&offset=2&limit=3")) == gaps[2:5]
    )


def test_sql_and_its_downloads(server):
    query = "SELECT lang, '=1+1' AS text FROM lexicons ORDER BY lang"
    rows = [{"lang": lang, "text": "=1+1"} for lang in ("en", "he", "it")]

    def run(**options):
        return server.post("/v1/sql", json={"query": query, **options})

    assert answer(run()) == {"columns": ["lang", "text"], "rows": rows, "truncated": False}
    assert answer(run(limit=2)) == {"columns": ["lang", "text"], "rows": rows[:2], "truncated": True}
    assert answer(run(format="json")) == rows
    assert pq.read_table(io.BytesIO(run(format="parquet").content)).to_pylist() == rows
    assert "'=1+1" in run(format="csv").text


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        ('{"text": "a", "lang": "fr"}', 400, "loaded: en, he, it"),
        ('{"text": "a", "method": "best"}', 400, "first-sense"),
        ('{"text": "a", "set": {"colour": 1}}', 400, "no parameter colour"),
        ('{"text": "a", "top": 0}', 422, "top"),
        ('{"text": "a", "min_confidence": NaN}', 422, "min_confidence"),
        ('{"text": "\\ud800"}', 400, "Unicode"),
        ('{"text": ', 422, "JSON"),
        ("{}", 422, "text"),
        pytest.param("[" * 100_000, 400, "body", id="nesting"),
    ],
)
def test_a_bad_request_is_told_why(server, body, status, message):
    response = server.post("/v1/tag", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == status
    assert message in response.json()["detail"]


def test_other_mistakes(server):
    assert "Content-Type" in server.post("/v1/tag", data={"text": "a"}).json()["detail"]
    assert server.get("/v1/synsets/nothing.n.01").status_code == 404
    assert server.get("/v1/tag").status_code == 405


def test_it_outlives_an_ingest_a_dead_worker_and_a_foreign_or_missing_file(serving, tiny_db, tmp_path):
    path, source = tmp_path / "live.duckdb", tmp_path / "ro.tab"
    shutil.copy(tiny_db.path, path)
    source.write_text("# Tiny Romanian\tron\thttps://example.com\tMIT\n02084071-n\tlemma\tcâine\n", "utf-8")
    body = {"text": "câine", "lang": "ro"}
    with serving(path) as server, ThreadPoolExecutor(1) as pool:
        assert server.post("/v1/tag", json=body).status_code == 400
        before = answer(server.post("/v1/tag", json={"text": TEXT}))
        ingest = pool.submit(lexdb.open(path).ingest, source)
        while not ingest.done():
            assert answer(server.post("/v1/tag", json={"text": TEXT})) == before
        ingest.result()
        assert answer(server.post("/v1/tag", json=body))["sentences"][0]["tokens"][0]["concept"] == 46360
        assert answer(server.get("/v1/lookup?q=câine&lang=ro"))[0]["concept"] == 46360
        assert len(answer(server.post("/v1/sql", json={"query": "FROM lexicons"}))["rows"]) == 3

        children = psutil.Process(server.process.pid).children()
        for worker in (child for child in children if "spawn_main" in " ".join(child.cmdline())):
            os.kill(worker.pid, signal.SIGKILL)
        assert server.post("/v1/tag", json=body).status_code in (200, 503)
        assert server.post("/v1/tag", json=body).status_code == 200

        assert answer(server.get("/health")) == {"status": "ok"}
        outdated = shutil.copy(path, tmp_path / "outdated.duckdb")
        with duckdb.connect(outdated) as connection:
            connection.execute("DELETE FROM derived.recipe")
        written = outdated.replace(path).stat().st_mtime_ns
        for response in (server.post("/v1/tag", json=body), server.get("/v1/lookup?q=dog")):
            assert response.status_code == 503
            assert "Restart" in response.text
        assert path.stat().st_mtime_ns == written
        path.unlink()
        assert server.get("/health").status_code == 503
        children = psutil.Process(server.process.pid).children()
        server.process.kill()
        psutil.wait_procs(children, timeout=30)
    assert all(not child.is_running() or child.status() == psutil.STATUS_ZOMBIE for child in children)


def test_ctrl_c_ends_it_quietly(serving, tiny_db):
    with serving(tiny_db.path) as server:
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) in (0, 130)


def test_start_up_errors(cli, server, served_db):
    assert "--port" in cli("serve", "--db", served_db.path, "--port", server.base_url.port, fails=True).stderr
