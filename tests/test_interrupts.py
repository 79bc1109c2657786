"""Ctrl-C ends a command quietly and soon, whatever it is doing."""

import shutil
import signal
import subprocess
import sys
import time

import pytest

ENDLESS = "SELECT count(*) FROM range(1000000000000000) t(n) WHERE hash(n) = 0"
# Not a measure of speed: without the mend, these take hours.
PATIENCE_SECONDS = 20
# The ways in which libraries take a Ctrl-C that comes in the middle of a step.
HABITS = {
    "let through": "time.sleep(600)",
    "made another error": f"connection.execute('{ENDLESS}')",
    "unheard": f"connection.sql('{ENDLESS}').to_arrow_reader().read_all()",
    "swallowed": "type('Slow', (), {'__del__': lambda _: time.sleep(600)})(); time.sleep(600)",
}


def interrupted(code, *arguments):
    """Send Ctrl-C a moment after the code has printed a line. Give its exit status and the rest."""
    code = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{code}"
    command = [sys.executable, "-u", "-c", code, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            assert process.stdout.readline() == "started\n"
            time.sleep(0.5)
            process.send_signal(signal.SIGINT)
            return process.wait(PATIENCE_SECONDS), process.stdout.read()
        finally:
            process.kill()


@pytest.mark.parametrize("habit", HABITS)
def test_in_an_ingest(tiny_db, tmp_path, habit):
    path = shutil.copy(tiny_db.snapshot().path, tmp_path / "copy.duckdb")
    (tmp_path / "new.tab").write_text("# New\tepo\n02084071-n\tlemma\thundo\n")
    code = f"""
import time
from lexdb.cli.main import main
from lexdb.ingest.loading import Loader
def load(loader):
    connection = loader.connection.cursor()
    print("started")
    {HABITS[habit]}
Loader.load = load
main()
"""
    assert interrupted(code, "ingest", tmp_path / "new.tab", "--db", path) == (130, "")
    assert path.read_bytes() == tiny_db.path.read_bytes()


def test_in_a_long_query_which_leaves_no_file(tiny_db, tmp_path):
    code = """
import lexdb.explore.querying as querying
from lexdb.cli.main import main
querying._check_only_reads = lambda *_: print("started")
main()
"""
    assert interrupted(code, "sql", ENDLESS, "-o", tmp_path / "out.csv", "--db", tiny_db.path) == (130, "")
    assert not list(tmp_path.iterdir())


def test_in_python_the_database_can_be_used_again(tiny_db):
    code = f"""
import lexdb, sys
db = lexdb.open(sys.argv[1])
db.sql("SELECT 1")
try:
    print("started")
    db.sql("{ENDLESS}")
except KeyboardInterrupt:
    print(len(db.sql("FROM lexicons")))
"""
    assert interrupted(code, tiny_db.path) == (0, "2\n")
