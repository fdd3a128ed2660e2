"""`discourse chunk`: texts cut into passages for retrieval."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from typing import Annotated

import typer

from discourse_plugins.answers.chunks import chunks
from discourse_plugins.cli.analysed import analysed
from discourse_plugins.cli.analysis import Analysing
from discourse_plugins.cli.inputs import Inputs, PathsArgument, Reading
from discourse_plugins.cli.options import with_option_groups
from discourse_plugins.cli.output import Output
from discourse_plugins.cli.terminal import print_result
from discourse_plugins.formats.json_format import json_line
from discourse_plugins.structures.document import DEFAULT_THRESHOLD

_LAYERS = ("sentences", "edus", "rst", "clusters")


def _from_0_to_1(threshold: float) -> float:
    if not 0 <= threshold <= 1:
        raise typer.BadParameter("it must be from 0 to 1")
    return threshold


@with_option_groups
def chunk(
    paths: PathsArgument,
    max_words: Annotated[
        int, typer.Option(metavar="N", min=1, help="The most words in a chunk.")
    ] = 200,
    resolve: Annotated[
        bool,
        typer.Option("--resolve", help="Replace pronouns whose chains start in an earlier chunk."),
    ] = False,
    threshold: Annotated[
        float,
        typer.Option(
            metavar="P", callback=_from_0_to_1, help="How sure a link must be for --resolve."
        ),
    ] = DEFAULT_THRESHOLD,
    *,
    analysing: Analysing,
    reading: Reading,
) -> None:
    """Cut texts into passages for retrieval, and write one JSON object a passage."""
    # Documents that share an id share one numbering, since an index needs each chunk's id once.
    written: Counter[str] = Counter()
    with Output() as output:
        inputs = Inputs(paths, reading, output.refuse, output.note, markup=str(analysing.markup))
        with closing(analysed(inputs, analysing, _LAYERS, output)) as documents:
            for document in documents:
                found = chunks(document, max_words, resolve, threshold, written[document.id] + 1)
                written[document.id] += len(found)
                print_result("".join(map(json_line, found)))
