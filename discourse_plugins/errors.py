"""Errors that say where a problem is, what caused it and what to do next."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class DiscourseError(Exception):
    """A problem that the user can mend. It prints as `file:line: cause. Remedy.`"""

    def __init__(
        self,
        cause: str,
        *,
        remedy: str | None = None,
        file: str | PathLike[str] | None = None,
        line: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedy = remedy
        self.file = file
        self.line = line

    def __str__(self) -> str:
        if self.file is None:
            place = "" if self.line is None else f"line {self.line}: "
        else:
            place = f"{self.file}: " if self.line is None else f"{self.file}:{self.line}: "
        return f"{place}{self.cause}." + (f" {self.remedy}" if self.remedy else "")


class DocumentError(DiscourseError, ValueError):
    """A document's layers contradict its text or each other."""


class FormatError(DiscourseError, ValueError):
    """A file does not follow its format."""


class InputError(DiscourseError):
    """A file or folder is missing, unreadable or past a limit."""


class ModelError(DiscourseError):
    """A model is missing, damaged, or cannot do what was asked."""


@contextmanager
def located(file: str | PathLike[str] | None = None, line: int | None = None) -> Iterator[None]:
    """Give this place to any DiscourseError raised inside that has none yet."""
    try:
        yield
    except DiscourseError as error:
        if error.file is None:
            error.file = file
            error.line = line if error.line is None else error.line
        raise
