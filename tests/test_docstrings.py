"""The examples in docstrings run, with `db` a copy of our own small wordnets."""

import doctest
import shutil
from importlib import import_module
from pathlib import Path

import pytest

import lexdb

SOURCE = Path(lexdb.__file__).parents[1]
MODULES = [
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted(SOURCE.glob("lexdb/**/*.py"))
    if ">>> " in path.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("name", MODULES)
def test_examples(name, tiny_db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tiny_db.snapshot()
    names = {"lexdb": lexdb, "db": lexdb.open(shutil.copy(tiny_db.path, tmp_path / "db.duckdb"))}
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.testmod(import_module(name), extraglobs=names, optionflags=flags)
    assert tried and not failed
