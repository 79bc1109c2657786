import io
import json
import random
import subprocess
import sys
import time

import pytest

SENTENCES = [
    "The dog barked at the cat.",
    "He sat on the bank of the river.",
    "She deposited money in the bank.",
    "Geese ran quickly to the water!",
    "The loan took place — “slowly”.",
]


@pytest.fixture(scope="session")
def prose():
    """A text of that many sentences."""
    return lambda count: " ".join(random.Random(count).choices(SENTENCES, k=count))


@pytest.fixture(scope="session")
def tagged(tiny_db):
    """The bytes that tagging writes, in this process."""

    def tag(*inputs, **options):
        tiny_db.tag_files(*inputs, output=(output := io.BytesIO()), **{"workers": 1} | options)
        return output.getvalue()

    return tag


@pytest.fixture(scope="session")
def corpus(tmp_path_factory, prose):
    """Short documents and a long one: some forty batches of 1,000 words."""
    path = tmp_path_factory.mktemp("corpus") / "corpus.jsonl"
    sizes = [*range(1, 90), 2500, *range(1, 20)]
    path.write_text(
        "".join(json.dumps({"id": n, "text": prose(size)}) + "\n" for n, size in enumerate(sizes))
    )
    return path


@pytest.fixture
def start(tiny_db):
    """Start `lexdb tag`, and do not wait for it."""
    processes = []

    def run(*arguments):
        command = [sys.executable, "-m", "lexdb", "tag", "--db", tiny_db.path, *map(str, arguments)]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        return processes[-1]

    yield run
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture(scope="session")
def wait_until():
    def wait(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait


@pytest.fixture
def save(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
