"""What the benchmarks share: the data, their databases, and timing a whole process."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import lexdb

DATA = Path(__file__).parents[2] / "shared" / "data"
CORPORA = DATA / "nltk" / "corpora"
# Databases are slow to build, so they are kept between runs.
WORK = Path(os.environ.get("LEXDB_BENCHMARKS", Path(__file__).parents[1] / "build" / "benchmarks"))
LEXDB = [sys.executable, "-m", "lexdb"]
# Python's defaults, as users have them: without cached bytecode every start would be slower.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
} | {"NLTK_DATA": str(DATA / "nltk")}


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_mb: float  # of the largest single process


def measure(*command: object, repeat: int = 1) -> Run:
    """Run a command with its output discarded, and give the fastest of `repeat` runs."""
    runs = []
    for _ in range(repeat):
        with tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(
                [str(part) for part in command],
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env=ENVIRONMENT,
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            if status:
                errors.seek(0)
                sys.exit(f"{command} failed:\n{errors.read().decode()}")
        runs.append(Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(runs, key=lambda run: run.seconds)


def database(
    name: str, *sources: Path, on: lexdb.Database | None = None, **options: object
) -> lexdb.Database:
    """The database of that name, built from `on` and `sources` unless it is there already."""
    path = WORK / f"{name}.duckdb"
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".draft")
        if on:
            shutil.copy(on.path, draft)
        lexdb.open(draft).ingest(*sources, **options)
        draft.rename(path)
    return lexdb.open(path)


def wordnet() -> lexdb.Database:
    return database("wordnet", CORPORA / "wordnet.zip")


def omw() -> lexdb.Database:
    return database("omw", CORPORA / "omw-1.4.zip", on=wordnet())


def print_table(header: list[str], rows: list[list[object]]) -> None:
    """Print Markdown, as the docs quote it."""
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
