"""Notes tell the user what a reader or writer left out or changed."""

from __future__ import annotations

from collections.abc import Callable

Note = Callable[[str], None]


def ignore(note: str) -> None:
    """The default for callers that want no notes."""


def without_place(note: str) -> str:
    """The message of `place: message`, which many files may share."""
    return note.partition(": ")[2] or note
