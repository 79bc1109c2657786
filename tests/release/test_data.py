"""What the release wrote opens, whole."""

import ast
import shutil
from collections import Counter
from pathlib import Path

import duckdb
import pytest

import lexdb

ROOT = Path(__file__).parents[2]
KINDS = {
    "wordnet",
    "ili",
    "information-content",
    "pairs",
    "gloss-tags",
    "vectors",
    "tagged",
    "text",
    "encoder",
}
# What is learnt from a text follows the analyser, and a fingerprint follows the SQL.
LEARNT = {"domain_words", "word_vectors", "neighbours"}
FREE_COLUMNS = {"fingerprint", "message"}


@pytest.fixture(scope="module")
def folder(release, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    release(Path(__file__).with_name("write_database.py"), folder)
    return folder


def columns_of_views(connection):
    query = """SELECT table_name, list(column_name ORDER BY column_index) FROM duckdb_columns()
        WHERE schema_name = 'main' AND NOT internal GROUP BY ALL"""
    return dict(connection.execute(query).fetchall())


def rows(connection, view, columns):
    names = ", ".join(f'"{column}"' for column in columns if column not in FREE_COLUMNS)
    condition = "source != 'notes'" if view in LEARNT else "true"
    return Counter(map(repr, connection.execute(f"SELECT {names} FROM {view} WHERE {condition}").fetchall()))


def check_nothing_is_lost(db, released):
    with duckdb.connect(released, read_only=True) as before, db.snapshot().cursor() as after:
        assert {kind for (kind,) in before.execute("SELECT kind FROM sources").fetchall()} == KINDS
        for view, columns in columns_of_views(before).items():
            assert before.execute(f"FROM {view}").fetchone(), f"the fixtures leave {view} empty"
            assert not rows(before, view, columns) - rows(after, view, columns), view
        for view in LEARNT:
            assert after.execute(f"FROM {view} WHERE source = 'notes' AND key = 'river'").fetchone(), view
        assert after.execute("FROM lab.notes").fetchall() == [("kept",)]


def test_a_database_of_the_release_opens_whole_tags_and_takes_more(folder, tmp_path):
    released = folder / "released.duckdb"
    db = lexdb.open(shutil.copy(released, tmp_path))
    check_nothing_is_lost(db, released)

    *_, bank = db.tag("The river rose over the bank", "en", explain=True)
    assert bank.pwn30 == "09213565-n"
    assert "encoder" in {evidence.kind for evidence in bank.senses[0].evidence}
    assert [token.pwn30 for token in db.tag("gatto", "it")] == ["02121620-n"]
    assert db.lookup("doggoes", "en")[0].hypernyms()[0].pwn30 == "02084071-n"
    *_, bank = db.tag("money in the bank", "en", weights=folder / "weights.json")
    assert bank.pwn30 == "08420278-n"

    (tmp_path / "new.tab").write_text("# New\tepo\n02084071-n\tlemma\thundo\n")
    db.ingest(tmp_path / "new.tab")
    check_nothing_is_lost(db, released)


def test_the_first_migration_and_what_it_imports_are_frozen(released_file):
    waiting, seen = ["migrations/versions/0001_initial.py"], set()
    while waiting:
        seen.add(path := waiting.pop())
        text = released_file(path)
        assert (ROOT / path).read_text(encoding="utf-8") == text, f"{path} is released: add a migration"
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("lexdb.migrations"):
                modules = node.module.split(".")[2:] or [alias.name for alias in node.names]
                waiting += [f"migrations/{module}.py" for module in modules]
    assert len(seen) == 3
