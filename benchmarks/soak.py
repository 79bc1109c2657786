"""32 clients for a minute, with an ingest and a runaway query in the middle. Fails unless all goes well."""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path
from statistics import median

import orjson
import psutil

from benchmarks.harness import DATA, LEXDB, WORK, print_table, wordnet
from benchmarks.serving import Client, sentences, serving

CLIENTS, SENTENCES = 32, 5000
SETTLING_SECONDS = 10  # that the load goes on for after the ingest, if that is later than its end
MAX_GROWTH = 1.15
RUNAWAY = "SELECT count(*) FROM range(1000000000000000) t(n) WHERE hash(n) = 0"
# Another language's wordnet, so that the English answers must stay as they were.
INGESTED = DATA / "lmf" / "kurdnet.xml"


def command_line_answers(database: Path, texts: list[str]) -> list[bytes]:
    rows = b"".join(orjson.dumps({"id": index, "text": text}) + b"\n" for index, text in enumerate(texts))
    command = [*LEXDB, "tag", "--db", database, "--lang", "en", "--input-format", "jsonl"]
    answers = [[] for _ in texts]
    for line in subprocess.run(command, input=rows, stdout=subprocess.PIPE, check=True).stdout.splitlines():
        sentence = orjson.loads(line)
        answers[sentence["doc"]].append(sentence | {"doc": "text"})
    return [orjson.dumps({"sentences": answer}) for answer in answers]


class Soak:
    def __init__(self, database: Path, seconds: float, cases: list[tuple[str, bytes]], port: int) -> None:
        self.database, self.seconds, self.cases, self.port = database, seconds, cases, port
        self.start, self.ended = time.monotonic(), False
        self.outcomes: list[tuple[str, float]] = []

    def now(self) -> float:
        return time.monotonic() - self.start

    def tag(self, seed: int) -> None:
        choose = random.Random(seed).choice
        with closing(Client(self.port)) as client:
            while not self.ended:
                (text, expected), sent = choose(self.cases), self.now()
                try:
                    answer = orjson.loads(client.answer("/v1/tag", text=text, lang="en"))
                    outcome = "equal" if answer == orjson.loads(expected) else "different"
                except (OSError, HTTPException, RuntimeError) as error:
                    print(error, file=sys.stderr)
                    client.close()
                    outcome = "failed"
                self.outcomes.append((outcome, self.now() - sent))

    def ingest(self) -> float:
        """When it was done."""
        time.sleep(self.seconds / 3)
        command = [*LEXDB, "ingest", "--db", self.database, INGESTED]
        subprocess.run(command, capture_output=True, check=True, timeout=150)
        Client(self.port).answer("/v1/tag", text="سەگ", lang="ckb")
        return self.now()

    def run_away(self) -> str:
        Client(self.port).answer("/v1/sql", query="SELECT 1")
        time.sleep(max(self.seconds / 2 - self.now(), 0))
        status, content = Client(self.port).ask("/v1/sql", query=RUNAWAY)
        Client(self.port).answer("/v1/sql", query="SELECT 1")
        return f"{status}: {orjson.loads(content).get('detail')}"


def memory_mb(server: psutil.Process) -> float:
    total = 0
    for process in [server, *server.children()]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


def run(soak: Soak, server: psutil.Process) -> bool:
    memory = []
    with ThreadPoolExecutor(CLIENTS + 2) as pool:
        ingest, runaway = pool.submit(soak.ingest), pool.submit(soak.run_away)
        clients = [pool.submit(soak.tag, seed) for seed in range(CLIENTS)]
        try:
            while not ingest.done() or soak.now() < max(soak.seconds, ingest.result() + SETTLING_SECONDS):
                time.sleep(0.5)
                memory.append((soak.now(), memory_mb(server)))
        finally:
            soak.ended = True
    for client in clients:
        client.result()
    counts, waits = Counter(outcome for outcome, _ in soak.outcomes), [wait for _, wait in soak.outcomes]
    before = median(size for at, size in memory if soak.seconds / 4 < at <= soak.seconds / 3)
    after = median(size for _, size in memory[-10:])
    rows = [
        ["seconds", f"{memory[-1][0]:.0f}"],
        ["answers equal to the command line's", f"{counts['equal']:,}"],
        ["different answers", counts["different"]],
        ["failed requests", counts["failed"]],
        ["wait, median and longest, ms", f"{1000 * median(waits):.0f}, {1000 * max(waits):,.0f}"],
        ["the ingested wordnet was served at second", f"{ingest.result():.0f}"],
        ["the runaway query", runaway.result()],
        ["memory of all its processes before the ingest, MB", f"{before:,.0f}"],
        ["at its peak, MB", f"{max(size for _, size in memory):,.0f}"],
        ["at the end, MB", f"{after:,.0f}"],
    ]
    print_table([f"{CLIENTS} clients", "figure"], rows)
    return set(counts) == {"equal"} and "time limit" in runaway.result() and after <= before * MAX_GROWTH


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    seconds, source = parser.parse_args().seconds, wordnet().snapshot().path
    with tempfile.TemporaryDirectory(dir=WORK) as folder:
        database, texts = Path(shutil.copy(source, folder)), sentences()[:SENTENCES]
        cases = list(zip(texts, command_line_answers(database, texts), strict=True))
        with serving(database) as (port, pid):
            if not run(Soak(database, seconds, cases, port), psutil.Process(pid)):
                sys.exit("The soak test failed.")
