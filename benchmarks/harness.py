"""What the benchmarks share: the data, their databases, and timing a whole process."""

import os
import shutil
import subprocess
import sys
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

# The settings of fusion on a database of WordNet: without the evidence that ships with lexdb, and with it.
EVIDENCE: dict[str, dict[str, str]] = {"WordNet alone": {"without": "usages,pairs"}, "default": {}}


def flags(settings: dict[str, str]) -> list[str]:
    return [f"--set={name}={value}" for name, value in settings.items()]


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    peak_mb: float  # of the largest single process


# On Linux a child's peak memory starts at its parent's, so a process that holds nothing starts it.
LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)
print(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
sys.exit(status != 0)
"""


def measure(*command: object, repeat: int = 1) -> Run:
    """Run a command with its output discarded, and give the fastest of `repeat` runs."""
    runs = []
    for _ in range(repeat):
        launch = [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)]
        result = subprocess.run(launch, env=ENVIRONMENT, capture_output=True, text=True)
        if result.returncode:
            sys.exit(f"{command} failed:\n{result.stderr}")
        runs.append(Run(*map(float, result.stdout.split())))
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
