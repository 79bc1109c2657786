"""How much one request may ask for, and how much may wait."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    body_mb: int = 4
    ranked_chars: int = 100_000  # with top or explain, an answer is hundreds of times as long as its text
    tag_seconds: float = 120
    tag_memory_mb: int = 4096  # of one worker, with the models that it has loaded
    sql_rows: int = 100_000
    sql_result_mb: int = 64
    sql_seconds: float = 10
    sql_memory_mb: int = 1024
    queue: int = 256  # places for tagging, and as many for lookups
    sql_queue: int = 16


class Refusal(Exception):
    """An answer other than 200 that the server means to give."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(status, message)
        self.status, self.message = status, message


class Queue:
    """Counts the work that is waiting or running. Only the event loop uses it."""

    def __init__(self, name: str, size: int) -> None:
        self._name, self._size, self._taken = name, size, 0

    @contextmanager
    def place(self, count: int = 1) -> Iterator[None]:
        if self._taken and self._taken + count > self._size:
            raise Refusal(
                503, f"The queue for {self._name} is full ({self._size} places). Try again shortly."
            )
        self._taken += count
        try:
            yield
        finally:
            self._taken -= count
