"""`lexdb serve` against pywsd called in process, and the other endpoints beside their Python calls.

Each round gives both sides the same sentences, which neither has seen. Each row is the median round.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import lexdb
from benchmarks.harness import DATA, EVIDENCE, print_table, wordnet
from benchmarks.serving import Client, sentences, serving

HERE = Path(__file__).parent
PYWSD = HERE.parent / "build" / "pywsd"
CLIENTS = 32


class Pywsd(subprocess.Popen):
    """It needs an old `wn` that clashes with ours, so it has an environment of its own."""

    def __init__(self) -> None:
        python = PYWSD / "bin" / "python"
        if not (PYWSD / "ready").exists():
            subprocess.run([sys.executable, "-m", "venv", PYWSD], check=True)
            subprocess.run([python, "-m", "pip", "install", "-q", "pywsd==1.2.5"], check=True)
            (PYWSD / "ready").touch()
        environment = os.environ | {"NLTK_DATA": str(DATA / "nltk")}
        command = [python, HERE / "peers" / "pywsd_timer.py"]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment)

    def seconds(self, texts: list[str]) -> float:
        print(json.dumps(texts), file=self.stdin, flush=True)
        return sum(json.loads(self.stdout.readline()))


def timed(call: Callable, argument: object) -> float:
    start = time.perf_counter()
    call(argument)
    return time.perf_counter() - start


def tagging(
    database: lexdb.Database, port: int, peer: Pywsd, unseen: Iterator[str], settings: dict[str, str]
) -> Iterator[list[object]]:
    def send(path: str, bodies: Iterable[dict]) -> None:
        with closing(Client(port)) as client:
            for body in bodies:
                client.answer(path, **body, set=settings)

    def one_by_one(texts: list[str]) -> None:
        send("/v1/tag", ({"text": text} for text in texts))

    def together(texts: list[str]) -> None:
        with ThreadPoolExecutor(CLIENTS) as pool:
            list(pool.map(one_by_one, [texts[first::CLIENTS] for first in range(CLIENTS)]))

    def in_python(texts: list[str]) -> None:
        for text in texts:
            database.tag(text, settings=settings)

    # The work, its sentences in a round, and its call.
    works = [
        ("1,000 sentences as a batch", 1000, lambda texts: send("/v1/tag/batch", [{"texts": texts}])),
        ("1,000 sentences as one text", 1000, lambda texts: one_by_one(["\n\n".join(texts)])),
        (f"{CLIENTS} clients, a sentence a request", 960, together),
        ("a lone sentence, HTTP", 10, one_by_one),
        ("a lone sentence, Python", 10, in_python),
    ]
    warming = list(islice(unseen, 200))
    peer.seconds(warming)
    together(warming)
    list(database.tag_many(warming, settings=settings))
    for work, count, call in works:
        # Lone sentences go in many short rounds, so that a change in the machine's speed hits both sides.
        is_lone = count < 100
        batches = [list(islice(unseen, count)) for _ in range(25 if is_lone else 3)]
        rounds = [(timed(call, texts), peer.seconds(texts)) for texts in batches]
        ours, theirs = sorted(rounds, key=lambda pair: pair[0] / pair[1])[len(rounds) // 2]
        ratio = (
            f"{ours / theirs:.1f} times its time" if is_lone else f"{theirs / ours:.1f} times its throughput"
        )
        yield [work, *(f"{1000 * seconds / count:.2f}" for seconds in (ours, theirs)), ratio]


def reading(database: lexdb.Database, client: Client) -> None:
    common = "SELECT key FROM senses WHERE pos = 'n' GROUP BY key ORDER BY sum(count) DESC, key LIMIT 41"
    words = database.sql(common)["key"]
    queries = [f"SELECT lemma, pwn30 FROM senses WHERE key = '{word}'" for word in words]
    works = {
        "lookup": (
            words,
            lambda q: client.answer(f"/v1/lookup?{urlencode({'q': q})}"),
            lambda q: database.lookup(q).to_dicts(),
        ),
        "similarity": (
            list(pairwise(words)),
            lambda pair: client.answer(f"/v1/similarity?{urlencode({'a': pair[0], 'b': pair[1]})}"),
            lambda pair: database.similarity(*pair),
        ),
        "coverage": (range(5), lambda _: client.answer("/v1/coverage"), lambda _: database.coverage()),
        "sql": (queries, lambda q: client.answer("/v1/sql", query=q), lambda q: database.sql(q).to_dicts()),
    }
    rows = []
    for work, (inputs, *calls) in works.items():
        rows.append([work, *(f"{1000 * median(timed(call, each) for each in inputs):.1f}" for call in calls)])
        client.close()  # or the server may drop it for being idle
    print_table(["call", "HTTP, median ms", "Python, median ms"], rows)


if __name__ == "__main__":
    database = wordnet()
    database.snapshot()
    with Pywsd() as peer, serving(database.path) as (port, _):
        unseen = iter(sentences())
        for name, settings in EVIDENCE.items():
            rows = list(tagging(database, port, peer, unseen, settings))
            print_table([name, "lexdb, ms a sentence", "pywsd, ms a sentence", "ratio"], rows)
        reading(database, Client(port))
