"""Share the engine's batches among requests. One call costs about as much as dozens of sentences."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from lexdb.server import jobs
from lexdb.server.limits import Queue
from lexdb.server.workers import Workers

BATCH_CHARS = 100_000
RETURN_SECONDS = 0.0005  # about what it takes to send one answer and to read one request
LONGEST_PAUSE = 0.01
TEXT_CHARS = 20  # what a text costs beyond its length, so that empty ones are not free

# It runs in a worker, and gives for each request the answers to its texts, or its error.
Job = Callable[..., list[list[bytes] | Exception]]


@dataclass
class _Part:
    """Texts of one request that go to the engine together."""

    texts: list[str]
    work: tuple[Job, dict[str, Any]]  # with its options
    size: int
    answer: asyncio.Future[list[bytes]]


class Batcher:
    """A request goes to a free worker at once. Those that find none free go together to the next."""

    def __init__(self, workers: Workers, queue: Queue) -> None:
        self._workers, self._queue = workers, queue
        self._waiting: deque[_Part] = deque()
        self._running: dict[asyncio.Task[None], int] = {}  # with the number of its parts

    async def tag(self, texts: list[str], options: dict[str, Any], job: Job = jobs.tag) -> list[bytes]:
        """What the job gives for each text: by default its sentences, as a JSON array."""
        # A large request has a part per worker under way, and small ones get their turns between its parts.
        turns = asyncio.Semaphore(self._workers.count)

        async def tag_part(part: list[str]) -> list[bytes]:
            async with turns:
                answer = asyncio.get_running_loop().create_future()
                self._waiting.append(_Part(part, (job, options), _size(part), answer))
                self._dispatch()
                return list(await answer)

        with self._queue.place(1 + _size(texts) // BATCH_CHARS):
            tasks = [asyncio.create_task(tag_part(part)) for part in _cut(texts, self._workers.count)]
            try:
                return [json for part in await asyncio.gather(*tasks) for json in part]
            finally:
                for task in tasks:
                    task.cancel()

    def _dispatch(self) -> None:
        while self._waiting and len(self._running) < self._workers.count:
            batch = self._next_batch()
            task = asyncio.create_task(self._run(batch))
            self._running[task] = len(batch)
            task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        del self._running[task]
        self._dispatch()

    def _next_batch(self) -> list[_Part]:
        """The oldest part, and those with its options that fit beside it, up to one worker's share."""
        share = (len(self._waiting) + sum(self._running.values())) / self._workers.count
        batch = [self._waiting.popleft()]
        room = BATCH_CHARS - batch[0].size
        for _ in range(len(self._waiting)):
            part = self._waiting.popleft()
            if len(batch) < share and part.size <= room and part.work == batch[0].work:
                batch.append(part)
                room -= part.size
            else:
                self._waiting.append(part)
        return batch

    async def _run(self, batch: list[_Part]) -> None:
        job, options = batch[0].work
        try:
            outcomes = await self._workers.run(job, [part.texts for part in batch], **options)
        except Exception as error:
            outcomes = [error] * len(batch)
        for part, outcome in zip(batch, outcomes, strict=True):
            if part.answer.cancelled():
                continue
            if isinstance(outcome, Exception):
                part.answer.set_exception(outcome)
            else:
                part.answer.set_result(outcome)
        if len(batch) > 1:  # busy clients ask again at once, and so join the very next batch
            await asyncio.sleep(min(RETURN_SECONDS * len(batch), LONGEST_PAUSE))


def _size(texts: list[str]) -> int:
    return sum(map(len, texts)) + TEXT_CHARS * len(texts)


def _cut(texts: list[str], workers: int) -> Iterator[list[str]]:
    """Parts of about equal size, as many for each worker, unless they would be too small to pay."""
    total = _size(texts)
    count = workers * -(-total // (workers * BATCH_CHARS)) or 1
    target = max(total / count, BATCH_CHARS / 10)
    start = size = 0
    for end, text in enumerate(texts, 1):
        size += len(text) + TEXT_CHARS
        if size >= target or end == len(texts):
            yield texts[start:end]
            start, size = end, 0
