"""Processes that do tasks in parallel, give results in order, and never outlive the command."""

from __future__ import annotations

import multiprocessing
import multiprocessing.connection
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from discourse_plugins.errors import DiscourseError
from discourse_plugins.extensions import load_extensions

Task = TypeVar("Task")
Result = TypeVar("Result")
Progress = Callable[[int], object]

# How many tasks for each worker may be read ahead of the oldest result. It bounds memory.
BACKLOG = 16
# The executor refuses more on Windows, which can wait on only so many handles.
_MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize
_POLL_SECONDS = 0.1
_END = object()

# In a worker, what it does to each task. It is sent once, and so its model is loaded once.
_work: Callable[[Any], Any]
# In a worker, how many cores there are for each unfinished task. The parent keeps it current.
_cores_a_task: Any = None


def cores_for_task() -> int:
    """How many cores a worker's task may use now: its own, and a share of idle workers' cores."""
    return 1 if _cores_a_task is None else _cores_a_task.value


def map_in_order(
    work: Callable[[Task, Progress | None], Result],
    tasks: Iterable[Task],
    jobs: int,
    progress: Progress | None = None,
) -> Generator[Result, None, None]:
    """Do tasks in other processes.

    Args:
        work: Called as `work(task, progress)`. It, the tasks and the results must pickle.
        tasks: Read on another thread, so that results go on coming while the input pauses.
        jobs: The number of processes.
        progress: Is told here, in sums, the amounts that `work` reports.

    Returns:
        The results, in the order of the tasks. Close the generator to stop the workers.
    """
    jobs, remaining = min(jobs, _MOST_WORKERS), iter(tasks)
    amount_done: Any = multiprocessing.Value("q", 0) if progress else None
    amount_told = 0
    pending: deque[Future[Result]] = deque()
    cores_a_task = multiprocessing.RawValue("i", 1)
    with _pool(jobs, work, amount_done, cores_a_task) as (executor, workers):
        reading: Future[Any] | None = _read_next(remaining)
        while reading or pending:
            has_room = len(pending) < BACKLOG * jobs
            awaited = [pending[0]] if pending else []
            awaited += [reading] if reading and has_room else []
            if not wait(awaited, _POLL_SECONDS, FIRST_COMPLETED).done:
                # The executor waits for ever on a worker that died while sending its result.
                _check_alive(workers)
            is_ready = bool(pending) and pending[0].done()
            if progress:
                amount = amount_done.get_obj().value  # a dead worker may hold the lock
                progress(amount - amount_told)
                amount_told = amount
            if reading and has_room and reading.done():
                if (task := reading.result()) is _END:
                    reading = None
                else:
                    pending.append(executor.submit(_do, task))
                    reading = _read_next(remaining)
            cores_a_task.value = max(1, jobs // max(1, sum(not each.done() for each in pending)))
            if is_ready:
                yield pending.popleft().result()


@contextmanager
def _pool(jobs: int, *for_workers: Any) -> Iterator[tuple[ProcessPoolExecutor, list[BaseProcess]]]:
    """An executor whose workers have started, and are stopped even half-way through a task."""
    others = set(multiprocessing.active_children())
    executor = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=for_workers)

    def workers() -> list[BaseProcess]:
        return [child for child in multiprocessing.active_children() if child not in others]

    try:
        # Workers start before any thread reads: a fork copies no thread, but does copy its locks.
        with _interrupts_held():
            started = [executor.submit(os.getpid) for _ in range(jobs)]
        for each in started:
            each.result()
        yield executor, workers()
    except BrokenProcessPool:
        raise DiscourseError(
            "a worker process died, perhaps for want of memory",
            remedy="Try fewer --jobs. With -o DIR, --resume keeps what is done.",
        ) from None
    finally:
        for worker in workers():
            worker.kill()
        # While this end of its pipe is open, the executor waits for the rest of a cut result.
        executor._result_queue._writer.close()  # type: ignore[attr-defined]
        executor.shutdown()


def _check_alive(workers: list[BaseProcess]) -> None:
    if multiprocessing.connection.wait([worker.sentinel for worker in workers], 0):
        raise BrokenProcessPool


def _read_next(tasks: Iterator[Any]) -> Future[Any]:
    """The next task, or `_END`. An executor's thread would keep the command from ending."""
    future: Future[Any] = Future()

    # Python aborts at exit if it closes a stream that is being read. It closes none that a
    # running function still refers to.
    def read(standard_input: object) -> None:
        try:
            future.set_result(next(tasks, _END))
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=read, args=(sys.stdin,), daemon=True).start()
    return future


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


def _start_worker(
    work: Callable[[Any, Progress | None], Any], amount_done: Any, cores_a_task: Any
) -> None:
    global _work, _cores_a_task
    _cores_a_task = cores_a_task
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C for all
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    load_extensions()  # a task may have their layers
    progress = None if amount_done is None else partial(_add, amount_done)
    _work = lambda task: work(task, progress)  # noqa: E731


def _do(task: Any) -> Any:
    return _work(task)


def _add(total: Any, amount: int) -> None:
    with total.get_lock():
        total.value += amount


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
