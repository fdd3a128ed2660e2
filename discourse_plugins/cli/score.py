"""`discourse score`: compare predicted documents with gold ones."""

import json
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from discourse_plugins.cli.inputs import PATH_HELP, Inputs, Reading
from discourse_plugins.cli.options import with_option_groups
from discourse_plugins.cli.terminal import escaped, print_message, print_result
from discourse_plugins.errors import DiscourseError, InputError, located
from discourse_plugins.formats.notes import ignore
from discourse_plugins.scoring.confusion_picture import draw_confusion, sense_confusion
from discourse_plugins.scoring.label_sets import CLASSES, relation_names
from discourse_plugins.scoring.report import score_documents
from discourse_plugins.scoring.report_tables import report_tables
from discourse_plugins.structures.document import Document

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")


class Classes(StrEnum):
    GUM = "gum"
    RST_DT = "rst-dt"


@with_option_groups
def score(
    gold: Annotated[str, typer.Argument(help=PATH_HELP)],
    predicted: Annotated[str, typer.Argument(help="The same for the prediction.")],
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
    *,
    reading: Reading,
) -> None:
    """Score every layer that GOLD and PREDICTED both have, in percent."""
    if gold == predicted == "-":
        raise typer.BadParameter("only one of GOLD and PREDICTED can be standard input")
    if confusion and confusion.suffix.lower() not in PICTURE_SUFFIXES:
        raise typer.BadParameter(
            f"the name must end in one of {', '.join(PICTURE_SUFFIXES)}", param_hint="--confusion"
        )
    report = score_documents(
        _documents(gold, reading, classes),
        _documents(predicted, reading, classes),
        classes=classes,
        keep_linked=keep_linked,
        intervals=intervals,
    )
    if as_json:
        print_result(f"{json.dumps(report)}\n")
    else:
        tables = (table.as_text() for table in report_tables(report))
        text = "\n\n".join([f"Documents: {report['documents']}", *tables])
        print_result("".join(f"{escaped(line)}\n" for line in text.split("\n")))
    for note in report["notes"]:
        print_message(f"warning: {note}")
    if confusion:
        if not (matrix := sense_confusion(report)):
            raise InputError(
                "there is no confusion matrix to draw: no predicted relation has a sense and "
                "both arguments of a gold one",
                file=confusion,
            )
        try:
            draw_confusion(matrix, confusion)
        except OSError as error:
            cause = f"cannot be written: {error.strerror or error}"
            raise InputError(cause, file=confusion) from None


def _documents(path: str, reading: Reading, classes: Classes | None) -> Iterator[Document]:
    """Labels are checked as each document is read, while its file is still known."""
    for file, document in Inputs([path], reading, _stop, ignore).with_places():
        with located(file):
            relation_names(document, CLASSES[classes] if classes else None)
        yield document


def _stop(error: DiscourseError) -> None:
    """A score that left out the unreadable documents would mislead."""
    raise error
