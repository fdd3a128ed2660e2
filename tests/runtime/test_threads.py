import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from discourse_plugins.runtime.threads import ITEMS_A_BATCH, map_on_cores


@given(st.integers(0, 3 * ITEMS_A_BATCH), st.integers(1, 4))
def test_each_item_is_done_once_and_results_are_in_order(count, cores):
    done = []

    def work(number):
        done.append((number, threading.get_ident()))
        return -number

    assert list(map_on_cores(work, range(count), lambda: cores)) == [-n for n in range(count)]
    assert sorted(number for number, _ in done) == list(range(count))
    assert len({thread for number, thread in done if number < ITEMS_A_BATCH}) <= cores


def test_later_items_are_done_while_the_caller_is_busy_with_the_first():
    last_is_done = threading.Event()
    results = map_on_cores(lambda n: n == 9 and last_is_done.set(), range(10), lambda: 2)
    next(results)
    assert last_is_done.wait(30)


def test_the_caller_works_while_it_waits_for_a_helper():
    both = threading.Barrier(2, timeout=30)
    assert sorted(map_on_cores(lambda _: both.wait(), range(2), lambda: 2)) == [0, 1]


def test_an_error_reaches_the_caller_and_leaves_no_thread():
    before = set(threading.enumerate())
    with pytest.raises(ZeroDivisionError):
        list(map_on_cores(lambda n: 1 / (n - 3), range(20), lambda: 3))
    assert set(threading.enumerate()) <= before
