import pytest

import lexdb


@pytest.fixture
def db(tiny_db, tmp_path):
    """The tiny wordnets, in a file that a test may change."""
    path = tmp_path / "copy.duckdb"
    path.write_bytes(tiny_db.snapshot().path.read_bytes())
    return lexdb.open(path)


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, "utf-8")
        return tmp_path / name

    return write
