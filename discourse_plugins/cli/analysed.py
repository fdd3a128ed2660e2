"""Inputs with the layers that they lack, for the commands that give answers about them."""

from __future__ import annotations

from collections.abc import Collection, Generator, Iterator
from contextlib import closing

import typer

from discourse_plugins.cli.analysis import Analysing, Analysis, Task
from discourse_plugins.cli.inputs import Inputs
from discourse_plugins.cli.output import Output
from discourse_plugins.cli.progress import ProgressBar
from discourse_plugins.errors import DiscourseError
from discourse_plugins.structures.document import Document


def analysed(
    inputs: Inputs, options: Analysing, layers: Collection[str], output: Output
) -> Generator[Document, None, None]:
    """Analyse what is not analysed yet.

    Args:
        inputs: Analyses, or anything that `discourse parse` takes.
        options: The user's.
        layers: Those that the command uses.
        output: Is told of each document that is refused.

    Returns:
        The other documents, in order. Close the generator to stop any workers.
    """
    analysis = Analysis(options, layers)
    if not set(layers) & set(analysis.layers):
        raise typer.BadParameter(f"this needs {' or '.join(layers)}", param_hint="--layers")
    with ProgressBar(inputs.text_size) as bar:
        progress = bar.advance if bar.is_wanted else None
        with closing(analysis.results(_tasks(inputs, analysis, output), progress)) as results:
            for _, result in results:
                bar.make_way()
                if isinstance(result, DiscourseError):
                    output.refuse(result)
                else:
                    yield result


def _tasks(inputs: Inputs, analysis: Analysis, output: Output) -> Iterator[Task]:
    for file, given in inputs.with_places():
        try:
            yield Task(analysis.prepared(given), file)
        except DiscourseError as error:
            error.file, error.cause = file, f"{given.id}: {error.cause}"
            output.refuse(error)
