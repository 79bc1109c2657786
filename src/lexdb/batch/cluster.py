"""Run tasks on a Dask cluster, whose workers get the database once."""

import hashlib
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa

from lexdb.batch.job import FileVersion, Job, Result, Results, worker_snapshot
from lexdb.batch.pool import in_order
from lexdb.corpus.layout import Layout
from lexdb.corpus.rows import Columns
from lexdb.errors import LexdbError, RunError, needs_extra
from lexdb.store.snapshot import Snapshot
from lexdb.tagging.frames import as_arrow, tag_table
from lexdb.tagging.pipeline import Pipeline, Task
from lexdb.wsd.options import Options

with needs_extra("dask"):
    import distributed
    from distributed.comm.core import CommClosedError

CONNECT_SECONDS = 10
WORKER_SECONDS = 45  # to wait for a worker, when there is none
COPY_SECONDS = 300  # for a worker to wait for a file that it has asked for
_LOST = (CommClosedError, distributed.CancelledError)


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
    """Options and the files that they read, as a worker gets them."""

    options: Options
    database: FileVersion
    weights: FileVersion | None

    @classmethod
    def on(cls, client: distributed.Client | None, options: Options, database: FileVersion) -> "Remote":
        """Send the files to the cluster, unless it has them or every worker can read them in place."""
        remote = cls(options, database, FileVersion.of(options.weights) if options.weights else None)
        for file in filter(None, (database, remote.weights)) if client else ():
            _provide(client, file)
        return remote

    def opened(self) -> tuple[Snapshot, Options]:
        options = replace(self.options, weights=self.weights and _found(self.weights).path)
        return worker_snapshot(_found(self.database)), options

    def run(self, job: Job, task: Task) -> Result:
        snapshot, options = self.opened()
        return replace(job, options=options).run(snapshot, task)

    def tag_partition(
        self,
        frame: Any,
        lang: str | None,
        columns: Columns,
        carried: pa.Schema,
        partition_info: dict[str, Any],
    ) -> Any:
        table, name = as_arrow(frame, columns, index_is_id=False), str(partition_info["number"])
        return _frame(tag_table(Pipeline(*self.opened(), lang), table, columns, carried, name))


def _provide(client: Any, file: FileVersion) -> None:
    once = threading.Lock()

    def send() -> None:
        if once.acquire(blocking=False):
            client.register_plugin(Copy(file))

    if not all(client.run(_has, file).values() or [False]):
        send()
    else:  # a worker that joins later may still ask; the client's own thread must not wait
        client.subscribe_topic(
            Copy.name_for(file), lambda _: threading.Thread(target=send, daemon=True).start()
        )


def _has(file: FileVersion, dask_worker: distributed.Worker) -> bool:
    return Copy.name_for(file) in dask_worker.plugins or file.is_current()


def _found(file: FileVersion) -> FileVersion:
    """The file as this worker knows it. One that lacks it asks the client."""
    try:
        worker, name = distributed.get_worker(), Copy.name_for(file)
    except ValueError:  # Dask's local schedulers have no workers
        return file
    if name not in worker.plugins and not file.is_current():
        worker.log_event(name, "wanted")
    deadline = time.monotonic() + COPY_SECONDS
    while not isinstance(copy := worker.plugins.get(name), Copy) or copy.content is not None:
        if file.is_current() or time.monotonic() > deadline:
            return file
        time.sleep(0.05)
    return FileVersion.of(copy.path)


def run_on_cluster(job: Job, database: FileVersion, tasks: Iterator[Task], address: str) -> Results:
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RunError(f"No Dask scheduler answers at {address}. Start one with: dask scheduler") from error

    def threads() -> int:
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise RunError(f"The cluster has no workers. Start some with: dask worker {address}") from error
        return sum(client.nthreads().values())

    def result(future: Any) -> Any:
        while True:
            with suppress(TimeoutError):
                return future.result(timeout=1)
            threads()

    try:
        threads()
        run = partial(Remote.on(client, job.options, database).run, job)
        yield from in_order(
            lambda task: partial(result, client.submit(run, task, pure=False)), tasks, lambda: 2 * threads()
        )
    except distributed.KilledWorker as error:
        raise RunError(
            "Workers keep dying, perhaps for lack of memory. Try a smaller --batch-words."
        ) from error
    except (Exception, distributed.CancelledError) as error:
        # Once the scheduler is gone, the client fails in many ways.
        if isinstance(error, LexdbError) or (client.status == "running" and not isinstance(error, _LOST)):
            raise
        raise RunError(f"The Dask scheduler at {address} is gone. Start it, and run again.") from error
    finally:
        with suppress(Exception):
            client.close(timeout=1)


def tag_frame(path: Path, options: Options, lang: str | None, columns: Columns, frame: Any) -> Any:
    from dask.dataframe.dispatch import meta_nonempty

    try:
        client = distributed.default_client()
    except ValueError:
        client = None
    carried = columns.types(as_arrow(meta_nonempty(frame._meta), columns, index_is_id=False).schema)
    meta = _frame(Layout("parquet", carried, options.requested).schema.empty_table())
    remote = Remote.on(client, options, FileVersion.of(path))
    return frame.map_partitions(remote.tag_partition, lang, columns, carried, meta=meta).clear_divisions()


def _frame(table: pa.Table) -> Any:
    import pandas

    # Arrow's types do not change with a partition's nulls, as NumPy's would.
    return table.to_pandas(types_mapper=pandas.ArrowDtype)
