"""Kill 30 ingests at random moments. Each must leave exactly the old content or the new."""

import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import duckdb

from benchmarks.harness import DATA, LEXDB, measure, print_table

KILLS = 30
FIXTURE = Path(__file__).parents[1] / "tests/fixtures/tiny-en.xml"


def content(path: Path) -> list:
    """Every table's size, and a digest of the wordnets' rows, read by plain DuckDB."""
    with duckdb.connect(path, read_only=True) as connection:
        names = connection.execute(
            "SELECT schema_name, table_name FROM duckdb_tables() ORDER BY ALL"
        ).fetchall()
        query = """SELECT count(*), if('{0}' IN ('stored', 'aligned'), sum(hash(whole)), 0)
        FROM "{0}"."{1}" whole"""
        return [(name, connection.execute(query.format(*name)).fetchall()) for name in names]


def main(folder: Path) -> None:
    old, path = folder / "old.duckdb", folder / "work" / "lexdb.duckdb"
    path.parent.mkdir()
    measure(*LEXDB, "ingest", FIXTURE, "--db", old)
    ingest = [*LEXDB, "ingest", DATA / "lmf/kurdnet.xml", "--db", path]
    shutil.copy(old, path)
    seconds = measure(*ingest).seconds
    known = {"the old content": content(old), "the new content": content(path)}
    outcomes, moments = Counter(), random.Random(0)
    while outcomes.total() < KILLS:
        shutil.copy(old, path)
        with subprocess.Popen(ingest, stdout=subprocess.DEVNULL) as process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(moments.uniform(0, seconds))
            process.kill()
        if process.returncode > 0:
            sys.exit("An ingest failed by itself.")
        if process.returncode:
            found = content(path)
            outcomes[next((name for name in known if known[name] == found), "something else")] += 1
    measure(*ingest)
    left = [file.name for file in path.parent.iterdir() if file != path and file.suffix != ".lock"]
    rows = [[f"left {name}", outcomes[name]] for name in [*known, "something else"]]
    print_table(
        [f"{KILLS} killed ingests", "count"], [*rows, ["files left after the next ingest", len(left)]]
    )
    sys.exit(bool(outcomes["something else"] or left))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
