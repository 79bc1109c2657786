"""What the endpoints share: the database, and the three places where work is done."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, Request, Response

import lexdb
from lexdb.explore.formats import as_json
from lexdb.server import jobs, sharing
from lexdb.server.batching import Batcher, Job
from lexdb.server.limits import Limits, Queue
from lexdb.server.readonly import ReadOnly
from lexdb.server.workers import Allowance, Workers
from lexdb.store.location import for_database

READERS = 4
SQL_WORKERS = 2  # so that one runaway query holds up no other
SQL_NICENESS = 10


class Service:
    """Tagging, SQL and lookups each have their own queue and workers, so none can stall another."""

    def __init__(
        self,
        database: lexdb.Database,
        limits: Limits,
        workers: int,
        weights: Path | None,
        wordnets_only: bool,
    ) -> None:
        with database, suppress(lexdb.NotLoadedError):
            database.snapshot()  # brings an outdated file up to date, which nothing may do from here on
        self.database = (sharing.WordnetsOnly if wordnets_only else ReadOnly)(database.path)
        self.limits, self.weights = limits, weights
        self._public = sharing.PublicCopy(self.database) if wordnets_only else None
        tagging = Allowance("Tagging", limits.tag_seconds, limits.tag_memory_mb)
        self._taggers = Workers(database.path, workers, tagging)
        self._batcher = Batcher(self._taggers, Queue("tagging", limits.queue))
        querying = Allowance("The query", limits.sql_seconds, limits.sql_memory_mb, SQL_NICENESS)
        self._queriers = Workers((self._public or database).path, SQL_WORKERS, querying)
        self._sql_queue = Queue("SQL", limits.sql_queue)
        self._readers = ThreadPoolExecutor(READERS)
        self._read_queue = Queue("lookups", limits.queue)

    def languages(self) -> list[str]:
        """Those that can be tagged, English first."""
        loaded = self.database.sql("SELECT DISTINCT lang FROM lexicons ORDER BY lang <> 'en', lang")["lang"]
        if not loaded:
            raise lexdb.NotLoadedError("No wordnet is loaded. Run: lexdb ingest wordnet")
        return loaded

    async def warm_up(self) -> None:
        """Have each worker load its models, so that the first request is as quick as any."""
        lang, count = self.languages()[0], self._taggers.count
        await asyncio.gather(
            *(
                self._taggers.run(jobs.tag, [["The dog ran."]], lang, weights=self.weights)
                for _ in range(count)
            )
        )

    async def read(self, question: Callable[[lexdb.Database], object]) -> Response:
        """Answer with the JSON of a quick call of the API."""
        with self._read_queue.place():
            body = await asyncio.wrap_future(self._readers.submit(lambda: as_json(question(self.database))))
        return json_response(body)

    async def batched(self, job: Job, texts: list[str], options: dict[str, Any]) -> list[bytes]:
        """Each text's JSON from a job of the tagging workers. All that they explain passes through here."""
        answers = await self._batcher.tag(texts, options, job)
        if not (self._public and options.get("explain")):
            return answers
        method = options["method"]
        return await asyncio.to_thread(
            lambda: [sharing.without_private_words(each, method) for each in answers]
        )

    async def sql(self, query: str, format: str | None, limit: int | None) -> bytes:
        with self._sql_queue.place():
            await asyncio.to_thread(self._public.update if self._public else self.database.snapshot)
            return await self._queriers.run(jobs.sql, query, format, limit, self.limits)

    async def tell(self, message: str) -> str:
        """An error's message, as this server's callers should have it."""
        if not self._public:
            return for_database(message, self.database.path)
        return await asyncio.to_thread(sharing.without_private_names, message, self.database, self.weights)

    def close(self) -> None:
        self._taggers.close()
        self._queriers.close()
        self._readers.shutdown(wait=False, cancel_futures=True)
        if self._public:
            self._public.close()


def json_response(body: bytes) -> Response:
    return Response(body, media_type="application/json")


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Served = Annotated[Service, Depends(_service)]
