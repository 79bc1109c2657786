import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import lexdb
from lexdb import LexdbError

SMALL = ("--batch-words", 1000)


class Stop(Exception):
    pass


def stop(progress):
    if progress.batches:
        raise Stop


def test_workers_and_batch_sizes_do_not_change_the_output(cli, tiny_db, corpus, tagged):
    expected = tagged(corpus)
    assert cli("tag", corpus, "--db", tiny_db.path, "--workers", 2, *SMALL).stdout.encode() == expected
    with ThreadPoolExecutor() as threads:  # beside a thread, workers are spawned
        assert threads.submit(tagged, corpus, workers=2, batch_words=20_000).result() == expected


@pytest.mark.parametrize(("name", "sent"), [("out.tsv.gz", signal.SIGKILL), ("out.parquet", signal.SIGINT)])
def test_a_killed_run_resumes_to_the_same_bytes(tiny_db, corpus, start, wait_until, tmp_path, name, sent):
    path, whole = tmp_path / name, tmp_path / f"whole.{name}"
    tiny_db.tag_files(corpus, output=whole, workers=1, batch_words=1000)
    process = start(corpus, "-o", path, "--workers", 2, *SMALL)
    wait_until((tmp_path / f".{name}.resume").exists)
    process.send_signal(sent)
    errors = process.communicate(timeout=60)[1]  # its workers hold these pipes too, so they have ended
    assert process.returncode and b"Traceback" not in errors and not path.exists()

    reports = []
    tiny_db.tag_files(corpus, output=path, workers=1, batch_words=1000, resume=True, report=reports.append)
    assert reports[0].batches > 0 and reports[-1].bytes_read == reports[-1].bytes_to_read
    assert path.read_bytes() == whole.read_bytes()
    assert {*tmp_path.iterdir()} == {path, whole}


@pytest.mark.parametrize("changed", ["input", "options", "database"])
def test_resume_refuses_after_a_change(tiny_db, corpus, tmp_path, changed):
    database, source = lexdb.open(shutil.copy(tiny_db.path, tmp_path)), shutil.copy(corpus, tmp_path)
    options = {"output": tmp_path / "out.jsonl", "workers": 1, "batch_words": 1000}
    with pytest.raises(Stop):
        database.tag_files(source, report=stop, **options)
    if changed == "options":
        options["top"] = 2
    else:
        os.utime(source if changed == "input" else database.path)
    with pytest.raises(LexdbError, match=f"resume: the {changed} changed"):
        database.tag_files(source, resume=True, **options)
    assert (tmp_path / "out.jsonl.partial").stat().st_size


def test_a_dead_worker_is_reported(corpus, start):
    process = start(corpus, "--workers", 2, *SMALL)
    process.stdout.readline()
    psutil.Process(process.pid).children()[0].kill()
    assert b"A worker died" in process.communicate(timeout=60)[1] and process.returncode


def test_a_closed_pipe_ends_quietly(corpus, start):
    process = start(corpus, "--workers", 2, *SMALL)
    assert process.stdout.readline().startswith(b'{"doc":0')
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_output_never_replaces_what_is_read(tiny_db, tmp_path):
    database = lexdb.open(shutil.copy(tiny_db.path, tmp_path / ".db"))
    (source := tmp_path / "a.txt").write_text("dog")
    (link := tmp_path / ".link").symlink_to(source)
    for read, written in [(source, source), (source, link), (tmp_path, source), (source, database.path)]:
        with pytest.raises(LexdbError, match="a file that this run reads"):
            database.tag_files(read, output=written, format="jsonl")
    with source.open("ab") as appended, pytest.raises(LexdbError, match="a file that this run reads"):
        database.tag_files(source, output=appended)
    assert source.read_text() == "dog"


def test_two_runs_cannot_write_one_file(tiny_db, tmp_path):
    def run(report):
        tiny_db.tag_files(text="dog", output=tmp_path / "out", report=report)

    with pytest.raises(LexdbError, match="Another run is writing"):
        run(lambda _: run(print))


def test_a_bad_record_stops_the_run_or_is_listed(cli, tiny_db, tmp_path):
    source, other, path = tmp_path / "a.jsonl", tmp_path / "b.txt", tmp_path / "out.key"
    source.write_bytes(
        b'{"id": "a", "text": "dog"}\n{oops\n{"text": "caf\xe9"}\n{"id": "b", "text": "cat"}\n'
    )
    other.write_bytes(b"\xe9")
    path.write_text("earlier")
    assert "a.jsonl, line" in cli("tag", source, "-o", path, "--db", tiny_db.path, fails=True).stderr
    assert path.read_text() == "earlier" and len([*tmp_path.iterdir()]) == 3

    errors = cli("tag", source, other, "-o", path, "--db", tiny_db.path, "--skip-errors").stderr
    assert all(
        place in errors for place in ("a.jsonl, line 2", "a.jsonl, line 3", "b.txt, line 1", "skipped: 3")
    )
    assert [line.split()[0] for line in path.read_text().splitlines()] == ["a.s000.t000", "b.s000.t000"]
    with pytest.raises(LexdbError, match="Every record was bad"):
        tiny_db.tag_files(other, output=path, skip_errors=True, warn=print)
