"""JSON files: one object a line, read as a stream, or values laid out over many lines."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from discourse_plugins.errors import DiscourseError, FormatError
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.formats.text import BOM, check_decoded, read_ahead, too_large
from discourse_plugins.structures.document import Document

_VALUE_START = re.compile(r"[^\s\ufeff]")
_OBJECT_START = re.compile(r'\{\s*"')


def read_json(
    lines: Iterable[str], id: str, encoding: str, on_error: Callable[[DiscourseError], None]
) -> Iterator[Document]:
    """Documents without an id of their own are `id`, `id-2`, `id-3` and so on."""
    positions = itertools.count(1)
    for line, value in _values(iter(lines), encoding):
        for obj in value if isinstance(value, list) and value else [value]:
            position = next(positions)
            try:
                if isinstance(obj, DiscourseError):
                    raise obj
                document = from_json(obj, id if position == 1 else f"{id}-{position}")
            except DiscourseError as error:
                error.line = error.line or line
                on_error(error)
            else:
                yield document


def _values(lines: Iterator[str], encoding: str) -> Iterator[tuple[int, Any]]:
    """Each value with its line, or an error in its place."""
    rows = ((number, line) for number, line in enumerate(lines, 1) if _VALUE_START.search(line))
    for number, line in itertools.islice(rows, 1):
        values = _decode(line, number, encoding)
        if isinstance(values[-1][1], DiscourseError):
            # Either a value that goes on below, or a bad line among good ones.
            rest, is_all = read_ahead(lines)
            has_objects = any(map(_OBJECT_START.match, rest))
            if is_all:
                whole = _decode("".join([line, *rest]), number, encoding)
                if not (has_objects and isinstance(whole[-1][1], DiscourseError)):
                    yield from whole
                    return
            elif not has_objects:
                raise too_large()
            rows = ((at, row) for at, row in enumerate(itertools.chain(rest, lines), number + 1))
        yield from values
    for number, line in rows:
        yield from _decode(line, number, encoding)


def _decode(text: str, line: int, encoding: str) -> list[tuple[int, Any]]:
    values: list[tuple[int, Any]] = []
    text, first_line, start, end = text.lstrip(BOM).rstrip(), line, 0, 0
    try:
        check_decoded(text, encoding, line)
        while found := _VALUE_START.search(text, end):
            line += text.count("\n", start, found.start())
            start = found.start()
            value, end = json.JSONDecoder().raw_decode(text, start)
            values.append((line, value))
    except FormatError as error:
        values.append((line, error))
    except json.JSONDecodeError as error:
        cause = f"this is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        remedy = 'Write one object a line, such as {"text": "..."}.'
        values.append((first_line + error.lineno - 1, FormatError(cause, remedy=remedy)))
    except (RecursionError, ValueError):
        values.append((line, FormatError("the JSON is nested too deep, or a number is too long")))
    return values
