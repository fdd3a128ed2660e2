"""`discourse table`: analyses as CSV, with the words in the rows."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterable
from contextlib import closing
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import IO, Annotated

import typer

from discourse_plugins.answers.rows import TABLES, meta_cells, rows
from discourse_plugins.cli.analysed import analysed
from discourse_plugins.cli.analysis import Analysing
from discourse_plugins.cli.inputs import Inputs, PathsArgument, Reading
from discourse_plugins.cli.options import with_option_groups
from discourse_plugins.cli.output import Output
from discourse_plugins.cli.terminal import print_result
from discourse_plugins.formats.spreadsheet import csv_lines
from discourse_plugins.formats.text import BOM, write_atomically
from discourse_plugins.structures.document import Document

Kind = StrEnum("Kind", list(TABLES))  # type: ignore[misc]


def _csv_file(file: Path | None) -> Path | None:
    if file and file.suffix.lower() != ".csv":
        raise typer.BadParameter("the table is CSV, so give a name that ends in .csv")
    return file


@with_option_groups
def table(
    paths: PathsArgument,
    of: Annotated[Kind, typer.Option(case_sensitive=False, help="What a row stands for.")],
    file: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE.csv",
            dir_okay=False,
            callback=_csv_file,
            help="Write a file for Excel, and not to standard output.",
        ),
    ] = None,
    *,
    analysing: Analysing,
    reading: Reading,
) -> None:
    """Write the EDUs, relations, mentions or profiles of texts as a CSV table."""
    if folder := file and file.parent:
        folder.mkdir(parents=True, exist_ok=True)
    # The last document may still add a column, so the rows wait on disk for their header. They
    # wait in the table's own folder, so one that cannot be written is found before the work.
    with (
        Output(folder=folder) as output,
        tempfile.TemporaryFile("w+", encoding="ascii", prefix=".", dir=folder) as waiting,
    ):
        inputs = Inputs(paths, reading, output.refuse, output.note, markup=str(analysing.markup))
        output.protect(inputs.files())
        if file:
            output.check_is_no_input(file, remedy="Give -o a file that is not among the inputs.")
        with closing(analysed(inputs, analysing, TABLES[of].layers, output)) as documents:
            columns = _gather(documents, str(of), waiting)
        if output.refused and not waiting.tell():
            return  # an empty table must not take the place of an earlier one
        waiting.seek(0)
        lines = csv_lines(columns, map(json.loads, waiting))
        if file:
            # Excel reads a file as UTF-8 only if it starts with a byte order mark.
            write_atomically(file, chain([BOM], lines))
        else:
            for line in lines:
                print_result(line)


def _gather(documents: Iterable[Document], of: str, waiting: IO[str]) -> list[str]:
    """Write the documents' rows as JSON Lines, and give all their columns, those of `meta` last."""
    columns = dict.fromkeys(["document", *TABLES[of].columns])
    meta_columns: dict[str, None] = {}
    for document in documents:
        meta_columns |= dict.fromkeys(meta_cells(document, of))
        for row in rows(document, of):
            columns |= dict.fromkeys(row)
            waiting.write(json.dumps(row) + "\n")
    return [*(name for name in columns if name not in meta_columns), *meta_columns]
