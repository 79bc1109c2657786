"""Which requests share a call of the engine."""

import asyncio

from hypothesis import given
from hypothesis import strategies as st

from lexdb.server.batching import BATCH_CHARS, Batcher
from lexdb.server.limits import Queue


class Echo:
    """Stands in for the worker processes, and notes each call."""

    def __init__(self, count):
        self.count, self.calls = count, []

    async def run(self, _, requests, method):
        self.calls.append(requests)
        await asyncio.sleep(0)
        return [[(method, text) for text in texts] for texts in requests]


def tag_together(workers, requests):
    async def send():
        batcher = Batcher(workers, Queue("tagging", 1000))
        return await asyncio.gather(*(batcher.tag(texts, {"method": method}) for texts, method in requests))

    return asyncio.run(send())


def test_waiting_requests_share_one_call():
    workers = Echo(1)
    tag_together(workers, [([str(number)], "a") for number in range(32)])
    assert len(workers.calls) <= 2


def test_a_small_request_does_not_wait_for_all_of_a_large_one():
    workers = Echo(1)
    tag_together(workers, [(["x" * BATCH_CHARS] * 10, "a"), (["small"], "a")])
    assert workers.calls.index([["small"]]) <= 1


TEXTS = st.lists(st.sampled_from([0, 1, 50, 30_000, 150_000]).map("x".__mul__), max_size=8)


@given(st.integers(1, 4), st.lists(st.tuples(TEXTS, st.sampled_from("ab")), max_size=8))
def test_every_text_comes_back_in_its_place_with_its_own_options(count, requests):
    expected = [[(method, text) for text in texts] for texts, method in requests]
    assert tag_together(Echo(count), requests) == expected
