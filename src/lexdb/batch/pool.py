"""Run tasks on this machine's cores, and give their results in order."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path

from lexdb.batch.job import FileVersion, Job, Result, Results, worker_snapshot
from lexdb.errors import RunError
from lexdb.store.snapshot import Snapshot
from lexdb.tagging.pipeline import Task

type Pending = Callable[[], Result]  # waits for a result


def in_order(submit: Callable[[Task], Pending], tasks: Iterable[Task], ahead: Callable[[], int]) -> Results:
    """Keep only `ahead()` tasks under way, so that memory stays flat however slow the output is."""
    pending: deque[Pending] = deque()
    for task in tasks:
        pending.append(submit(task))
        room = 0 if task.is_awaited else ahead()
        while len(pending) > room:
            yield pending.popleft()()
    while pending:
        yield pending.popleft()()


def run_here(
    job: Job, snapshot: Snapshot, tasks: Iterator[Task], workers: int, threads: int | None
) -> Results:
    """`threads` are those that the snapshot was opened with."""
    first = []
    for task in tasks:  # workers start only once the input is seen to come faster than it is tagged
        first.append(task)
        if len(first) == workers > 1:
            break
        if task.is_awaited or workers == 1:
            yield from (job.run(snapshot, each) for each in first)
            first.clear()
    if len(first) < 2:
        yield from (job.run(snapshot, each) for each in first)
        return
    tasks = chain(first, tasks)

    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A forked worker starts at once, with all that is loaded here. That is unsafe beside other threads.
    fork = sys.platform == "linux" and threading.active_count() == 1
    source: Snapshot | FileVersion = FileVersion.of(snapshot.path)
    if fork and threads == 1:  # DuckDB's own threads do not survive a fork
        source = snapshot
        with snapshot.cursor() as cursor:
            cursor.execute("SET async_threads = 0")
    pool = ProcessPoolExecutor(
        len(first), multiprocessing.get_context("fork" if fork else "spawn"), _start_worker, (source,)
    )
    finished = False
    try:
        yield from in_order(lambda task: pool.submit(_run, job, task).result, tasks, lambda: 2 * len(first))
        finished = True
    except BrokenProcessPool as error:
        raise RunError(
            "A worker died, perhaps for lack of memory. Try fewer --workers or a smaller --batch-words."
        ) from error
    finally:
        pool.shutdown(wait=finished, cancel_futures=True)


_database: Snapshot | FileVersion  # in a worker


def _run(job: Job, task: Task) -> Result:
    return job.run(_database if isinstance(_database, Snapshot) else worker_snapshot(_database), task)


def _start_worker(database: Snapshot | FileVersion) -> None:
    from threadpoolctl import threadpool_limits

    global _database
    _database = database
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=end_with_parent, daemon=True).start()
    threadpool_limits(1)
    gc.freeze()  # or collecting would copy the memory that is shared with the parent


def end_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def available_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if sys.platform == "win32":
        return min(cores, 61)  # the most that ProcessPoolExecutor takes there
    # A container may see every core of its host and be allowed the time of only a few.
    limit = Path("/sys/fs/cgroup/cpu.max")
    quota, period = limit.read_text().split() if limit.exists() else ("max", "")
    return cores if quota == "max" else min(cores, -(-int(quota) // int(period)))
