"""GAP: passages with one pronoun and two names, each of which it may refer to."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator, Mapping
from pathlib import Path

from discourse_plugins.errors import FormatError, located
from discourse_plugins.formats.corpora.splits import Layout, first_holding_only
from discourse_plugins.formats.text import BOM, AnyPath, read_text
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers.coreference import MARKED_MENTIONS
from discourse_plugins.structures.span import Offsets

_FILES = {"train": "gap-development.tsv", "dev": "gap-validation.tsv", "test": "gap-test.tsv"}
_COLUMNS = (
    *("ID", "Text", "Pronoun", "Pronoun-offset"),
    *("A", "A-offset", "A-coref", "B", "B-offset", "B-coref"),
)
_HEAD = 4096

GAP = Layout(
    "GAP",
    expected=f"{_FILES['train']} or {_FILES['dev']}",
    find=lambda folder: first_holding_only(folder, ["."], *_FILES.values()),
)


def is_gap_file(path: Path, encoding: str = "utf-8") -> bool:
    """Whether this is a .tsv file whose header has GAP's columns."""
    if path.suffix.lower() != ".tsv" or not path.is_file():
        return False
    try:
        with open(path, encoding=encoding, errors="replace") as stream:
            head = stream.read(_HEAD).lstrip(BOM)
    except (OSError, LookupError, UnicodeError):
        return False  # whatever reads it next says what is wrong
    return any(_header(row) for row in csv.reader(head.splitlines(), "excel-tab"))


def read_gap(path: AnyPath, *, encoding: str = "utf-8") -> Iterator[Document]:
    """Read GAP. Its development file is `train`, and its validation file is `dev`.

    Args:
        path: `FOLDER/train`, `dev`, `test` or `all`, or one file.
        encoding: That of the files.

    Returns:
        A document for each passage. `mentions` has the pronoun and both names, and `clusters` has
        the pronoun with the names that it refers to, or nothing if it refers to neither.
    """
    files = [Path(path)] if Path(path).is_file() else GAP.split_files(path, _FILES)
    return (document for file in files for document in _documents(file, encoding))


def _header(cells: list[str]) -> dict[str, int] | None:
    """The place of each column, if these cells are the header."""
    names = [cell.strip().lower() for cell in cells]
    if all(column.lower() in names for column in _COLUMNS):
        return {column: names.index(column.lower()) for column in _COLUMNS}
    return None


def _documents(file: Path, encoding: str) -> list[Document]:
    rows = csv.reader(io.StringIO(read_text(file, encoding), newline=""), "excel-tab")
    documents = []
    try:
        if not (places := next(filter(None, map(_header, rows)), None)):
            raise FormatError(
                "there is no header with GAP's columns",
                remedy=f"It names {', '.join(_COLUMNS)}, with tabs between.",
                file=file,
            )
        for cells in rows:
            if not "".join(cells).strip() or _header(cells):
                continue
            with located(file, rows.line_num):
                if len(cells) <= max(places.values()):
                    raise FormatError(f"this row has only {len(cells)} of GAP's columns")
                documents.append(_document({name: cells[at] for name, at in places.items()}))
    except csv.Error as error:
        raise FormatError(str(error), file=file, line=rows.line_num) from None
    return documents


def _document(row: Mapping[str, str]) -> Document:
    spans = {column: _span(row, column) for column in ("Pronoun", "A", "B")}
    names = [spans[column] for column in "AB" if _is_true(row, f"{column}-coref")]
    return Document(
        row["Text"],
        row["ID"].strip(),
        clusters=[sorted({spans["Pronoun"], *names})] if names else [],
        mentions=sorted(set(spans.values())),
        cluster_scope=MARKED_MENTIONS,
    )


def _span(row: Mapping[str, str], column: str) -> Offsets:
    words, offset = row[column].strip(), row[f"{column}-offset"].strip()
    if not (offset.isdecimal() and len(offset) < 10 and row["Text"].startswith(words, int(offset))):
        raise FormatError(
            f"the text does not have {words!r} at the {column}-offset {offset!r}",
            remedy="Offsets count characters from 0.",
        )
    return int(offset), int(offset) + len(words)


def _is_true(row: Mapping[str, str], column: str) -> bool:
    if (value := row[column].strip().upper()) not in ("TRUE", "FALSE"):
        raise FormatError(f"{column} is {row[column]!r}, not TRUE or FALSE")
    return value == "TRUE"
