"""Run tasks on this machine's cores, and give their results in order."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Protocol

from lexdb.batch.job import FileVersion, Job, Result, Task, worker_snapshot
from lexdb.errors import LexdbError
from lexdb.store.snapshot import Snapshot


class Pending(Protocol):
    def result(self) -> Result: ...


def in_order(
    submit: Callable[[Task], Pending], tasks: Iterable[Task], ahead: Callable[[], int]
) -> Generator[Result, None, None]:
    """Keep only `ahead()` tasks under way, so that memory stays flat however slow the output is."""
    pending: deque[Pending] = deque()
    for task in tasks:
        pending.append(submit(task))
        if len(pending) > ahead():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def run_here(
    job: Job, snapshot: Snapshot, tasks: Iterator[Task], workers: int
) -> Generator[Result, None, None]:
    """`snapshot` must have been opened with one thread."""
    first = list(islice(tasks, workers))
    tasks = chain(first, tasks)
    if len(first) < 2:
        yield from (job.run(snapshot, task) for task in tasks)
        return

    import multiprocessing
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # A forked worker starts at once, with all that is loaded here. That is unsafe beside other threads.
    fork = sys.platform == "linux" and threading.active_count() == 1
    if fork:
        job.warm_up(snapshot, first[0])
        with snapshot.cursor() as cursor:
            cursor.execute("SET async_threads = 0")
    source = snapshot if fork else FileVersion.of(snapshot.path)
    pool = ProcessPoolExecutor(
        len(first), multiprocessing.get_context("fork" if fork else "spawn"), _start_worker, (source,)
    )
    finished = False
    try:
        yield from in_order(lambda task: pool.submit(_run, job, task), tasks, lambda: 2 * len(first))
        finished = True
    except BrokenProcessPool as error:
        raise LexdbError(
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
