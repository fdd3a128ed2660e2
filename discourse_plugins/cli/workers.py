"""Processes that do tasks in parallel, give results in order, and never outlive the command.

The standard pools cannot stop a task half-way, and outlive a parent that is killed.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from discourse_plugins.errors import DiscourseError

Task = TypeVar("Task")
Result = TypeVar("Result")
Progress = Callable[[int], object]

# How many results for each worker may wait for an earlier, slower one. It bounds memory.
BACKLOG = 16

_PROGRESS, _RESULT, _FAILURE = range(3)


def map_in_order(
    work: Callable[[Task, Progress | None], Result],
    tasks: Iterable[Task],
    jobs: int,
    progress: Progress | None = None,
) -> Generator[Result, None, None]:
    """`work(task, progress)` for each task. Close the generator to stop the workers."""
    numbered = enumerate(tasks)
    workers: dict[Connection, multiprocessing.Process] = {}
    busy: dict[Connection, int] = {}
    results: dict[int, Result] = {}
    given = 0
    try:
        while True:
            # Workers get their next tasks first, so that they run while results are written.
            while len(busy) < jobs and len(results) < BACKLOG * jobs:
                if (numbered_task := next(numbered, None)) is None:
                    break
                idle = next((worker for worker in workers if worker not in busy), None)
                worker = idle or _start_worker(work, progress is not None, workers)
                busy[worker], task = numbered_task
                if not worker.poll():  # or it has died, which the next read reports
                    worker.send(task)
            if given in results:
                yield results.pop(given)
                given += 1
                continue
            if not busy:
                return
            for ready in wait(busy):
                assert isinstance(ready, Connection)
                kind, value = _receive(ready)
                if kind == _RESULT:
                    results[busy.pop(ready)] = value
                elif kind == _FAILURE:
                    raise value
                elif progress:
                    progress(value)
    finally:
        for process in workers.values():
            process.kill()
        for process in workers.values():
            process.join()


def _start_worker(
    work: Callable[..., Any], reports: bool, workers: dict[Connection, multiprocessing.Process]
) -> Connection:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=(work, theirs, reports), daemon=True)
    with _interrupts_held(), theirs:
        process.start()
        workers[ours] = process
    return ours


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Ctrl-C waits for the end of the block. A process that is started in it never gets one."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _receive(worker: Connection) -> tuple[int, Any]:
    try:
        return worker.recv()
    except (EOFError, OSError):
        raise DiscourseError(
            "a worker process died, perhaps for want of memory",
            remedy="Try fewer --jobs. With -o DIR, --resume keeps what is done.",
        ) from None


def _serve(work: Callable[..., Any], parent: Connection, reports: bool) -> None:
    def report(amount: int) -> None:
        parent.send((_PROGRESS, amount))

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                parent.send((_RESULT, work(parent.recv(), report if reports else None)))
            except DiscourseError as error:
                parent.send((_FAILURE, error))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
