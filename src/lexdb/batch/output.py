"""Write results so that a file that looks whole is whole, and a killed run can be continued."""

import io
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import IO

import orjson

from lexdb.batch.job import Job, Result
from lexdb.errors import RunError
from lexdb.files import hidden_beside, rename_over, replacing

CHECKPOINT_SECONDS = 1.0


@dataclass(frozen=True)
class Progress:
    """How far a run has come."""

    batches: int = 0
    tokens: int = 0
    tagged: int = 0  # tokens that were given a sense
    records: int = 0  # that were read: the sum of the next three
    records_tagged: int = 0
    empty: int = 0  # records without text
    skipped: int = 0  # bad records
    matches: int = 0  # tokens that a search found
    bytes_read: int = 0
    bytes_to_read: int | None = None  # None when reading a pipe


class Sink:
    def __init__(self, stream: IO[bytes], job: Job, progress: Progress) -> None:
        self.progress = progress
        self._stream = stream
        self._header = b"" if progress.batches else job.compressed(job.layout.header())

    def add(self, result: Result) -> None:
        self.write(result.data)
        totals = {name: getattr(self.progress, name) + count for name, count in result.counts.items()}
        self.progress = replace(self.progress, **totals, bytes_read=result.bytes_read)

    def write(self, data: bytes = b"") -> None:
        # The header waits for the first result, so a run that fails at once prints nothing.
        self._stream.writelines([self._header, data])
        self._stream.flush()
        self._header = b""


@contextmanager
def to_stream(stream: IO[bytes], job: Job, start: Progress) -> Iterator[Sink]:
    if isinstance(stream, io.RawIOBase):  # as under `python -u`; it may take only a part of each write
        stream = os.fdopen(stream.fileno(), "wb", closefd=False)
    if not job.layout.is_packed:
        yield (sink := Sink(stream, job, start))
        sink.write()
        return
    with tempfile.TemporaryFile() as spool:
        yield Sink(spool, job, start)
        job.layout.finish(spool, stream)
        stream.flush()


class _ResumableSink(Sink):
    def __init__(
        self, stream: IO[bytes], job: Job, progress: Progress, checkpoint: Path, run: dict[str, str]
    ) -> None:
        super().__init__(stream, job, progress)
        self._checkpoint, self._run, self._saved = checkpoint, run, -CHECKPOINT_SECONDS

    def add(self, result: Result) -> None:
        super().add(result)
        if time.monotonic() - self._saved >= CHECKPOINT_SECONDS:
            os.fsync(self._stream.fileno())
            state = {"run": self._run, "size": self._stream.tell(), "progress": asdict(self.progress)}
            with replacing(self._checkpoint) as stream:
                stream.write(orjson.dumps(state))
            self._saved = time.monotonic()


@contextmanager
def to_file(path: Path, job: Job, start: Progress, run: dict[str, str], resume: bool) -> Iterator[Sink]:
    """Write `PATH.partial`, and rename it at the end. `run` is what a resumed run must have in common."""
    partial, checkpoint = partial_path(path), hidden_beside(path, "resume")
    with _locked(path):
        size, progress = _saved(checkpoint, partial, run) if resume and checkpoint.exists() else (0, start)
        if not size:
            checkpoint.unlink(missing_ok=True)
        try:
            with partial.open("r+b" if size else "w+b") as stream:
                stream.seek(stream.truncate(size))
                yield (sink := _ResumableSink(stream, job, progress, checkpoint, run))
                sink.write()
                if job.layout.is_packed:
                    with replacing(path) as whole:
                        job.layout.finish(stream, whole)
                else:
                    os.fsync(stream.fileno())
            if not job.layout.is_packed:
                rename_over(partial, path)
            checkpoint.unlink(missing_ok=True)
        finally:
            if not checkpoint.exists():
                partial.unlink(missing_ok=True)


def partial_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


def _saved(checkpoint: Path, partial: Path, run: dict[str, str]) -> tuple[int, Progress]:
    state = orjson.loads(checkpoint.read_bytes())
    changed = [name for name in run if state["run"].get(name) != run[name]]
    if not partial.exists() or partial.stat().st_size < state["size"]:
        changed.append(str(partial))
    if changed:
        raise RunError(
            f"Cannot resume: {' and '.join(changed)} changed. Run without --resume to start again."
        )
    return state["size"], Progress(**state["progress"])


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = hidden_beside(path, "lock")
    try:
        with FileLock(lock, timeout=1):
            try:
                yield
            finally:
                if os.name == "posix":
                    lock.unlink(missing_ok=True)
    except Timeout as error:
        raise RunError(f"Another run is writing {path}. Wait for it, or choose another -o.") from error
