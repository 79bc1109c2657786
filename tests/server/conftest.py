"""Real servers on loopback, over the tiny wordnets and one whose texts hold HTML and Hebrew."""

import os
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.server.browsing import program

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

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
    def serve(database, *options, port=0):
        command = [sys.executable, "-m", "lexdb", "serve", "--db", database, "--port", port, "--workers", 1]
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


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    path = program("chromium", "chromium-browser")
    own_names = ["--host-resolver-rules=MAP lexdb.example.org 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE + own_names)


@pytest.fixture
def page(browser, server):
    """A page that fails its test if a script throws, breaks the policy or inserts markup."""
    with browser.new_context(base_url=str(server.base_url), ignore_https_errors=True) as context:
        page, problems = context.new_page(), []
        page.on("pageerror", lambda error: problems.append(error))
        page.on(
            "console", lambda message: "Content Security" in message.text and problems.append(message.text)
        )
        yield page
        assert not problems
        assert page.title().endswith("lexdb")
        assert page.locator("main img, main i").count() == 0
