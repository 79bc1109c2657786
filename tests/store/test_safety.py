import os
import pickle
import shutil
import subprocess
import sys
import threading
from importlib.resources import files
from pathlib import Path

import duckdb
import psutil
import pytest

import lexdb
from lexdb import LexdbError
from lexdb.store import migrating, schema
from lexdb.store.writing import scratch_folder, writing


@pytest.fixture
def database(tiny_db, tmp_path):
    shutil.copy(tiny_db.snapshot().path, tmp_path / "copy.duckdb")
    return lexdb.open(tmp_path / "copy.duckdb")


@pytest.fixture
def tab(tmp_path):
    (tmp_path / "new.tab").write_text("# New\tepo\n02084071-n\tlemma\thundo\n")
    return tmp_path / "new.tab"


def rows(database, query="SELECT count(*) FROM lexicons"):
    with database.snapshot().cursor() as cursor:
        return cursor.execute(query).fetchall()


def change(path, statement):
    with duckdb.connect(path) as connection:
        connection.execute(statement)


def python(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True)


def test_readers_carry_on_during_a_write_and_then_follow_it(database, tab):
    old, seen = database.snapshot(), []
    database.ingest(tab, report=lambda _: seen.append(rows(lexdb.open(database.path))))
    assert seen and all(count == [(2,)] for count in seen)
    assert old.cursor().execute("SELECT count(*) FROM lexicons").fetchall() == [(2,)]
    assert rows(database) == [(3,)]


def test_a_second_writer_waits_and_loses_nothing(database, tab):
    waiting = threading.Event()

    def report(step):
        if step.startswith("Waiting"):
            waiting.set()

    second = threading.Thread(target=database.ingest, args=[tab], kwargs={"report": report})
    with writing(database.path) as connection:
        second.start()
        assert waiting.wait(60)
        connection.execute("CREATE TABLE first AS SELECT 1")
    second.join()
    assert rows(database, "SELECT count(*) FROM lexicons, first") == [(3,)]


def test_what_the_user_added_survives_ingest_and_compaction(database, tab):
    change(
        database.path,
        "CREATE TABLE mine (x INT PRIMARY KEY); INSERT INTO mine VALUES (7); "
        "CREATE VIEW v AS FROM mine, lexicons",
    )
    change(database.path, "CREATE TABLE bulk AS SELECT uuid() FROM range(2000000)")
    size = database.path.stat().st_size
    with writing(database.path) as connection:
        connection.execute("CREATE TABLE behind AS SELECT 1; CHECKPOINT; DROP TABLE bulk")
    assert database.path.stat().st_size < size / 2
    database.ingest(tab)
    assert rows(database, "SELECT x FROM v") == [(7,)] * 3
    assert (
        rows(
            database,
            "FROM duckdb_columns() WHERE (schema_name, table_name) = ('main', 'senses') AND comment IS NULL",
        )
        == []
    )


def test_rows_in_the_log_of_a_crashed_client_survive(database, tab):
    crash = "import duckdb, os, sys; c = duckdb.connect(sys.argv[1]); "
    crash += "c.execute('CREATE TABLE mine AS SELECT 7'); os._exit(0)"
    python(crash, database.path)
    assert database.path.with_suffix(".duckdb.wal").exists()
    database.ingest(tab)
    assert rows(database, "FROM mine") == [(7,)]


def test_a_change_by_another_client_is_never_overwritten(database, cli, tab):
    with pytest.raises(LexdbError, match="changed"), writing(database.path):
        change(database.path, "CREATE TABLE mine AS SELECT 7")
    with duckdb.connect(database.path):
        assert "Close it there" in cli("ingest", tab, "--db", database.path, fails=True).stderr
    assert rows(database, "FROM mine") == [(7,)]


def test_files_that_are_not_ours_or_are_newer_are_refused_untouched(database, tab, tmp_path):
    change(database.path, "UPDATE meta.alembic_version SET version_num = '9999'")
    change(tmp_path / "theirs.duckdb", "CREATE TABLE sales AS SELECT 1")
    for path, message in [
        (database.path, "newer lexdb"),
        (tmp_path / "theirs.duckdb", "not a lexdb"),
        (tab, "cannot be opened"),
    ]:
        before = path.read_bytes()
        for use in (lambda other: other.ingest(tab), lambda other: other.sources()):
            with pytest.raises(LexdbError, match=message):
                use(lexdb.open(path))
        assert path.read_bytes() == before


def test_a_later_lexdb_upgrades_the_file_when_it_first_reads_it(database, tmp_path, monkeypatch):
    change(database.path, "CREATE TABLE mine AS SELECT 7")
    later = shutil.copytree(str(files("lexdb.migrations")), tmp_path / "migrations")
    (later / "versions/9000_later.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        f"revision, down_revision = '9000', '{schema.revisions()[-1]}'\n"
        "def upgrade():\n    op.add_column('senses', sa.Column('note', sa.Text), schema='stored')\n"
    )
    for module in (schema, migrating):
        monkeypatch.setattr(module, "files", lambda _: later)
    assert rows(database, "SELECT count(*), count(note) FROM stored.senses, mine") == [(77, 0)]
    assert rows(database, "FROM meta.alembic_version") == [("9000",)]


