import pytest

import lexdb
from lexdb.ingest import updating


@pytest.fixture
def db(tiny_db, tmp_path, monkeypatch):
    """A copy of the tiny wordnets, whose ingests skip the tagger's tables."""
    tiny_db.snapshot()
    monkeypatch.setattr(updating, "FIRST_STAGES", ())
    monkeypatch.setattr(updating, "LATER_STAGES", ())
    (tmp_path / "db.duckdb").write_bytes(tiny_db.path.read_bytes())
    return lexdb.open(tmp_path / "db.duckdb")


@pytest.fixture
def rows(db):
    return lambda query: db.snapshot().cursor().execute(query).fetchall()
