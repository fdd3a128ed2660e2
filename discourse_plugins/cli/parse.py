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
from discourse_plugins.cli.output import FolderOption, Format, FormatOption, Output
from discourse_plugins.cli.progress import ProgressBar
from discourse_plugins.cli.resume import ResumeRecord
from discourse_plugins.errors import DiscourseError, InputError
from discourse_plugins.formats.file_formats import FORMATS
from discourse_plugins.formats.text import remove_drafts


@with_option_groups
def parse(
    paths: PathsArgument,
    to: FormatOption = Format["json"],
    folder: FolderOption = None,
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
    with Output(to, folder) as output, ResumeRecord(folder) if folder else nullcontext() as record:
        markup = str(analysing.markup)
        inputs = Inputs(paths, reading, output.refuse, output.note, markup=markup, results=folder)
        output.protect(inputs.files())
        if resume and folder:
            remove_drafts(folder)
        with ProgressBar(inputs.text_size) as bar:
            tasks = _tasks(inputs, analysis, output, bar, record if resume else None)
            with closing(
                analysis.results(tasks, bar.advance if bar.is_wanted else None)
            ) as results:
                for (name, digest), result in results:
                    bar.make_way()
                    if isinstance(result, DiscourseError):
                        output.refuse(result)
                    elif record:
                        record.write(
                            output.paths(name), digest, partial(output.write, result, name)
                        )
                    else:
                        output.write(result)


def _tasks(
    inputs: Inputs, analysis: Analysis, output: Output, bar: ProgressBar, done: ResumeRecord | None
) -> Iterator[Task]:
    """What is left to analyse. A task's context is its result's name and its digest."""
    for file, given in inputs.with_places():
        try:
            if output.format == "rels" and given.has("unit_pairs"):
                raise InputError(
                    "this model does not label given pairs of units",
                    remedy="Train a sense classifier for that, as docs/disrpt.md shows.",
                )
            document = analysis.prepared(given)
        except DiscourseError as error:
            error.file, error.cause = file, f"{given.id}: {error.cause}"
            output.refuse(error)
            continue
        name = digest = ""
        if output.folder:
            # Skipped documents take names too, so a resumed run names files as a whole one does.
            name, digest = output.take_name(document.id), analysis.digest(document)
        if done and done.is_done(output.paths(name), digest):
            bar.advance(len(document.text))
            continue
        if document.has(*analysis.layers):
            output.note(
                f"{document.id}: every layer was given, so none was predicted (see --afresh)"
            )
        yield Task(document, file, (name, digest))
