"""The released lexdb, installed from git with the dependencies of its day."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from filelock import FileLock

COMMIT, DAY = "f5d9d0f", "2027-01-05"
ROOT = Path(__file__).parents[2]


def _needed(*command):
    """Run a step that needs git's history or the package index. Only CI must have them."""
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if result.returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"The release is missing: {result.stderr}")
    return result.stdout


@pytest.fixture(scope="session")
def released_file():
    return lambda path: _needed("git", "show", f"{COMMIT}:{path}")


@pytest.fixture(scope="session")
def released_manual(released_file):
    paths = _needed("git", "ls-tree", "--name-only", COMMIT, "README.md", "docs/").split()
    return {Path(path).stem: released_file(path) for path in paths if path.endswith(".md")}


@pytest.fixture(scope="session")
def release(tmp_path_factory, worker_id):
    """Run the release's Python with some arguments, and give its output."""
    base = tmp_path_factory.getbasetemp()
    folder = Path(os.environ.get("LEXDB_TEST_CACHE") or (base if worker_id == "master" else base.parent))
    venv, uv = folder / COMMIT, [shutil.which("uv")] if shutil.which("uv") else [sys.executable, "-m", "uv"]
    with FileLock(folder / f"{COMMIT}.building"):
        if not (venv / "installed").exists():
            python = _needed(ROOT / ".ci/python", "3.13").strip()  # it needs gensim
            _needed(*uv, "venv", "--clear", "--python", python, venv)
            package = f"lexdb[encoder] @ git+{ROOT.as_uri()}@{COMMIT}"
            _needed(*uv, "pip", "install", "--python", venv, "--exclude-newer", DAY, package)
            (venv / "installed").touch()

    def run(*arguments):
        command = [venv / "bin/python", "-I", *arguments]
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run
