"""`discourse score`: compare predicted documents with gold ones."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from discourse_plugins.errors import InputError
from discourse_plugins.formats.corpora.any import read_corpus
from discourse_plugins.scoring.confusion_picture import draw_confusion, sense_confusion
from discourse_plugins.scoring.report import score_documents
from discourse_plugins.scoring.report_tables import report_tables

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")


class Classes(StrEnum):
    GUM = "gum"
    RST_DT = "rst-dt"


def score(
    gold: Annotated[str, typer.Argument(help="A file, a folder, or a split such as $GUM/test.")],
    predicted: Annotated[str, typer.Argument(help="The same, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    classes: Annotated[
        Classes | None,
        typer.Option(case_sensitive=False, help="Map fine RST relations to these classes."),
    ] = None,
    intervals: Annotated[
        bool, typer.Option("--intervals", help="Add 95% bootstrap intervals over documents.")
    ] = False,
    confusion: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw the senses' confusion matrix.")
    ] = None,
    keep_linked: Annotated[
        bool, typer.Option("--keep-linked", help="Also score implicits linked to explicits.")
    ] = False,
    encoding: Annotated[str, typer.Option(help="The encoding of the files.")] = "utf-8",
) -> None:
    """Score every layer that GOLD and PREDICTED both have, in percent."""
    if gold == predicted == "-":
        raise typer.BadParameter("only one of GOLD and PREDICTED can be standard input")
    if confusion and confusion.suffix.lower() not in PICTURE_SUFFIXES:
        raise typer.BadParameter(
            f"the name must end in one of {', '.join(PICTURE_SUFFIXES)}", param_hint="--confusion"
        )
    report = score_documents(
        read_corpus(gold, encoding=encoding),
        read_corpus(predicted, encoding=encoding),
        classes=classes,
        keep_linked=keep_linked,
        intervals=intervals,
    )
    if as_json:
        print(json.dumps(report))
    else:
        print(f"Documents: {report['documents']}")
        for table in report_tables(report):
            print(f"\n{table.as_text()}")
    sys.stdout.flush()
    for note in report["notes"]:
        print(f"warning: {note}", file=sys.stderr)
    if confusion:
        if not (matrix := sense_confusion(report)):
            raise InputError(
                "there is no confusion matrix to draw: no predicted relation has a sense and "
                "both arguments of a gold one",
                file=confusion,
            )
        draw_confusion(matrix, confusion)
