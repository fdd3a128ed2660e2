"""Sharing one document's windows among threads, while the calling thread decodes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# No more results than this wait in memory.
ITEMS_A_BATCH = 64


def map_on_cores(
    work: Callable[[Item], Result], items: Sequence[Item], cores: Callable[[], int]
) -> Iterator[Result]:
    """Give `work`'s result for each item, in order, while other threads work on later items.

    Args:
        work: It must release the GIL for most of its time, as ONNX Runtime does.
        items: All that there is to do.
        cores: Says, before each batch, how many threads may be busy. The caller's is one of them.
    """
    for start in range(0, len(items), ITEMS_A_BATCH):
        batch = items[start : start + ITEMS_A_BATCH]
        helpers = min(cores(), len(batch)) - 1
        yield from _with_helpers(work, batch, helpers) if helpers > 0 else map(work, batch)


def _with_helpers(
    work: Callable[[Item], Result], items: Sequence[Item], helpers: int
) -> Iterator[Result]:
    pool = ThreadPoolExecutor(helpers)
    try:
        futures = [pool.submit(work, item) for item in items]
        own: dict[int, Result] = {}
        untried = iter(range(len(items)))
        for number, future in enumerate(futures):
            # Rather than wait, this thread takes over an item that no helper has begun.
            while not future.done() and (later := next(untried, None)) is not None:
                if futures[later].cancel():
                    own[later] = work(items[later])
            yield own.pop(number) if future.cancelled() else future.result()
    finally:
        pool.shutdown(cancel_futures=True)
