"""`discourse convert`: from any format that we read to any that we write."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from discourse_plugins.cli.output import EncodingOption, FolderOption, Format, FormatOption, Output
from discourse_plugins.formats.files import list_files, raw_file, read_documents


def convert(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Files or folders; - is standard input."),
    ],
    raw: Annotated[
        Path | None,
        typer.Option(
            metavar="TEXT",
            help="The text of a PDTB file outside a gold/raw or ann/raw layout, or their folder.",
        ),
    ] = None,
    to: FormatOption = Format.json,
    folder: FolderOption = None,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Convert rs3, rs4, dis, rsd, PDTB, CoNLL-2012 and JSON files."""
    if raw and not raw.is_dir() and (len(paths) > 1 or os.path.isdir(paths[0])):
        raise typer.BadParameter("one text goes with one PDTB file; name a folder of texts.")
    with Output(to, folder, _inputs(paths, raw)) as output:
        for path in paths:
            for document in read_documents(
                path, encoding=encoding, raw=raw, on_error=output.refuse, on_note=output.note
            ):
                output.write(document)


def _inputs(paths: list[str], raw: Path | None) -> Iterator[str | Path]:
    """The paths, and the raw texts that are read with them."""
    for path in paths:
        yield path
        files = list_files(path, lambda error: None) if os.path.isdir(path) else [Path(path)]
        yield from filter(None, (raw_file(file, raw) for file in files))
