"""Rows as CSV that a spreadsheet shows as it is written."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

# A spreadsheet computes a cell that starts like this, unless it is a plain number.
_FORMULA = re.compile(r"[\t\r]|\s*[-+=@＋－＝＠]")
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")


def csv_lines(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """Write a table as CSV.

    Args:
        columns: The names in the header.
        rows: The cells of each row by their column. One that is absent or None is left empty.

    Returns:
        The header and then each row. A cell that starts like a formula gets an apostrophe first.
    """
    yield _line(columns)
    for row in rows:
        yield _line(map(row.get, columns))


def _line(cells: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(map(_as_text, cells))
    return line.getvalue()


def _as_text(cell: Any) -> Any:
    is_formula = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula else cell
