import itertools
import multiprocessing
import os
import time
from contextlib import closing

import pytest

from discourse_plugins.cli.workers import BACKLOG, map_in_order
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


def test_a_worker_that_dies_is_reported():
    with pytest.raises(DiscourseError, match="a worker process died"):
        list(map_in_order(fatal_at_three, range(10), 2))
    assert multiprocessing.active_children() == []
