"""`discourse view`: documents as an HTML page, an SVG picture or a tree in the terminal."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Annotated

import typer

from discourse_plugins.cli.inputs import PATH_HELP, Inputs, Reading
from discourse_plugins.cli.options import with_option_groups
from discourse_plugins.cli.output import Output
from discourse_plugins.cli.score import Classes
from discourse_plugins.cli.terminal import print_result
from discourse_plugins.errors import DiscourseError, InputError
from discourse_plugins.formats.text import STANDARD_INPUT, display_name, write_atomically
from discourse_plugins.scoring import report
from discourse_plugins.scoring.pairing import DocumentPair, listed, pair_documents
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets
from discourse_plugins.viewer.page import comparison_html, to_html
from discourse_plugins.viewer.svg import to_svg

SUFFIXES = (".html", ".htm", ".svg")


@with_option_groups
def view(
    path: Annotated[str, typer.Argument(help=PATH_HELP)],
    compare: Annotated[
        str | None,
        typer.Option(metavar="PATH", help="Predicted documents, to show beside PATH as gold."),
    ] = None,
    file: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            dir_okay=False,
            help="An .html page or an .svg picture. Without it, the trees are printed.",
        ),
    ] = None,
    ids: Annotated[
        list[str] | None,
        typer.Option("--id", metavar="ID", help="Only this document; may be repeated."),
    ] = None,
    span: Annotated[
        str | None, typer.Option(metavar="FIRST-LAST", help="Only these EDUs, in an SVG.")
    ] = None,
    classes: Annotated[
        Classes | None,
        typer.Option(case_sensitive=False, help="Compare fine RST relations by these classes."),
    ] = None,
    *,
    reading: Reading,
) -> None:
    """Draw trees, relations and coreference chains, or compare two analyses."""
    as_svg = file is not None and file.suffix.lower() == ".svg"
    faults = {
        "the name after -o must end in .html or .svg": file and file.suffix.lower() not in SUFFIXES,
        "--compare needs -o page.html or -o tree.svg": compare and not file,
        "--classes needs --compare": classes and not compare,
        "--span needs -o tree.svg": span and not as_svg,
        "only one of PATH and --compare can be standard input": path == compare == STANDARD_INPUT,
    }
    for message, found in faults.items():
        if found:
            raise typer.BadParameter(message)
    edus = _edu_span(span) if span else None
    if file and any(_same_file(file, given) for given in (path, compare, reading.raw) if given):
        raise InputError(
            "this is an input, and is not overwritten", remedy="Give -o another name.", file=file
        )
    with Output() as output:
        documents = _read(path, ids, reading, output)
        if file is None:
            print_result("\n\n".join(map(str, documents)) + "\n")
            return
        title = Path(os.path.abspath(path)).name if path != STANDARD_INPUT else "Documents"
        if compare is None:
            drawn = to_svg(_only(documents), span=edus) if as_svg else to_html(documents, title)
        else:
            predicted = _read(compare, None, reading, output)
            pairs, notes = _pairs(documents, predicted, classes, output, chosen=bool(ids))
            documents, predicted = map(list, zip(*pairs, strict=True))
            if as_svg:
                drawn = to_svg(_only(documents), predicted[0], span=edus, classes=classes)
            else:
                drawn = comparison_html(documents, predicted, title, classes=classes, notes=notes)
        write_atomically(file, drawn)


def _edu_span(text: str) -> Offsets:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[-–]\s*(\d{1,9})\s*", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise typer.BadParameter("give EDUs counted from 1, such as 3-9", param_hint="--span")
    return int(match[1]) - 1, int(match[2])


def _same_file(file: Path, other: str | Path) -> bool:
    return file.exists() and os.path.exists(other) and file.samefile(other)


def _read(path: str, ids: list[str] | None, reading: Reading, output: Output) -> list[Document]:
    refused_before = output.refused
    documents = list(Inputs([path], reading, output.refuse, output.note))
    if not documents:
        if output.refused > refused_before:
            raise typer.Exit(1)
        raise InputError("there are no documents in it", file=display_name(path))
    known = dict.fromkeys(document.id for document in documents)
    if missing := [name for name in ids or () if name not in known]:
        raise InputError(
            f"no document has the id {listed(missing)}",
            remedy=f"It has {listed(known)}.",
            file=display_name(path),
        )
    return [document for document in documents if not ids or document.id in ids]


def _only(documents: list[Document]) -> Document:
    if len(documents) == 1:
        return documents[0]
    ids = dict.fromkeys(document.id for document in documents)
    if len(ids) == 1:
        advice = f"Their ids repeat: all are {listed(ids)}. Give each an id of its own."
    else:
        advice = f"Choose with --id from {listed(ids)}."
    raise typer.BadParameter(f"an SVG holds one document, and there are {len(documents)}. {advice}")


def _pairs(
    gold: list[Document],
    predicted: list[Document],
    classes: str | None,
    output: Output,
    *,
    chosen: bool,
) -> tuple[list[DocumentPair], list[str]]:
    """The pairs that can be compared, and notes for the page on what its scores leave out."""
    notes = []
    if shared := {one.id for one in gold} & {one.id for one in predicted}:
        for name, side in (("gold", gold), ("predicted", [] if chosen else predicted)):
            if alone := [one.id for one in side if one.id not in shared]:
                notes.append(f"Left out, as only the {name} side has them: {listed(alone)}.")
        for note in notes:
            output.note(note)
        gold, predicted = ([one for one in side if one.id in shared] for side in (gold, predicted))
    pairs = []
    for wanted, found in pair_documents(gold, predicted):
        try:
            pairs += report.compare([wanted], [found], classes=classes).pairs
        except DiscourseError as error:
            error.file = wanted.id or None
            output.refuse(error)
            notes.append(f"Left out: {error}")
    if not pairs:
        raise typer.Exit(1)
    return pairs, notes
