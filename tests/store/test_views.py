from lexdb.ingest.updating import update_views
from lexdb.store.sql import sql
from lexdb.store.writing import ROW_GROUP_SIZE, writing


def rows(database, query):
    with database.snapshot().cursor() as cursor:
        return cursor.execute(query).fetchall()


def test_every_view_and_column_has_a_comment_and_is_in_the_manual(tiny_db, request):
    manual = "".join(page.read_text("utf-8") for page in (request.config.rootpath / "docs").glob("*.md"))
    public = "database_name = 'lexdb' AND schema_name = 'main' AND NOT internal"
    views = rows(tiny_db, f"SELECT view_name, comment FROM duckdb_views() WHERE {public}")
    assert len(views) > 12
    assert [name for name, comment in views if not comment or f"`{name}`" not in manual] == []
    assert rows(tiny_db, f"FROM duckdb_columns() WHERE {public} AND comment IS NULL") == []


def test_gloss_coverage_tells_own_glosses_from_aligned_ones(tiny_db):
    query = "SELECT synsets, with_gloss, with_example, with_aligned_gloss FROM gloss_coverage"
    assert rows(tiny_db, f"{query} WHERE lang = 'it' AND pos = 'n'") == [(16, 4, 1, 16)]


def test_new_tables_get_small_row_groups_in_an_old_storage_format(tmp_path):
    for table in ("first", "later"):
        with writing(tmp_path / "db") as connection:
            connection.execute(f"CREATE TABLE {table} AS FROM range(100000); CHECKPOINT")
            [(largest,)] = connection.execute(
                f"SELECT max(count) FROM pragma_storage_info('{table}')"
            ).fetchall()
            [(tags,)] = connection.execute(
                "SELECT tags FROM duckdb_databases() WHERE path IS NOT NULL"
            ).fetchall()
        assert (largest, tags["storage_version"]) == (ROW_GROUP_SIZE, "v1.2.0+")


def test_a_users_table_or_view_keeps_a_name_that_a_new_view_has(tmp_path):
    with writing(tmp_path / "db") as connection:
        connection.execute("CREATE TABLE Pronunciations AS SELECT 1; CREATE VIEW ilis AS SELECT 2")
        update_views(connection)
        assert connection.execute("FROM pronunciations, ilis").fetchall() == [(1, 2)]
        ours = "SELECT count(*) FROM duckdb_views() WHERE comment IS NOT NULL"
        assert connection.execute(ours).fetchall()[0][0] > 12
        assert sorted(connection.execute(sql("derive/users_names")).fetchall()) == [
            ("Pronunciations",),
            ("ilis",),
        ]
