import itertools
import multiprocessing
import os
import threading
import time
from contextlib import closing
from multiprocessing.connection import Connection

import pytest

from discourse_plugins.cli.workers import BACKLOG, cores_for_task, map_in_order
from discourse_plugins.errors import DiscourseError


def slow_at_first(number, progress):
    time.sleep(0.3 if number == 0 else 0)
    return number


def fatal_at_three(number, progress):
    return os._exit(9) if number == 3 else number


def test_a_slow_task_keeps_its_place_and_bounds_what_is_read():
    numbers = itertools.count()
    with closing(map_in_order(slow_at_first, numbers, 2)) as results:
        assert next(results) == 0
        assert next(numbers) <= 2 * BACKLOG + 2
        assert next(results) == 1
    assert multiprocessing.active_children() == []


def endless_after_the_first(number, progress):
    return threading.Event().wait() if number else number


def fatal_while_answering(number, progress):
    """Leaves the start of a long message in the pipe of results, as a kill at that moment does."""

    def send_a_part(connection, data, *rest):
        os.write(connection.fileno(), (1000).to_bytes(4, "big"))
        os._exit(9)

    Connection.send_bytes = send_a_part


class Counting:
    """Counts the tasks that this copy of it has done."""

    count = 0

    def __call__(self, number, progress):
        progress(number)
        self.count += 1
        return os.getpid(), self.count


@pytest.mark.parametrize(
    ("work", "tasks"),
    [
        (fatal_at_three, range(10)),
        (fatal_at_three, [3, *["too long for a pipe" * 100_000] * 10]),
        (fatal_while_answering, [0]),
    ],
)
def test_a_worker_that_dies_is_reported(work, tasks):
    with pytest.raises(DiscourseError, match="a worker process died"):
        list(map_in_order(work, tasks, 2))
    assert multiprocessing.active_children() == []


def test_closing_stops_workers_in_the_middle_of_their_tasks():
    with closing(map_in_order(endless_after_the_first, range(10), 2)) as results:
        assert next(results) == 0
    assert multiprocessing.active_children() == []


def test_a_worker_keeps_one_copy_of_the_work_and_all_progress_arrives():
    amounts = []
    results = list(map_in_order(Counting(), range(20), 2, amounts.append))
    assert (sum(dict(results).values()), sum(amounts)) == (20, sum(range(20)))


def test_an_error_in_reading_the_tasks_is_raised():
    with pytest.raises(ZeroDivisionError):
        list(map_in_order(slow_at_first, (1 // number for number in (1, 0)), 2))


def until_it_has_every_core(number, progress):
    for _ in range(3000):
        if number or cores_for_task() == 3:
            return True
        time.sleep(0.01)
    return False


def test_a_task_gets_the_cores_of_workers_that_have_finished():
    assert list(map_in_order(until_it_has_every_core, range(5), 3)) == [True] * 5
