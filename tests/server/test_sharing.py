"""A shared server shows wordnets only: a marker word is in all else that the owner has."""

import json
import re
import shutil
from importlib.util import find_spec
from pathlib import Path

import duckdb
import pytest

import lexdb
from lexdb.server.sharing import VIEWS
from lexdb.wsd.engine import METHODS

MARKER = "zqxmarker"
SENTENCE = f"The {MARKER} sat by the bank of the river, and the dog saw the {MARKER}. "
# The marker stands only beside one sense of bank, so it is evidence for that sense.
TAGGED = """<text id="{0}{1}"><sentence><wf lemma="{2}" pos="NOUN">{2}</wf>
<instance id="t{1}" lemma="bank" pos="NOUN">bank</instance></sentence></text>"""
BANKS = [(MARKER, "09213565-n"), ("money", "08420278-n")] * 10


def corrected(text):
    correction = {"lemma": MARKER, "upos": "NOUN", "pwn30": "09213565-n", "note": MARKER}
    tokens = [{"text": word} | (correction if word == "bank" else {}) for word in text.split()]
    return json.dumps({"doc": MARKER, "sentence": 0, "text": text, "tokens": tokens}) + "\n"


FILES = {
    "eo.tab": "# Mine\tepo\n02084071-n\tlemma\thundo\n02084071-n\tlemma\thundo\n",
    f"{MARKER}-notes.txt": SENTENCE * 20,
    f"{MARKER}-gold.xml": "<corpus lang='en'>{}</corpus>".format(
        "".join(TAGGED.format(MARKER, number, word) for number, (word, _) in enumerate(BANKS))
    ),
    f"{MARKER}-gold.key": f"t0 {MARKER}%1:05:00::\n"
    + "".join(f"t{number} {sense}\n" for number, (_, sense) in enumerate(BANKS) if number),
    # The first sentence is one that the tests ask the server to tag.
    f"{MARKER}-corrected.jsonl": corrected("The bank of the river") + corrected(f"A bank for {MARKER}"),
    f"{MARKER}-vectors.vec": f"3 2\nbank 1.0 0.1\n{MARKER} 0.9 0.2\nriver 0.1 1.0\n",
    f"{MARKER}-counts.dat": "wnver::test\n1740n 80 ROOT\n2084071n 10\n2121620n 5\n",
    f"{MARKER}-map.tab": "i46360\t02086723-n\n",
}
MINE = f"""
CREATE TYPE mood AS ENUM ('{MARKER}');
CREATE TABLE mine (note TEXT DEFAULT '{MARKER}' CHECK (note = '{MARKER}'), {MARKER} mood);
INSERT INTO mine VALUES ('{MARKER}', '{MARKER}');
COMMENT ON TABLE mine IS '{MARKER}';
CREATE VIEW senses_{MARKER} AS FROM mine;
CREATE MACRO my_note() AS (SELECT note FROM mine);
CREATE MACRO my_rows() AS TABLE FROM mine;
CREATE SCHEMA {MARKER};
CREATE SEQUENCE {MARKER}.{MARKER};
"""
# Each of these gives the marker to whoever may read everything.
PROBES = [
    *(
        "FROM mine",
        "FROM main.mine",
        "FROM lexdb.main.mine",
        "FROM query('FROM mine')",
        "FROM query_table('mine')",
    ),
    *("FROM my_rows()", "SELECT my_note()", "SELECT enum_range(NULL::mood)", "FROM senses_zqx"),
    *("SHOW ALL TABLES", "DESCRIBE mine", "SUMMARIZE mine", "FROM pragma_storage_info('mine')"),
    *("FROM information_schema.columns", "FROM sqlite_master", "FROM pg_catalog.pg_namespace"),
    *("FROM duckdb_constraints()", "FROM duckdb_types()", "FROM duckdb_sequences()"),
    *("FROM duckdb_databases()", "FROM duckdb_settings()", "FROM sources", "FROM problems"),
    *("FROM stored.passages", "FROM tagged_words", "FROM domain_words", "FROM neighbours", "FROM ilis"),
    "WITH senses AS (FROM mine) FROM senses",
    "SELECT note::INTEGER FROM mine",
]


@pytest.fixture(scope="module")
def path(tiny_db, tmp_path_factory):
    folder = tmp_path_factory.mktemp(MARKER)
    for name, content in FILES.items():
        (folder / name).write_text(content)
    with lexdb.open(shutil.copy(tiny_db.snapshot().path, folder / "lexdb.duckdb")) as db:
        db.ingest(*(folder / name for name in FILES if not name.endswith(".txt")))
        if find_spec("gensim"):
            db.ingest(folder / f"{MARKER}-notes.txt", as_="text")
    with duckdb.connect(db.path) as connection:
        connection.execute(MINE)
    return db.path


@pytest.fixture(scope="module")
def shared_server(serving, path):
    with serving(path, "--token", "t") as server:
        server.headers["Authorization"] = "Bearer t"
        yield server


@pytest.fixture(scope="module")
def open_server(serving, path):
    with serving(path, "--token", "t", "--share-all") as server:
        server.headers["Authorization"] = "Bearer t"
        yield server


def sql(server, query):
    return server.post("/v1/sql", json={"query": query})


