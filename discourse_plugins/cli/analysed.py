"""Inputs with the layers that they lack, for the commands that give answers about them."""

from __future__ import annotations

from collections.abc import Collection, Generator
from contextlib import closing

import typer

from discourse_plugins.cli.analysis import Analysing, Analysis
from discourse_plugins.cli.inputs import Inputs
from discourse_plugins.cli.output import Output
from discourse_plugins.cli.progress import ProgressBar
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
    if lacking := [name for name in layers if name not in analysis.analyzer.layers]:
        output.note(f"the model gives no {', '.join(lacking)}, so only an input's own are used")
    with ProgressBar(inputs.text_size) as bar:
        tasks = analysis.tasks(inputs.with_places(), output)
        with closing(analysis.results(tasks, output, bar)) as results:
            yield from (document for _, document in results)
