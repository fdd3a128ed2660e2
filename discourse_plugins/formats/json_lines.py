"""JSON files: one object a line, read as a stream, or values laid out over many lines."""

from __future__ import annotations

import itertools
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from discourse_plugins.errors import DiscourseError, FormatError
from discourse_plugins.extensions import load_extensions
from discourse_plugins.formats.input_file import InputFile
from discourse_plugins.formats.json_format import from_json
from discourse_plugins.formats.text import BOM, check_decoded, read_ahead, too_large
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers import LAYERS

_VALUE_START = re.compile(r"[^\s\ufeff]")
_OBJECT_START = re.compile(r'\{\s*"')
_RECORD_START = re.compile(r"[^\s,]")


class _Value(NamedTuple):
    """A JSON value or an error in its place. `record` counts from 1 inside a list."""

    line: int
    value: Any
    record: int | None = None


def read_json_file(file: InputFile) -> Iterator[Document]:
    """The documents of an open file."""
    lines, options = file.lines(), file.options
    if file.head.lstrip(BOM).strip() in ("[", "{"):
        # A value over many lines is held whole, so one too large is refused now.
        lines = (line[0] for line in re.finditer(r".*\n|.+", file.unchecked_text))
    named = {"text": options.text_column, "id": options.id_column}
    keys = {ours: theirs for ours, theirs in named.items() if theirs and theirs != ours}
    return read_json(lines, file.id, options.encoding, file.refuse, keys)


def read_json(
    lines: Iterable[str],
    id: str,
    encoding: str,
    on_error: Callable[[DiscourseError], None],
    keys: Mapping[str, str] | None = None,
) -> Iterator[Document]:
    """Read JSON objects, or lists of them.

    Args:
        lines: The file's lines.
        id: Documents without an id of their own are `id`, `id-2`, `id-3` and so on.
        encoding: The file's, for the message about bytes that are not in it.
        on_error: Takes the error of each value that is no document.
        keys: The file's own names for "text" and "id", where it has others.

    Returns:
        The documents, each read when it is asked for.
    """
    for position, (line, obj, record) in enumerate(_values(iter(lines), encoding), 1):
        try:
            if isinstance(obj, DiscourseError):
                raise obj
            if isinstance(obj, dict):
                obj = _renamed(obj, keys) if keys else obj
                if obj.keys() - LAYERS.keys() - {"id", "text", "version"}:
                    load_extensions()  # the key may be a layer of theirs
            document = from_json(obj, id if position == 1 else f"{id}-{position}")
        except DiscourseError as error:
            error.line = error.line or line
            if record:
                error.cause = f"record {record}: {error.cause}"
            on_error(error)
        else:
            yield document


def _renamed(obj: dict[str, Any], keys: Mapping[str, str]) -> dict[str, Any]:
    """The object with our names for its keys. A value that had such a name goes to `meta`."""
    if missing := [key for key in keys.values() if key not in obj]:
        raise FormatError(
            f'the object has no "{missing[0]}"', remedy=f"Its keys are: {', '.join(obj)}."
        )
    rest = {key: value for key, value in obj.items() if key not in keys.values()}
    if displaced := {key: rest[key] for key in keys if key in rest}:
        meta = rest.get("meta", {})
        rest["meta"] = displaced | (meta if isinstance(meta, dict) else {"meta": meta})
    return rest | {ours: obj[theirs] for ours, theirs in keys.items()}


def _values(lines: Iterator[str], encoding: str) -> Iterator[_Value]:
    """Each value with its line, or an error in its place."""
    rows = ((number, line) for number, line in enumerate(lines, 1) if _VALUE_START.search(line))
    for number, line in itertools.islice(rows, 1):
        values = _decode(line, number, encoding)
        if isinstance(values[-1].value, DiscourseError):
            # Either a value that goes on below, or a bad line among good ones.
            rest, is_all = read_ahead(lines)
            has_objects = any(map(_OBJECT_START.match, rest))
            if is_all:
                whole = _decode("".join([line, *rest]), number, encoding)
                if not (has_objects and isinstance(whole[-1].value, DiscourseError)):
                    yield from whole
                    return
            elif not has_objects:
                raise too_large()
            rows = ((at, row) for at, row in enumerate(itertools.chain(rest, lines), number + 1))
        yield from values
    for number, line in rows:
        yield from _decode(line, number, encoding)


def _decode(text: str, line: int, encoding: str) -> list[_Value]:
    values: list[_Value] = []
    text, first_line, start, end = text.lstrip(BOM).rstrip(), line, 0, 0
    try:
        check_decoded(text, encoding, line)
        while found := _VALUE_START.search(text, end):
            line += text.count("\n", start, found.start())
            start = found.start()
            value, end = json.JSONDecoder().raw_decode(text, start)
            if isinstance(value, list) and value:
                values += _records(text, start, line, len(value))
            else:
                values.append(_Value(line, value))
    except FormatError as error:
        values.append(_Value(line, error))
    except json.JSONDecodeError as error:
        cause = f"this is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        remedy = 'Write one object a line, such as {"text": "..."}.'
        values.append(_Value(first_line + error.lineno - 1, FormatError(cause, remedy=remedy)))
    except (RecursionError, ValueError):
        values.append(
            _Value(line, FormatError("the JSON is nested too deep, or a number is too long"))
        )
    return values


def _records(text: str, start: int, line: int, count: int) -> Iterator[_Value]:
    """The members of the list that opens at `start`, each with the line where it opens."""
    decoder, end = json.JSONDecoder(), start + 1
    for record in range(1, count + 1):
        found = _RECORD_START.search(text, end)
        assert found  # the list has been decoded once already
        line += text.count("\n", start, found.start())
        start = found.start()
        value, end = decoder.raw_decode(text, start)
        yield _Value(line, value, record)