def test_views_and_alignment_of_another_lexdb_are_rebuilt(database):
    change(
        database.path,
        "DROP VIEW lexicons; DELETE FROM aligned.senses; DELETE FROM derived.recipe; "
        "UPDATE derived.builds SET fingerprint = ''",
    )
    assert rows(database, "SELECT count(*) FROM senses JOIN lexicons USING (lexicon)") == [(77,)]


def test_reading_does_not_import_the_writers_libraries(database):
    code = "import lexdb, sys; lexdb.open(sys.argv[1]).snapshot(); "
    code += "print({'sqlalchemy', 'pyarrow', 'filelock'} & {*sys.modules})"
    assert python(code, database.path).stdout == "set()\n"


def test_a_killed_ingest_changes_nothing_and_the_next_clears_up(database, tab):
    before = database.path.read_bytes()
    code = "import lexdb, os, sys; lexdb.open(sys.argv[1]).ingest(sys.argv[2], "
    code += "report=lambda step: step.startswith(sys.argv[3]) and os._exit(9))"
    for step in ("Loading", "Aligning", "Preparing"):
        assert python(code, database.path, tab, step).returncode == 9
        assert database.path.read_bytes() == before
        assert scratch_folder(database.path).exists()
    database.ingest(tab)
    assert not scratch_folder(database.path).exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
@pytest.mark.parametrize("room", [-1000, 1000])
def test_a_full_disk_changes_nothing(database, tab, room):
    """A limit on file size makes writes fail as a full disk does: during the copy, or after it."""
    before = database.path.read_bytes()
    limit = f"import resource as r; r.setrlimit(r.RLIMIT_FSIZE, [{len(before) + room}] * 2)"
    tab.write_text("# New\tepo\n" + "".join(f"02084071-n\tlemma\t{n**9}\n" for n in range(60_000)))
    result = python(f"{limit}; from lexdb.cli.main import main; main()", "ingest", tab, "--db", database.path)
    assert "is unchanged" in result.stderr and "Traceback" not in result.stderr
    assert database.path.read_bytes() == before
    assert not scratch_folder(database.path).exists()


def test_close_lets_go_of_the_file(database):
    code = "import duckdb, sys; duckdb.connect(sys.argv[1])"
    with database:
        rows(database)
        assert python(code, database.path).returncode
    assert not python(code, database.path).returncode


def test_a_table_that_refers_to_itself_survives_a_removal(database):
    tree = "CREATE TABLE tree (id INT PRIMARY KEY, parent INT REFERENCES tree); "
    change(database.path, f"{tree}INSERT INTO tree VALUES (1, NULL); INSERT INTO tree VALUES (2, 1)")
    database.remove("tiny-en")  # which frees most of the file
    assert rows(database, "SELECT id, parent FROM tree, lexicons") == [(1, None), (2, 1)]


@pytest.mark.skipif(not hasattr(os, "geteuid") or os.geteuid(), reason="only root can give a file away")
def test_the_owner_group_and_mode_are_kept(database, tab):
    os.chown(database.path, 1234, 5678)
    database.path.chmod(0o660)
    database.ingest(tab)
    assert database.path.with_suffix(".duckdb.lock").exists()
    for path in database.path.parent.glob("copy.*"):
        status = path.stat()
        assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (1234, 5678, 0o660), path


@pytest.mark.parametrize("in_use", [False, True])
def test_the_file_is_let_go_before_it_is_replaced(database, tab, monkeypatch, in_use):
    """Windows refuses to rename over an open file. So does this test."""
    refusals, replace = [], Path.replace

    def replace_unless_open(draft, path):
        if str(path) in [file.path for file in psutil.Process().open_files()]:
            refusals.append(path)
            raise PermissionError(13, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", replace_unless_open)
    other = lexdb.open(database.path)
    assert database.lookup("dog") and other.tag("A dog", "en")
    kept = database.snapshot() if in_use else None
    database.ingest(tab)
    assert len(refusals) == bool(kept)
    database.remove("new-eo")
    assert rows(database) == rows(other) == [(2,)]


def test_a_pickled_or_forked_database_opens_the_file_for_itself(database):
    assert rows(pickle.loads(pickle.dumps(database))) == [(2,)]
    code = """
import lexdb, multiprocessing, sys
db = lexdb.open(sys.argv[1], threads=2)
parents = db.snapshot()
def child(_):
    return db.snapshot() is parents, len(db.sql("FROM lexicons"))
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.map_async(child, [0]).get(60))
"""
    assert python(code, database.path).stdout == "[(False, 2)]\n"


def test_an_old_file_that_cannot_be_written_says_what_to_do(database):
    change(database.path, "DELETE FROM derived.recipe")
    Path(f"{database.path}.lock").mkdir()  # so that root cannot write there either
    with pytest.raises(lexdb.DatabaseError, match=r"another version of lexdb.*Copy it"):
        database.sources()
