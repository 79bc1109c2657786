"""Run tasks on a Dask cluster, whose workers get the database once."""

import hashlib
import shutil
import tempfile
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from lexdb.batch.cutting import Reading
from lexdb.batch.job import FileVersion, Job, Result, Task, worker_snapshot
from lexdb.batch.pool import in_order
from lexdb.batch.tables import as_arrow, tag_table
from lexdb.errors import LexdbError, needs_extra

with needs_extra("dask"):
    import distributed
    from distributed.comm.core import CommClosedError

CONNECT_SECONDS = 10


class Copy(distributed.WorkerPlugin):
    """A file for every worker. The scheduler keeps it for those that join or restart later."""

    idempotent = True

    def __init__(self, file: FileVersion) -> None:
        self.name = self.name_for(file)
        self.content: bytes | None = file.path.read_bytes()

    @staticmethod
    def name_for(file: FileVersion) -> str:
        return f"lexdb-{hashlib.sha256(ascii(file).encode()).hexdigest()[:16]}"

    def setup(self, worker: distributed.Worker) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="lexdb-", dir=worker.local_directory)) / "copy"
        self.path.write_bytes(self.content or b"")
        self.content = None

    def teardown(self, worker: distributed.Worker) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)


@dataclass(frozen=True)
class Remote:
    """A job, with the files that it reads."""

    job: Job
    database: FileVersion
    weights: FileVersion | None

    @classmethod
    def on(cls, client: distributed.Client | None, job: Job, database: FileVersion) -> "Remote":
        """Send the files to the cluster, unless it has them or every worker can read them in place."""
        remote = cls(job, database, FileVersion.of(job.options.weights) if job.options.weights else None)
        for file in filter(None, (database, remote.weights)):
            if client and not all(client.run(_has, file).values() or [False]):
                client.register_plugin(Copy(file))
        return remote

    def run(self, task: Task) -> Result:
        return self._job().run(worker_snapshot(_found(self.database)), task)

    def tag_partition(self, frame: Any, reading: Reading, partition_info: dict[str, Any]) -> Any:
        table = as_arrow(frame, reading.columns)
        snapshot = worker_snapshot(_found(self.database))
        return _frame(tag_table(snapshot, self._job(), reading, table, str(partition_info["number"])))

    def _job(self) -> Job:
        weights = self.weights and _found(self.weights).path
        return replace(self.job, options=replace(self.job.options, weights=weights))


def _has(file: FileVersion, dask_worker: distributed.Worker) -> bool:
    return Copy.name_for(file) in dask_worker.plugins or file.is_current()


def _found(file: FileVersion) -> FileVersion:
    """The file as this worker knows it."""
    try:
        copy = distributed.get_worker().plugins.get(Copy.name_for(file))
    except ValueError:  # Dask's local schedulers have no workers
        return file
    return FileVersion.of(copy.path) if isinstance(copy, Copy) else file


def run_on_cluster(
    job: Job, database: FileVersion, tasks: Iterator[Task], address: str
) -> Generator[Result, None, None]:
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise LexdbError(f"No Dask scheduler answers at {address}. Start one with: dask scheduler") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
        except TimeoutError as error:
            raise LexdbError(f"The cluster has no workers. Start some with: dask worker {address}") from error
        try:
            remote = Remote.on(client, job, database)
            yield from in_order(
                lambda task: client.submit(remote.run, task, pure=False),
                tasks,
                lambda: 2 * sum(client.nthreads().values()),
            )
        except (
            distributed.KilledWorker,
            distributed.CancelledError,
            CommClosedError,
        ) as error:
            raise LexdbError(f"The cluster failed: {error}") from error


def tag_frame(job: Job, database: FileVersion, reading: Reading, frame: Any) -> Any:
    from dask.dataframe.dispatch import meta_nonempty

    try:
        client = distributed.default_client()
    except ValueError:
        client = None
    types = as_arrow(meta_nonempty(frame._meta), reading.columns).schema
    job = replace(job, layout=replace(job.layout, carried=reading.columns.carried([types])))
    meta = _frame(job.layout.schema.empty_table())
    return frame.map_partitions(
        Remote.on(client, job, database).tag_partition, reading, meta=meta
    ).clear_divisions()


def _frame(table: pa.Table) -> Any:
    import pandas

    # Arrow's types do not change with a partition's nulls, as NumPy's would.
    return table.to_pandas(types_mapper=pandas.ArrowDtype)
