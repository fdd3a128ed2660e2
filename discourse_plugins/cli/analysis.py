"""Running the model for a command: its options, and what is done to each document."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Collection, Generator, Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from discourse_plugins.errors import DiscourseError, ModelError
from discourse_plugins.formats.json_format import to_json
from discourse_plugins.formats.plain_text import with_edu_lines
from discourse_plugins.structures.block import AUTO, MARKUPS
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import VISIBLE

if TYPE_CHECKING:
    from discourse_plugins.runtime.encoder import Progress

# Read when the libraries load. Their threads would only take cores from the other --jobs.
_LIBRARY_SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}
# These are no analysis of the text, so --afresh keeps them.
_ABOUT_THE_TEXT = ("markup", "meta")

Markup = StrEnum("Markup", MARKUPS)  # type: ignore[misc]


@dataclass(frozen=True)
class Analysing:
    """The options of every command that runs the model."""

    model: Annotated[
        str | None,
        typer.Option(metavar="M", help="An exported model's folder or Hugging Face id."),
    ] = None
    markup: Annotated[
        Markup,
        typer.Option(case_sensitive=False, help="How the texts are written."),
    ] = Markup(AUTO)  # noqa: RUF009
    edus: Annotated[
        bool,
        typer.Option(
            "--edus", help="Texts have one EDU a line, and a blank line ends a paragraph."
        ),
    ] = False
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Ignore the layers that the input has already.")
    ] = False
    layers: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,...", help="Only these of sentences, edus, rst, relations, clusters."
        ),
    ] = None
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", metavar="N", min=1, help="How many cores to use.")
    ] = 1

    def __post_init__(self) -> None:
        if self.afresh and self.edus:
            raise typer.BadParameter("it would ignore the EDUs of --edus", param_hint="--afresh")


class Task(NamedTuple):
    """A prepared document, the name of its file, and a value that comes back with its result."""

    document: Document
    file: str
    context: Any = None


Result = tuple[Any, Document | DiscourseError]


class Analysis:
    """The model and the options. A pickle of it is small, and a worker process gets one.

    Args:
        options: The user's.
        useful_layers: Those that the command can use, or None for all. No other is computed
            unless `--layers` asks for it.
        token_layers: Those that `--afresh` keeps of a document that has its own words.
    """

    def __init__(
        self,
        options: Analysing,
        useful_layers: Collection[str] | None = None,
        token_layers: Collection[str] = (),
    ) -> None:
        for name, value in _LIBRARY_SETTINGS.items():
            os.environ.setdefault(name, value)
        from discourse_plugins.runtime.analyzer import Analyzer
        from discourse_plugins.runtime.locate import locate

        self.options = options
        self._token_layers = token_layers
        # Workers then get the very folder that a hub id stands for now.
        self.analyzer = analyzer = Analyzer(locate(options.model))
        useful = useful_layers or analyzer.layers
        asked = [name.strip().lower() for each in options.layers or () for name in each.split(",")]
        try:
            self.layers = analyzer.check_layers(
                asked or [name for name in analyzer.layers if name in useful]
            )
        except ModelError as error:
            raise typer.BadParameter(str(error), param_hint="--layers") from None
        self._fingerprint = analyzer.fingerprint
        self._inventory = (
            analyzer.inventory if "inventory" in (useful_layers or ["inventory"]) else []
        )

    def prepared(self, document: Document) -> Document:
        """The document with only the layers that the model is to build on."""
        from discourse_plugins.runtime.analyzer import MAX_CHARACTERS

        if self.options.afresh:
            tokens = self._token_layers if document.words else ()
            document = document.only(*_ABOUT_THE_TEXT, *tokens)
        if placeholders := _placeholders(document):
            document = document.replace(**dict.fromkeys(placeholders))
        if self.options.markup != AUTO and not document.has("markup"):
            document = document.replace(markup=str(self.options.markup))
        # The analyzer will refuse a longer text, and cutting it first would keep the user waiting.
        if self.options.edus and not document.has("edus") and len(document.text) <= MAX_CHARACTERS:
            document = with_edu_lines(document)
        return document

    def digest(self, document: Document) -> str:
        """A digest of all that the result for a prepared document depends on."""
        causes = [self._fingerprint, sorted(self.layers), to_json(document)]
        return hashlib.sha256(json.dumps(causes).encode()).hexdigest()[:32]

    def results(
        self, tasks: Iterable[Task], progress: Progress | None = None
    ) -> Generator[Result, None, None]:
        """Each task's context and its result, in order. Close this to stop any workers."""
        if self.options.jobs == 1:
            return (self(task, progress) for task in tasks)
        from discourse_plugins.cli.workers import map_in_order

        return map_in_order(self, tasks, self.options.jobs, progress)

    def __call__(self, task: Task, progress: Progress | None) -> Result:
        """A fault of the document is returned. A fault of the model is raised: it ends the run."""
        given = task.document
        try:
            result = self.analyzer(given, layers=self.layers, progress=progress)
        except ModelError:
            raise
        except DiscourseError as error:
            error.file = task.file
            if given.id not in (task.file, Path(task.file).stem):
                error.cause = f"{given.id}: {error.cause}"
            return task.context, error
        # With every relation declared, an editor offers each of them when a tree is corrected.
        if self._inventory and result.has("rst") and not given.has("rst"):
            result = result.replace(inventory=dict.fromkeys([*given.inventory, *self._inventory]))
        return task.context, result


def _placeholders(document: Document) -> list[str]:
    """The layers that are there but say nothing, such as the tree of a file with no links."""
    if not VISIBLE.search(document.text):
        return []
    empty = [name for name in ("sentences", "edus") if not getattr(document, name)]
    if not document.rst and len(document.edus) != 1:
        empty += "rst", "annotated_rst"
    return [name for name in empty if document.has(name)]
