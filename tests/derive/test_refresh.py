"""What is rebuilt, and why."""

import shutil
from dataclasses import replace

import duckdb
import pytest

import lexdb
from lexdb.derive import stage, tagging
from lexdb.store.sql import sql

WORDS = next(each for each in tagging.STAGES if each.name == "words")


@pytest.fixture
def db(tiny_db, tmp_path):
    tiny_db.snapshot()
    return lexdb.open(shutil.copy(tiny_db.path, tmp_path / "db.duckdb"))


@pytest.mark.parametrize(
    ("old", "new", "counts"),
    [("-- A row per word", "-- One row per word", False), ("THEN 8 /", "THEN 9 /", True)],
)
def test_a_recipe_covers_sql_but_not_its_comments(monkeypatch, old, new, counts):
    before = WORDS.recipe
    assert old in sql("derive/words/3_word_senses")
    monkeypatch.setattr(stage, "sql", lambda name: sql(name).replace(old, new))
    assert (replace(WORDS).recipe != before) == counts


@pytest.mark.parametrize(
    ("file", "old", "new", "counts"),
    [
        ("steps.py", "The short steps", "Some steps", False),
        ("steps.py", "import pyarrow as pa", "import pyarrow as pa  # for tables", False),
        ("steps.py", "'INTEGER'", "'SMALLINT'", True),
        ("frame_cues.csv", "after", "before", True),
    ],
)
def test_a_recipe_covers_python_steps_and_shipped_data(monkeypatch, tmp_path, file, old, new, counts):
    before = WORDS.recipe
    path = shutil.copytree(stage.files("lexdb.derive"), tmp_path / "derive") / file
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    monkeypatch.setattr(stage, "files", lambda _: tmp_path)
    monkeypatch.setattr(stage, "_digests", stage._digests.__wrapped__)
    assert (replace(WORDS).recipe != before) == counts


def test_only_what_is_stale_is_rebuilt_and_it_says_why(db, tmp_path):
    steps = []
    (tmp_path / "more.tab").write_text("# More\tita\t\tMIT\n02084071-n\tlemma\tbau\n")
    db.ingest(tmp_path / "more.tab", report=steps.append)
    assert [step for step in steps if step.startswith("Preparing")] == [
        "Preparing glosses (it), since its sources changed",
        "Preparing words (it), since its sources changed",
    ]


def test_a_failure_in_one_of_the_stages_that_run_together_leaves_the_file_alone(db, tmp_path, monkeypatch):
    before = db.path.read_bytes()
    monkeypatch.setattr("lexdb.derive.steps.split_texts", lambda *_: 1 / 0)
    (tmp_path / "more.tab").write_text("# More\tita\t\tMIT\n02084071-n\tlemma\tbau\n")
    with pytest.raises(ZeroDivisionError):
        db.ingest(tmp_path / "more.tab")
    assert db.path.read_bytes() == before


def test_another_lexdbs_stages_are_rebuilt_or_dropped(db):
    with duckdb.connect(db.path) as connection:
        connection.execute("""
            CREATE SCHEMA bygone_en; INSERT INTO derived.builds VALUES ('bygone', 'en', '', NULL);
            UPDATE derived.builds SET fingerprint = 'old' WHERE stage = 'spaces'; DELETE FROM derived.recipe
        """)
    steps = []
    db.refresh(steps.append)
    assert [step for step in steps if step.startswith("Preparing")] == [
        "Preparing spaces (en) for this version of lexdb"
    ]
    assert not len(db.sql("FROM duckdb_schemas() WHERE schema_name = 'bygone_en'"))
