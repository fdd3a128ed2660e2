"""Notes tell the user what a reader or writer left out or changed."""

from __future__ import annotations

from collections.abc import Callable

Note = Callable[[str], None]


def ignore(note: str) -> None:
    """The default for callers that want no notes."""
