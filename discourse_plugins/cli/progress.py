"""A progress bar that appears once work has proved long."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr
from typing import Any

DELAY_SECONDS = 1.0


class ProgressBar(ExitStack):
    """Counts characters, on standard error if that is a terminal."""

    def __init__(self, total: Callable[[], int | None]) -> None:
        super().__init__()
        self.is_wanted = sys.stderr is not None and sys.stderr.isatty()
        self._total = total
        self._start = time.monotonic()
        self._count = 0
        self._bar: Any = None
        self._lock = threading.Lock()  # the thread that reads counts the documents that it skips

    def advance(self, characters: int) -> None:
        with self._lock:
            self._count += characters
            if self._bar is not None:
                self._bar.update(characters)
            elif self.is_wanted and time.monotonic() - self._start >= DELAY_SECONDS:
                self._show()

    def make_way(self) -> None:
        """Call this before printing a result, which may go to the same terminal."""
        if self._bar is not None and sys.stdout is not None and sys.stdout.isatty():
            self._bar.clear()

    def _show(self) -> None:
        from tqdm import tqdm  # short work never pays for the import
        from tqdm.contrib import DummyTqdmFile

        tqdm.monitor_interval = 0  # no thread, since workers may yet be forked
        self._bar = self.enter_context(
            tqdm(
                total=self._total(),
                initial=self._count,
                unit=" characters",
                unit_scale=True,
                miniters=1,
                leave=False,
            )
        )
        self.enter_context(redirect_stderr(DummyTqdmFile(sys.stderr)))  # messages go above it
