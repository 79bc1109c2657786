"""The speed of neighbours and of the papers' methods: python -m benchmarks.neighbours"""

import sys
import tempfile
import time
from pathlib import Path

import duckdb
import numpy as np

from benchmarks.guo_diab import CONDITIONS, with_semcor
from benchmarks.harness import DATA, LEXDB, database, measure, print_table, wordnet
from lexdb.ingest.evidence.neighbours import nearest

SAMPLE = DATA / "vectors" / "word2vec-sample.bin.gz"
ALL = DATA / "eval" / "english" / "ALL.data.xml"
ASKED_WORDS = 2000  # gensim's time for the rest is extrapolated
ROUNDING = 2e-6  # of a cosine in 32-bit floats, which is all that may reorder two neighbours


def against_gensim(folder: Path) -> None:
    from gensim.models import KeyedVectors

    path = folder / "sample.duckdb"
    ingest = measure(*LEXDB, "ingest", SAMPLE, "--db", path)
    model = KeyedVectors.load_word2vec_format(str(SAMPLE), binary=True)
    model.fill_norms()
    words = model.index_to_key[:: len(model) // ASKED_WORDS]
    start = time.perf_counter()
    expected = {word: model.most_similar(word, topn=50) for word in words}
    theirs = (time.perf_counter() - start) * len(model) / len(words)
    start = time.perf_counter()
    nearest(model.vectors, 50)
    building = time.perf_counter() - start
    with duckdb.connect(path, read_only=True) as connection:
        query = "SELECT lemma, list(neighbour ORDER BY rank) FROM neighbours WHERE lemma IN ? GROUP BY lemma"
        found = dict(connection.execute(query, [words]).fetchall())
    same = sum(found[word] == [name for name, _ in expected[word]] for word in words)
    worst = max(
        abs(model.similarity(word, ours) - cosine)
        for word in words
        for ours, (name, cosine) in zip(found[word], expected[word], strict=True)
        if ours != name or name == found[word][0]
    )
    if worst > ROUNDING:
        sys.exit(f"A neighbour differs from gensim's by a cosine of {worst}.")
    print_table(
        [f"50 neighbours of {len(model):,} words", "seconds", "times as fast"],
        [
            [f"gensim's most_similar, from {len(words):,} words", f"{theirs:.1f}", 1],
            ["lexdb, building them all", f"{building:.1f}", f"{theirs / building:.1f}"],
            ["lexdb ingest, as a whole process", f"{ingest.seconds:.1f}", f"{theirs / ingest.seconds:.1f}"],
        ],
    )
    print(
        f"{same:,} of those {len(words):,} lists are identical. The rest differ in ties within {ROUNDING}.\n"
    )


def million_words(folder: Path) -> None:
    path, random = folder / "million.bin", np.random.default_rng(0)
    with path.open("wb") as file:
        file.write(b"1000000 300\n")
        for start in range(0, 1_000_000, 10_000):
            vectors = random.random((10_000, 300), np.float32) - np.float32(0.5)
            file.writelines(
                b"w%d %s\n" % (start + row, vector.tobytes()) for row, vector in enumerate(vectors)
            )
    run = measure(*LEXDB, "ingest", path, "--db", folder / "million.duckdb")
    size = (folder / "million.duckdb").stat().st_size >> 20
    print_table(
        ["vectors", "seconds", "peak MB", "database MB"],
        [["1,000,000 by 300", f"{run.seconds:.0f}", f"{run.peak_mb:.0f}", size]],
    )


def against_fusion() -> None:
    """Each method is timed on a database that has only what it needs, where fusion is quickest."""
    runs = [
        (database("vectors", SAMPLE, on=wordnet()), [["petrolito"]]),
        (with_semcor(), [["indegree", "--set", f"condition={condition}"] for condition in CONDITIONS]),
    ]
    rows = []
    for db, methods in runs:
        db.snapshot()
        command = [*LEXDB, "tag", ALL, "--db", db.path, "--format", "key", "--method"]
        fusion = measure(*command, "fusion", repeat=3).seconds
        for method in methods:
            seconds = measure(*command, *method, repeat=2).seconds
            rows.append([" ".join(method), f"{seconds:.1f}", f"{fusion:.1f}", f"{seconds / fusion:.1f}"])
    print_table(["tagging ALL, as a whole process", "seconds", "fusion's seconds", "times as long"], rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        million_words(Path(folder))
        against_gensim(Path(folder))
    against_fusion()


if __name__ == "__main__":
    main()
