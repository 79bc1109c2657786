"""The commands of docs/scaling.md, on loopback."""

import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import dask.dataframe as dd
import pandas as pd
import pytest
from distributed import Client

import lexdb


@contextmanager
def cluster(folder, workers):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    page = (Path(__file__).parents[2] / "docs/scaling.md").read_text().replace("8786", str(port))
    page = page.replace("--nworkers 2", f"--nworkers {workers}")
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
    processes = [
        subprocess.Popen(
            [sys.executable, "-m", *shlex.split(command)], env=environment, start_new_session=True
        )
        for command in re.findall(r"^dask .*", page, re.MULTILINE)
    ]
    try:
        with Client(f"tcp://127.0.0.1:{port}", timeout=120) as client:
            client.wait_for_workers(workers, timeout=120)
            yield client, processes
    finally:
        for process in processes:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("dask"), workers=2) as (client, _):
        yield client


def test_workers_get_the_database_once_and_one_may_die(client, tiny_db, corpus, tagged, tmp_path):
    original = Path(shutil.copy(tiny_db.path, tmp_path))
    database, path, victim = lexdb.open(original), tmp_path / "out.jsonl", min(client.run(os.getpid).values())
    sent = []

    def hide_the_file_from_workers(patch):
        patch.setattr(Client, "run", lambda *_: {"worker": False})
        register = Client.register_plugin
        patch.setattr(
            Client,
            "register_plugin",
            lambda *arguments: (sent.append(register(*arguments)), original.unlink()),
        )

    def report(progress):
        if progress.batches == 5:
            os.kill(victim, signal.SIGKILL)

    with pytest.MonkeyPatch.context() as patch:
        hide_the_file_from_workers(patch)
        database.tag_files(
            corpus, output=path, scheduler=client.scheduler.address, batch_words=1000, report=report
        )
    assert path.read_bytes() == tagged(corpus) and len(sent) == 1
    client.wait_for_workers(2, timeout=120)
    for plugins in client.run(lambda dask_worker: list(dask_worker.plugins)).values():
        assert sum(name.startswith("lexdb-") for name in plugins) == 1


def test_a_worker_that_joins_late_without_the_file_asks_for_it(client, tiny_db, corpus, tagged, tmp_path):
    original = Path(shutil.copy(tiny_db.path, tmp_path))

    def lose_sight_of_it():
        from lexdb.batch import job

        seen, job.FileVersion.is_current = (
            job.FileVersion.is_current,
            lambda file: file.path != original and seen(file),
        )
        job.worker_snapshot.cache_clear()

    def report(progress):
        if progress.batches == 1:
            client.run(lose_sight_of_it, workers=[min(client.nthreads())])

    options = {"scheduler": client.scheduler.address, "batch_words": 4000, "report": report}
    lexdb.open(original).tag_files(corpus, output=(path := tmp_path / "out.jsonl"), **options)
    assert path.read_bytes() == tagged(corpus)


@pytest.mark.parametrize(("victim", "message"), [(1, "has no workers"), (0, "scheduler at .* is gone")])
def test_a_cluster_that_dies_is_one_error(tiny_db, corpus, tmp_path, monkeypatch, victim, message):
    monkeypatch.setattr("lexdb.batch.cluster.WORKER_SECONDS", 2, raising=False)
    with cluster(tmp_path, workers=1) as (client, processes), pytest.raises(lexdb.LexdbError, match=message):
        tiny_db.tag_files(
            corpus,
            output=tmp_path / "out.jsonl",
            scheduler=client.scheduler.address,
            batch_words=1000,
            report=lambda done: done.batches == 1 and os.killpg(processes[victim].pid, signal.SIGKILL),
        )


def test_the_command(client, cli, tiny_db, tagged):
    output = cli(
        "tag", "--text", "The dog barked.", "--db", tiny_db.path, "--scheduler", client.scheduler.address
    )
    assert output.stdout.encode() == tagged(text="The dog barked.")


def test_a_dask_frame(client, tiny_db, prose, tmp_path):
    frame = pd.DataFrame({"id": range(6), "text": map(prose, range(6)), "side": ["pro", "con"] * 3})
    dd.from_pandas(frame, npartitions=3).to_parquet(tmp_path / "in")
    tiny_db.tag_dask(dd.read_parquet(tmp_path / "in"), keep=["side"]).to_parquet(
        tmp_path / "out", write_index=False
    )
    expected = tiny_db.tag_table(frame, keep=["side"]).to_pandas(types_mapper=pd.ArrowDtype)
    assert pd.read_parquet(tmp_path / "out", dtype_backend="pyarrow").to_dict("records") == expected.to_dict(
        "records"
    )


def test_a_bad_address_is_named(tagged):
    with pytest.raises(lexdb.LexdbError, match="No Dask scheduler answers at nonsense://"):
        tagged(text="dog", scheduler="nonsense://127.0.0.1")
