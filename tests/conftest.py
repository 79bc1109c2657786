"""Fixtures for every test: the command line, and databases that are built once per run."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

import lexdb

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared" / "data"
FIXTURES = Path(__file__).parent / "fixtures"


def pytest_runtest_setup(item):
    if item.get_closest_marker("gensim") and not find_spec("gensim"):
        pytest.skip("gensim has no build for this Python: run .ci/elsewhere oldest -m gensim")


@pytest.fixture(autouse=True)
def _never_the_users_database(monkeypatch, tmp_path):
    monkeypatch.setenv("LEXDB_DB", str(tmp_path / "default.duckdb"))


@pytest.fixture(scope="session")
def shared():
    """Other people's data, which is kept outside the repository."""
    if not SHARED.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("../shared/data is missing")
    return SHARED


@pytest.fixture(scope="session")
def cli():
    """Run `lexdb` as a process. It must succeed, or with `fails=True` fail without a traceback."""

    def run(*arguments, stdin="", fails=False):
        command = [sys.executable, "-m", "lexdb", *map(str, arguments)]
        result = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8")
        assert (result.returncode != 0) == fails, result.stderr
        assert "Traceback" not in result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Build a named database once for all test processes. Tests must not change it.

    With LEXDB_TEST_CACHE set to a folder, the databases there are reused from run to run.
    """
    base = tmp_path_factory.getbasetemp()
    folder = Path(os.environ.get("LEXDB_TEST_CACHE") or (base if worker_id == "master" else base.parent))

    def build(name, *sources, on=None):
        path = folder / f"{name}.duckdb"
        with FileLock(folder / f"{name}.building"):
            if not path.exists():
                draft = path.with_suffix(".draft")
                if on:
                    draft.write_bytes(on.path.read_bytes())
                lexdb.open(draft).ingest(*sources)
                draft.rename(path)
        return lexdb.open(path)

    return build


@pytest.fixture(scope="session")
def tiny_db(built):
    """Our own small English and Italian wordnets."""
    return built("tiny", FIXTURES / "tiny-en.xml", FIXTURES / "tiny-it.tab")


@pytest.fixture(scope="session")
def wordnet_db(built, shared):
    return built("wordnet", shared / "nltk/corpora/wordnet.zip")


@pytest.fixture(scope="session")
def omw_db(built, shared, wordnet_db):
    return built("omw", shared / "nltk/corpora/omw-1.4.zip", on=wordnet_db)
