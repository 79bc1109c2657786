"""Upgrade the stored tables with Alembic. Slow to import, so only a write that needs it does."""

from importlib.resources import files

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.ddl.impl import DefaultImpl
from duckdb_engine import ConnectionWrapper

from lexdb.store.sql import Connection


class DuckDBImpl(DefaultImpl):
    """Defining this class registers the dialect with Alembic."""

    __dialect__ = "duckdb"


def migrate(connection: Connection) -> None:
    connection.execute("CREATE SCHEMA IF NOT EXISTS meta")
    cursor = connection.cursor().execute("USE lexdb")
    engine = sqlalchemy.create_engine("duckdb://", creator=lambda: ConnectionWrapper(cursor))
    config = Config()
    config.set_main_option("script_location", str(files("lexdb.migrations")).replace("%", "%%"))
    with engine.begin() as config.attributes["connection"]:
        command.upgrade(config, "head")
    engine.dispose()
    connection.execute("DROP TABLE IF EXISTS meta.used_recipes")  # version 0.1.0 kept digests there
