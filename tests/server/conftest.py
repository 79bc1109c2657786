"""Real servers on loopback, over the tiny wordnets and one whose texts hold HTML and Hebrew."""

import os
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

HTML = "<img src=x onerror=document.title='run'><b>bold</b>"
HEBREW = f"""# Tiny <i>Hebrew</i>\theb\thttps://example.com/tiny\tMIT
02084071-n\theb:lemma\tכלב
02084071-n\theb:def\t0\tחיית בית שנובחת.
02121620-n\theb:lemma\tחתול
02121620-n\theb:def\t0\t{HTML}
09411430-n\theb:lemma\tנהר
"""
VECTORS = "3 2\ndog 1.0 0.1\ncat 0.9 0.2\nriver 0.1 1.0\n"


@pytest.fixture(scope="session")
def html():
    return HTML


@pytest.fixture(scope="session")
def served_db(built, tiny_db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    (folder / "hebrew.tab").write_text(HEBREW, encoding="utf-8")
    (folder / "tiny.vec").write_text(VECTORS)
    database = built("served-words", folder / "hebrew.tab", on=tiny_db)
    return built("served", folder / "tiny.vec", on=database)


@pytest.fixture(scope="session")
def serving():
    """Start `lexdb serve` and give a client of it, whose `process` is the server's."""

    @contextmanager
    def serve(database, *options):
        command = [sys.executable, "-m", "lexdb", "serve", "--db", database, "--port", 0, "--workers", 1]
        command = [*map(str, [*command, *options])]
        # Nothing calls this proxy. Its password is there to be looked for in answers.
        environment = os.environ | {"LEXDB_TOKEN": "", "HTTP_PROXY": "http://user:hunter2@127.0.0.1"}
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment)
        try:
            line = next((line for line in process.stderr if line.startswith(("Serving", "error"))), "")
            assert line.startswith("Serving at http://127.0.0.1:"), line
            with httpx.Client(base_url=line.split()[2], timeout=60, trust_env=False) as client:
                client.process = process
                yield client
        finally:
            process.terminate()
            errors = process.communicate()[1]
        assert "Traceback" not in errors, errors

    return serve


@pytest.fixture(scope="session")
def server(serving, served_db):
    with serving(served_db.path) as client:
        yield client


@pytest.fixture(scope="session")
def strict(serving, served_db):
    """A server with a token, which its client sends, and with low limits."""
    limits = ["--max-body-mb", 1, "--max-queue", 4, "--max-sql-rows", 100, "--max-sql-seconds", 2]
    with serving(served_db.path, "--token", "s3cret", "--allow-host", "lexdb.example.org", *limits) as client:
        client.headers["Authorization"] = "Bearer s3cret"
        yield client
