"""Processes that do the heavy work. Unlike a thread, one that passes a limit can be killed."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from queue import LifoQueue
from typing import Any, Concatenate, NamedTuple, cast

import psutil
from threadpoolctl import threadpool_limits

import lexdb
from lexdb.batch.pool import end_with_parent
from lexdb.server.limits import Refusal
from lexdb.server.readonly import ReadOnly

WATCH_SECONDS = 0.02


class Allowance(NamedTuple):
    work: str  # as an error names it
    seconds: float
    memory_mb: int
    niceness: int = 0


class Workers:
    def __init__(self, path: Path, count: int, allowance: Allowance) -> None:
        self.count = count
        self._all = [_Worker(path, allowance) for _ in range(count)]
        self._threads = ThreadPoolExecutor(count)
        # The one that worked last has the warmest caches, and a spare never starts until it is needed.
        self._idle: LifoQueue[_Worker] = LifoQueue()
        for worker in self._all:
            self._idle.put(worker)

    async def run[**P, T](
        self, function: Callable[Concatenate[lexdb.Database, P], T], *arguments: P.args, **named: P.kwargs
    ) -> T:
        """Call a module's function, with the database, in the next free process. Cancelling stops it."""
        call, unwanted = (function, arguments, named), threading.Event()
        try:
            return cast(T, await asyncio.wrap_future(self._threads.submit(self._call, call, unwanted)))
        finally:
            unwanted.set()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._all:
            worker.stop()

    def _call(self, call: object, unwanted: threading.Event) -> Any:
        worker = self._idle.get()
        try:
            return worker.call(call, unwanted)
        finally:
            self._idle.put(worker)


class _Worker:
    def __init__(self, path: Path, allowance: Allowance) -> None:
        self._path, self._allowance = path, allowance
        self._process: multiprocessing.process.BaseProcess | None = None

    def call(self, call: object, unwanted: threading.Event) -> Any:
        try:
            if not (self._process and self._process.is_alive()):
                self._start()
            self._pipe.send(call)
            self._watch(unwanted)
            outcome = self._pipe.recv()
            # What one call leaves behind must not count against the next.
            if self._memory_mb() > self._allowance.memory_mb / 2:
                self.stop()
        except (EOFError, OSError, psutil.Error) as error:
            self.stop()
            raise Refusal(503, f"{self._allowance.work} ended its worker process. Try again.") from error
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def stop(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, self._path, self._allowance), daemon=True)
        with theirs:
            process.start()
        self._process, self._status = process, psutil.Process(process.pid)
        self._pipe.recv()  # starting takes none of the first call's time

    def _watch(self, unwanted: threading.Event) -> None:
        work, seconds, memory_mb, _ = self._allowance
        deadline = time.monotonic() + seconds
        while not self._pipe.poll(WATCH_SECONDS):
            if unwanted.is_set():
                self.stop()
                raise CancelledError
            late = time.monotonic() > deadline
            if late or self._memory_mb() > memory_mb:
                self.stop()
                limit = f"time limit of {seconds:g} s" if late else f"memory limit of {memory_mb:,} MB"
                raise Refusal(400, f"{work} passed the {limit} and was stopped. Ask for less at once.")

    def _memory_mb(self) -> float:
        return self._status.memory_info().rss / 2**20


def _work(pipe: Connection, path: Path, allowance: Allowance) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server answers Ctrl-C
    threading.Thread(target=end_with_parent, daemon=True).start()
    threadpool_limits(1)  # BLAS's own threads would spin on the other workers' cores
    gc.set_threshold(100_000)  # almost nothing here has cycles
    if hasattr(os, "nice"):
        os.nice(allowance.niceness)
    database = ReadOnly(path, threads=1)
    with suppress(EOFError, BrokenPipeError):
        pipe.send(None)
        while True:
            function, arguments, named = pipe.recv()
            try:
                outcome = function(database, *arguments, **named)
            except (lexdb.LexdbError, Refusal) as error:
                outcome = error
            except Exception:
                traceback.print_exc()
                outcome = Refusal(
                    500, f"{allowance.work} failed inside lexdb. The server's log has the cause."
                )
            pipe.send(outcome)