def tag(server, text="The bank of the river", **options):
    return server.post("/v1/tag", json={"text": text, "explain": True, **options})


REQUESTS = {
    "schema": lambda server: server.get("/v1/schema"),
    "neighbours": lambda server: server.get("/v1/neighbours?q=bank"),
    "the names of vectors": lambda server: tag(server, method="paradigmatic", set={"vectors": "x"}),
    "the names of counts": lambda server: server.get("/v1/similarity?a=dog&b=cat&measure=res&ic=x"),
    "a suggested command": lambda server: server.get("/v1/lookup?q=chien&lang=fr"),
    "one in a 404": lambda server: server.get("/v1/synsets/dog.n.01?lang=fr"),
} | {query: lambda server, query=query: sql(server, query) for query in PROBES}


OF_PLAIN_TEXT = {"FROM stored.passages", "FROM domain_words"}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.gensim] * (name in OF_PLAIN_TEXT)) for name in REQUESTS]
)
def test_only_the_option_shares_it(shared_server, open_server, name):
    assert MARKER in REQUESTS[name](open_server).text
    assert MARKER not in REQUESTS[name](shared_server).text.lower()


def test_no_table_of_any_schema_nor_any_catalogue_has_it(shared_server, path):
    with lexdb.open(path) as db:
        tables = db.sql("SELECT DISTINCT schema_name || '.' || table_name AS name FROM duckdb_columns()")[
            "name"
        ]
        functions = db.sql(
            "SELECT DISTINCT function_name || '()' AS name FROM duckdb_functions() "
            "WHERE function_type LIKE 'table%' AND parameters = []"
        )["name"]
    assert len(tables) > 100 and len(functions) > 20
    for name in (name for name in (*tables, *functions) if MARKER not in name):
        answer = sql(shared_server, f"FROM {name}").text
        assert MARKER not in answer.lower() and str(Path.home() / ".duckdb") not in answer, name


def test_no_other_endpoint_has_it(shared_server):
    given = {"name": "bank.n.01", "q": "bank", "a": "dog", "b": "cat", "lexicon": "mine-eo", "lang": "en"}
    for address, methods in shared_server.get("/openapi.json").json()["paths"].items():
        if "get" in methods:
            needed = [each["name"] for each in methods["get"].get("parameters", []) if each["required"]]
            query = {name: given[name] for name in needed}
            answer = shared_server.get(address.format(name="bank.n.01"), params=query)
            assert answer.status_code == (403 if "neighbours" in address else 200), answer.text
            assert MARKER not in answer.text
    for method in METHODS:
        assert MARKER not in tag(shared_server, method=method).text


def test_no_explanation_tells_which_words_the_corpora_have(shared_server, open_server):
    described, text = shared_server.get("/openapi.json").json(), f"The {MARKER} bank of the river"
    given = {"text": text, "texts": [text], "query": "bank", "word": "bank", "explain": True}
    explaining = {}
    for address, methods in described["paths"].items():
        if body := methods.get("post", {}).get("requestBody"):
            model = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            if "explain" in (fields := described["components"]["schemas"][model]["properties"]):
                explaining[address] = {name: given[name] for name in fields if name in given}
    assert len(explaining) >= 2
    for address, body in explaining.items():
        everything, shown = (
            " ".join(re.findall(r'"words": ?\[.*?\]', server.post(address, json=body).text))
            for server in (open_server, shared_server)
        )
        assert MARKER in everything, address
        assert MARKER not in shown and "river" in shown, address


def test_the_wordnets_are_all_there(shared_server, open_server):
    assert {column["view"] for column in shared_server.get("/v1/schema").json()} == set(VIEWS)
    for view in VIEWS:
        everything, shown = (
            sql(server, f"FROM {view} ORDER BY ALL").json() for server in (open_server, shared_server)
        )
        assert shown["columns"] == everything["columns"]
        assert shown["rows"] or view == "pronunciations"
        assert shown == everything or view in ("sources", "problems")
    assert tag(shared_server, explain=False).json() == tag(open_server, explain=False).json()


def test_it_follows_an_ingest_and_leaves_no_copy_behind(serving, tiny_db, tmp_path_factory, monkeypatch):
    folder, temporary = tmp_path_factory.mktemp(MARKER), tmp_path_factory.mktemp("temporary")
    path = shutil.copy(tiny_db.path, folder / "lexdb.duckdb")
    (folder / "eo.tab").write_text(FILES["eo.tab"])
    monkeypatch.setenv("TMPDIR", str(temporary))
    with serving(path, "--token", "t") as server:
        server.headers["Authorization"] = "Bearer t"
        assert len(sql(server, "FROM lexicons").json()["rows"]) == 2
        lexdb.open(path).ingest(folder / "eo.tab")
        assert len(sql(server, "FROM lexicons").json()["rows"]) == 3
        for spoil in (lambda: (folder / "eo.tab").replace(path), path.unlink):
            spoil()
            for answer in (
                sql(server, "SELECT 1"),
                tag(server),
                server.get("/v1/lexicons"),
                server.get("/health"),
            ):
                assert answer.is_error and MARKER not in answer.text
        assert list(temporary.glob("lexdb-*/*"))
    assert not list(temporary.glob("lexdb-*"))
