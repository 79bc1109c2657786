import os

import pytest

import lexdb
from lexdb.errors import DownloadError


@pytest.fixture(scope="session")
def copy_of(tmp_path_factory):
    """A database to change."""

    def copy(db):
        path = tmp_path_factory.mktemp("encoder") / "copy.duckdb"
        path.write_bytes(db.path.read_bytes())
        return lexdb.open(path)

    return copy


@pytest.fixture(scope="session")
def with_encoder(tiny_db, copy_of):
    """The tiny wordnets, with an encoder from the hub."""

    def build(encoder):
        db = copy_of(tiny_db)
        try:
            db.ingest(encoder=encoder)
        except DownloadError:
            if os.environ.get("CI"):
                raise
            pytest.skip("the model hub cannot be reached")
        return db

    return build
