"""`discourse export`: from a trained archive to a model for `discourse parse`."""

from __future__ import annotations

import logging
import sys
from pathlib import Path
from typing import Annotated

import typer

from discourse_plugins.cli.terminal import print_message
from discourse_plugins.cli.training_stack import require_training_stack
from discourse_plugins.formats.corpora.any import read_corpus


def export(
    archive: Annotated[Path, typer.Argument(help="The model.tar.gz from `allennlp train`.")],
    folder: Annotated[
        Path, typer.Option("--output", "-o", metavar="MODEL_DIR", help="A new or empty folder.")
    ],
    int8: Annotated[
        bool,
        typer.Option("--int8/--float32", help="int8 is a quarter of the size, and much faster."),
    ] = True,
    calibrate: Annotated[
        str | None,
        typer.Option(
            metavar="DEV",
            help="Fit the confidences to how often it is right on this corpus.",
        ),
    ] = None,
) -> None:
    """Export an archive as ONNX graphs, which run with no torch."""
    require_training_stack()
    from discourse_plugins.training.export import export_archive

    logging.disable(logging.WARNING)  # the quantiser gives advice that does not apply
    dev = None if calibrate is None else list(read_corpus(calibrate))
    difference = export_archive(
        archive,
        folder,
        int8=int8,
        calibrate_on=dev,
        note=lambda note: print_message(f"note: {note}"),
    )
    size = sum(file.stat().st_size for file in folder.iterdir())
    print(
        f"Wrote {folder} ({size / 1e6:.1f} MB). "
        f"Its word vectors differ from the archive's by {100 * difference:.2g}%.",
        file=sys.stderr,
    )
