"""`discourse parse`: raw text in, an analysis out."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from discourse_plugins.cli.analysis import Analysing, Analysis, Task
from discourse_plugins.cli.inputs import Inputs, PathsArgument, Reading
from discourse_plugins.cli.options import with_option_groups
from discourse_plugins.cli.output import (
    FineLabelsOption,
    FolderOption,
    Format,
    FormatOption,
    Output,
)
from discourse_plugins.cli.progress import ProgressBar
from discourse_plugins.cli.resume import ResumeRecord
from discourse_plugins.errors import InputError
from discourse_plugins.formats.file_formats import FORMATS
from discourse_plugins.formats.text import remove_drafts
from discourse_plugins.structures.document import Document


@with_option_groups
def parse(
    paths: PathsArgument,
    to: FormatOption = Format["json"],
    folder: FolderOption = None,
    fine_labels: FineLabelsOption = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Skip documents whose results are in DIR already.")
    ] = False,
    *,
    analysing: Analysing,
    reading: Reading,
) -> None:
    """Find the EDUs, RST tree, relations and coreference chains of texts."""
    if resume and (folder is None or folder.resolve() in (Path(path).resolve() for path in paths)):
        raise typer.BadParameter(
            "it needs -o DIR, a folder for results alone", param_hint="--resume"
        )
    held = FORMATS[to].layers
    analysis = Analysis(analysing, held, FORMATS[to].token_layers)
    if held and not set(held) & set(analysis.layers):
        raise typer.BadParameter(f"{to} holds none of the model's chosen layers", param_hint="--to")
    with (
        Output(to, folder, fine_labels) as output,
        ResumeRecord(folder) if folder else nullcontext() as record,
    ):
        markup = str(analysing.markup)
        inputs = Inputs(paths, reading, output.refuse, output.note, markup=markup, results=folder)
        output.protect(inputs.files())
        if resume and folder:
            remove_drafts(folder)
        with ProgressBar(inputs.text_size) as bar:
            tasks = _tasks(inputs, analysis, output, bar, record if resume else None)
            with closing(analysis.results(tasks, output, bar)) as results:
                for (name, digest), result in results:
                    write = partial(output.write, result, name)
                    if record:
                        record.write(output.paths(name), digest, write)
                    else:
                        write()


def _tasks(
    inputs: Inputs, analysis: Analysis, output: Output, bar: ProgressBar, done: ResumeRecord | None
) -> Iterator[Task]:
    """What is left to analyse. A task's context is its result's name and its digest."""
    for task in analysis.tasks(_analysable(inputs, output), output):
        document, name, digest = task.document, "", ""
        if output.folder:
            # Skipped documents take names too, so a resumed run names files as a whole one does.
            name = output.take_name(document.id)
            digest = analysis.digest(task, output.fine_labels)
        if done and done.is_done(output.paths(name), digest):
            bar.advance(len(document.text))
            continue
        if document.has(*analysis.layers):
            output.note(
                f"{document.id}: every layer was given, so none was predicted (see --afresh)"
            )
        yield task._replace(context=(name, digest))


def _analysable(inputs: Inputs, output: Output) -> Iterator[tuple[str, Document]]:
    """The inputs, less those whose rows in a .rels file would be written back unlabelled."""
    for file, document in inputs.with_places():
        if output.format == "rels" and document.has("unit_pairs"):
            cause = f"{document.id}: this model does not label given pairs of units"
            remedy = "Train a sense classifier for that, as docs/disrpt.md shows."
            output.refuse(InputError(cause, remedy=remedy, file=file))
        else:
            yield file, document
