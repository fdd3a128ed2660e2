"""Running the model for a command: its options, and what is done to each document."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from discourse_plugins.cli.library_threads import limit_library_threads
from discourse_plugins.cli.output import Output
from discourse_plugins.cli.progress import ProgressBar
from discourse_plugins.errors import DiscourseError, ModelError
from discourse_plugins.formats.json_format import to_json
from discourse_plugins.formats.plain_text import with_edu_lines
from discourse_plugins.structures.block import AUTO, MARKUPS
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import ALL, IMPLICIT_IN_SENTENCE

if TYPE_CHECKING:
    from discourse_plugins.runtime.encoder import Progress

# These are no analysis of the text, so --afresh keeps them.
_ABOUT_THE_TEXT = ("markup", "meta")

Markup = StrEnum("Markup", MARKUPS)  # type: ignore[misc]
Relations = StrEnum("Relations", [ALL, IMPLICIT_IN_SENTENCE])  # type: ignore[misc]


@dataclass(frozen=True)
class Analysing:
    """The options of every command that runs the model."""

    model: Annotated[
        str | None,
        typer.Option(metavar="M", help="large, or an exported model's folder or Hugging Face id."),
    ] = None
    markup: Annotated[
        Markup,
        typer.Option(
            case_sensitive=False,
            help="How the texts are written. With auto, a file's extension or its text tells.",
        ),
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
            metavar="NAME,...",
            help="Only these of sentences, edus, rst, relations, clusters, possessives.",
        ),
    ] = None
    relations: Annotated[
        Relations,
        typer.Option(case_sensitive=False, help="Which PDTB relations the model is to give."),
    ] = Relations(ALL)  # noqa: RUF009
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


class _Result(NamedTuple):
    """A task's context, its document or what is wrong with it, and any note for the user."""

    context: Any
    outcome: Document | DiscourseError
    note: str | None = None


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
        limit_library_threads()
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

    def tasks(self, documents: Iterable[tuple[str, Document]], output: Output) -> Iterator[Task]:
        """A task for each document, which comes after its file's name. `output` takes errors."""
        for file, given in documents:
            try:
                document = self._prepared(given)
            except DiscourseError as error:
                output.refuse(_placed(error, file, given))
                continue
            if str(self.options.relations) != ALL and document.relations:
                output.note(
                    f"{document.id}: its own relations are all kept, since --relations chooses "
                    "only among the model's. Add --afresh to replace them"
                )
            yield Task(document, file)

    def digest(self, task: Task, *writing: object) -> str:
        """A digest of all that a task's result depends on, with the options of its `writing`."""
        options = [sorted(self.layers), self.options.relations, *writing]
        causes = [self._fingerprint, options, to_json(task.document)]
        return hashlib.sha256(json.dumps(causes).encode()).hexdigest()[:32]

    def results(
        self, tasks: Iterable[Task], output: Output, bar: ProgressBar
    ) -> Generator[tuple[Any, Document], None, None]:
        """Analyse the tasks' documents.

        Args:
            tasks: Each is read shortly before it is needed.
            output: Takes the notes, and the error of each document that cannot be analysed.
            bar: Is told how much has been read.

        Returns:
            Each other task's context and its analysis, in order. Close this to stop any workers.
        """
        progress = bar.advance if bar.is_wanted else None
        if self.options.jobs == 1:
            results = (self(task, progress) for task in tasks)
        else:
            from discourse_plugins.cli.workers import map_in_order

            results = map_in_order(self, tasks, self.options.jobs, progress)
        with closing(results):
            for context, outcome, note in results:
                bar.make_way()
                if note:
                    output.note(note)
                if isinstance(outcome, DiscourseError):
                    output.refuse(outcome)
                else:
                    yield context, outcome

    def __call__(self, task: Task, progress: Progress | None) -> _Result:
        """A fault of the document is returned. A fault of the model is raised: it ends the run."""
        given, analyzer = task.document, self.analyzer
        if self.options.jobs > 1:
            from discourse_plugins.cli.workers import cores_for_task

            analyzer.share_cores(cores_for_task)
        try:
            result = analyzer(
                given, layers=self.layers, relations=str(self.options.relations), progress=progress
            )
            is_foreign = not given.has(*self.layers) and analyzer.is_foreign(given)
        except ModelError:
            raise
        except DiscourseError as error:
            return _Result(task.context, _placed(error, task.file, given))
        # With every relation declared, an editor offers each of them when a tree is corrected.
        if self._inventory and result.has("rst") and not given.has("rst"):
            result = result.replace(inventory=dict.fromkeys([*given.inventory, *self._inventory]))
        note = (
            f"{given.id}: the text is not in the model's language ({analyzer.language}), "
            "so its analysis means little"
        )
        return _Result(task.context, result, note if is_foreign else None)

    def _prepared(self, document: Document) -> Document:
        """The document with only the layers that the model is to build on."""
        from discourse_plugins.decoding.analysis import without_empty_layers
        from discourse_plugins.runtime.analyzer import MAX_CHARACTERS

        if self.options.afresh:
            tokens = self._token_layers if document.words else ()
            document = document.only(*_ABOUT_THE_TEXT, *tokens)
        document = without_empty_layers(document)
        if self.options.markup != AUTO and document.markup in ("", AUTO):
            document = document.replace(markup=str(self.options.markup))
        # The analyzer will refuse a longer text, and cutting it first would keep the user waiting.
        if self.options.edus and not document.has("edus") and len(document.text) <= MAX_CHARACTERS:
            document = with_edu_lines(document)
        return document


def _placed(error: DiscourseError, file: str, document: Document) -> DiscourseError:
    """The error with its file, and with the document's id where the file's name does not tell."""
    error.file = file
    if document.id not in (file, Path(file).stem):
        error.cause = f"{document.id}: {error.cause}"
    return error
