"""CSV and TSV: a header line, and then one document a row."""

from __future__ import annotations

import csv
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.input_file import InputFile
from discourse_plugins.formats.text import BOM, SIZE_LIMIT, check_decoded
from discourse_plugins.structures.document import Document

# The first is taken for a single column, where a comma or a semicolon is part of the text.
_SEPARATORS = "\t,;|"
# How many lines that are not blank may stand above the header, such as a title and a date.
_TITLE_LINES = 10
_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")


class _Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def read_table_file(file: InputFile) -> Iterator[Document]:
    """The documents of an open file, as a stream. A row's other columns are its `meta`."""
    csv.field_size_limit(SIZE_LIMIT)
    options = file.options
    lines = (line for chunk in file.lines() for line in _LINE.findall(chunk))
    if (header := _find_header(lines, options.text_column or "text", file)) is None:
        return
    text_column = _column(header, options.text_column or "text", "--text-column")
    id_column = None
    if options.id_column or _matches(header.names, "id"):
        id_column = _column(header, options.id_column or "id", "--id-column")
    names = _distinct(header.names)
    for position, (line, cells) in enumerate(_rows(lines, header), 1):
        try:
            if isinstance(cells, FormatError):
                raise cells
            check_decoded("".join(cells), options.encoding, line)
            if len(cells) <= text_column or any(map(str.strip, cells[len(names) :])):
                raise FormatError(
                    f"the row has {len(cells)} cells, and the header has {len(names)}",
                    remedy=f"Put double quotes around a text that holds {header.separator!r}.",
                    line=line,
                )
        except FormatError as error:
            file.refuse(error)
            continue
        cells += [""] * (len(names) - len(cells))
        own_id = "" if id_column is None else cells[id_column].strip()
        meta = {
            name: cells[column]
            for column, name in enumerate(names)
            if column not in (text_column, id_column) and (header.names[column] or cells[column])
        }
        id = own_id or (file.id if position == 1 else f"{file.id}-{position}")
        yield Document(cells[text_column], id, meta=meta or None)


def _find_header(lines: Iterator[str], text_column: str, file: InputFile) -> _Header | None:
    """The first line that has the text column. Failing that, the one that looks most like it."""
    widest, titles = None, 0
    for number, line in enumerate(lines, 1):
        check_decoded(line, file.options.encoding, number)
        if not line.strip(f"{BOM}{_SEPARATORS} \r\n"):
            continue
        readings = [_Header(number, each, _names(line, each)) for each in _SEPARATORS]
        if found := [each for each in readings if _matches(each.names, text_column)]:
            if titles:
                file.note("left out: the lines above the header")
            return max(found, key=lambda header: len(header.names))
        if widest is None or sum(map(bool, widest.names)) < 2:
            widest = max([*filter(None, [widest]), *readings], key=lambda each: len(each.names))
        # Excel's `sep=;` line is no title.
        titles += not line.lstrip(BOM).lower().startswith("sep=")
        if titles > _TITLE_LINES:
            break
    return widest


def _names(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line.lstrip(BOM)], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _matches(names: list[str], wanted: str) -> list[int]:
    """The columns with exactly this name, or else with it in any letter case."""
    exact = [column for column, name in enumerate(names) if name == wanted]
    folded = wanted.strip().casefold()
    return exact or [column for column, name in enumerate(names) if name.casefold() == folded]


def _column(header: _Header, wanted: str, option: str) -> int:
    columns = _matches(header.names, wanted)
    if len(columns) == 1:
        return columns[0]
    names = ", ".join(repr(name[:40]) for name in header.names if name)
    how_many = f"{len(columns)} columns are" if columns else "no column is"
    raise FormatError(
        f"{how_many} called {wanted!r}",
        remedy=f"Choose one with {option}. The header has {names}.",
        line=header.line,
    )


def _distinct(names: list[str]) -> list[str]:
    """A column with no name, or with that of an earlier one, is known by its number."""
    distinct: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        while not name or name in distinct:
            name = f"{name or 'column'} {number}"
        distinct[name] = None
    return list(distinct)


def _rows(lines: Iterator[str], header: _Header) -> Iterator[tuple[int, list[str] | FormatError]]:
    """Each row that is not blank with its first line, or an error in its place."""
    row_lines: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            row_lines.append(line)
            yield line

    is_tsv = header.separator == "\t"
    reader = csv.reader(
        remembered(), delimiter=header.separator, strict=True, skipinitialspace=not is_tsv
    )
    first = header.line + 1
    while True:
        try:
            if "".join(cells := next(reader)).strip():
                yield first, cells
        except StopIteration:
            return
        except csv.Error:
            if is_tsv:
                break
            last = first + len(row_lines) - 1
            cause = "the row's quotes do not pair up" + f", as far as line {last}" * (last > first)
            remedy = 'Inside a quoted cell, write each " twice.'
            yield first, FormatError(cause, remedy=remedy, line=first)
        first += len(row_lines)
        row_lines.clear()
    # Spreadsheets quote the cells of a TSV, but most programs do not: there a quote is text.
    for number, line in enumerate(itertools.chain(row_lines, lines), first):
        if line.strip():
            yield number, line.rstrip("\r\n").split("\t")
