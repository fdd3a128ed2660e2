"""DISRPT's .rels files: a table with a row for each pair of related units."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from discourse_plugins.errors import DiscourseError, FormatError
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.text import BOM, numbered_lines
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Span
from discourse_plugins.structures.unit_pair import DIRECTIONS, UnitPair

COLUMNS = (
    *("doc", "unit1_toks", "unit2_toks", "unit1_txt", "unit2_txt", "u1_raw", "u2_raw"),
    *("s1_toks", "s2_toks", "unit1_sent", "unit2_sent", "dir", "rel_type", "orig_label", "label"),
)
# These columns become attributes of the document or the pair. The others stay in `columns`.
OWN_COLUMNS = ("doc", "dir", "label")
GAP = "<*>"
NO_LABEL = "_"

# Each column of token numbers, and the column that has those tokens.
_UNITS = {"unit1_toks": "unit1_txt", "unit2_toks": "unit2_txt"}
_SENTENCES = {"s1_toks": "unit1_sent", "s2_toks": "unit2_sent"}
_REQUIRED = (*OWN_COLUMNS, *_UNITS, *_UNITS.values())
_RANGE = re.compile(r"\s*([0-9]{1,9})(?:-([0-9]{1,9}))?\s*")


class _Row(NamedTuple):
    line: int
    header: Sequence[str]
    cells: Sequence[str]

    def by_column(self) -> dict[str, str]:
        """The cells by column. An empty label may be missing, since editors trim a final tab."""
        cells, missing = list(self.cells), len(self.header) - len(self.cells)
        if missing == 1 and self.header[-1] == "label":
            cells.append("")
        elif missing > 0 or any(cells[len(self.header) :]):
            raise FormatError(
                f"this row has {len(cells)} columns, and the header has {len(self.header)}",
                remedy="Put one tab between cells, and no tab or line break inside one.",
                line=self.line,
            )
        return dict(zip(self.header, cells, strict=False))


def read_rels(
    text: str,
    id: str = "",
    note: Note = ignore,
    on_error: Callable[[DiscourseError], None] | None = None,
) -> Iterator[Document]:
    """Read a .rels file of any year's shared task.

    Args:
        text: The file's text.
        id: Names the document of the rows whose `doc` is empty.
        note: Is told what is changed.
        on_error: Takes the error of a faulty document, which then costs only itself.

    Returns:
        Each document, with its `unit_pairs`. Its text is the tokens that its rows show, in their
        order, with a blank line wherever some are missing.
    """
    for name, rows in _rows_by_document(text, note).items():
        try:
            document = _document(rows, name or id, note)
        except DiscourseError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield document


def _rows_by_document(text: str, note: Note) -> dict[str, list[_Row]]:
    documents: dict[str, list[_Row]] = {}
    header: list[str] = []
    previous = None
    for number, line in numbered_lines(text):
        # Quotation marks are ordinary text here, so this is not a job for the csv module.
        cells = [cell.strip(" ") for cell in line.lstrip(BOM).split("\t")]
        if not any(cells):
            continue
        # Files that were joined each bring their own header.
        if "unit1_toks" in (names := [cell.lower() for cell in cells if cell]):
            header = _checked_header(names, number)
        elif header:
            name = dict(zip(header, cells, strict=False)).get("doc", "")
            if name != previous and name in documents:
                note("the rows of one document are not together, and are brought together")
            documents.setdefault(name, []).append(_Row(number, header, cells))
            previous = name
        elif sum(map(bool, cells)) < len(_REQUIRED):
            note("left out: text above the header")
        else:
            raise _no_header(number)
    if text.lstrip(BOM).strip() and not header:
        raise _no_header(1)
    return documents


def _no_header(line: int) -> FormatError:
    remedy = f"Start the file with the columns' names, with tabs between: {' '.join(COLUMNS)}."
    return FormatError("there is no .rels header", remedy=remedy, line=line)


def _checked_header(names: list[str], line: int) -> list[str]:
    if missing := [name for name in _REQUIRED if name not in names]:
        raise FormatError(f"the header has no column {', '.join(missing)}", line=line)
    if repeated := [name for name in names if names.count(name) > 1]:
        raise FormatError(f"the header has the column {repeated[0]} twice", line=line)
    return names


def _document(rows: Sequence[_Row], id: str, note: Note) -> Document:
    tables = [(row.line, row.by_column()) for row in rows]
    text, spans = _joined(_tokens(tables, note))
    pairs = []
    for line, cells in tables:
        if cells["dir"] not in DIRECTIONS:
            raise FormatError(f"dir is {cells['dir']!r}, not 1>2 or 1<2", line=line)
        unit1, unit2 = (
            tuple(Span(spans[run[0]].start, spans[run[-1]].end) for run in _runs(cells, name, line))
            for name in _UNITS
        )
        label = None if cells["label"] in ("", NO_LABEL) else cells["label"]
        others = {name: cell for name, cell in cells.items() if name not in OWN_COLUMNS}
        pairs.append(UnitPair(unit1, unit2, cells["dir"], label, columns=others))
    return Document(text, id, unit_pairs=pairs)


def _runs(cells: dict[str, str], column: str, line: int) -> list[range]:
    """The token numbers of a cell such as `2-8,12-19`."""
    matches = [_RANGE.fullmatch(part) for part in cells[column].split(",")]
    runs = [range(int(m[1]), int(m[2] or m[1]) + 1) if m else range(0) for m in matches]
    if not all(runs):
        raise FormatError(
            f"{column} is {cells[column]!r}, which is no range of tokens such as 2-8,12-19",
            line=line,
        )
    return runs


def _tokens(tables: Sequence[tuple[int, dict[str, str]]], note: Note) -> dict[int, str]:
    """Each token that the rows show, by its number in the document."""
    tokens: dict[int, str] = {}
    guessed: dict[int, str] = {}
    for line, cells in tables:
        for numbers_column, text_column in (_UNITS | _SENTENCES).items():
            if not cells.keys() >= {numbers_column, text_column}:
                continue
            runs = _runs(cells, numbers_column, line)
            forms = [form for form in cells[text_column].split(" ") if form not in ("", GAP)]
            count = sum(map(len, runs))
            if count > len(forms):
                if numbers_column in _SENTENCES:
                    continue  # The sentences only give context, so the row can do without them.
                raise FormatError(
                    f"{numbers_column} numbers {count} tokens, and {text_column} has {len(forms)}",
                    line=line,
                )
            # Some corpora have tokens with a space inside, and the file does not say which.
            known = tokens if count == len(forms) else guessed
            forms[count - 1 :] = [" ".join(forms[count - 1 :])]
            for number, form in zip((n for run in runs for n in run), forms, strict=True):
                known.setdefault(number, form)
    if guessed.keys() - tokens.keys():
        note("some cells have more words than token numbers, so their units' edges may be off")
    return guessed | tokens


def _joined(tokens: dict[int, str]) -> tuple[str, dict[int, Span]]:
    """The text of the tokens, and where each is in it."""
    stretches, spans, start = [], {}, 0
    for _, run in groupby(enumerate(sorted(tokens)), lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        for number in numbers:
            spans[number] = Span(start, start + len(tokens[number]))
            start = spans[number].end + 1
        stretches.append(" ".join(tokens[number] for number in numbers))
        start += 1
    return "\n\n".join(stretches), spans
