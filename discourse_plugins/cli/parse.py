"""`discourse parse`: raw text in, an analysis out."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from discourse_plugins.cli.output import EncodingOption, FolderOption, Format, FormatOption, Output
from discourse_plugins.cli.progress import ProgressBar
from discourse_plugins.cli.sources import find_files, read_sources, text_size
from discourse_plugins.errors import DiscourseError, ModelError
from discourse_plugins.formats.files import HELD_LAYERS
from discourse_plugins.formats.text import remove_drafts
from discourse_plugins.structures.annotated_tree import DeclaredRelation
from discourse_plugins.structures.document import Document

if TYPE_CHECKING:
    from discourse_plugins.runtime.analyzer import Analyzer
    from discourse_plugins.runtime.encoder import Progress

# Read when the libraries load. Their threads would only take cores from the other --jobs.
_LIBRARY_SETTINGS = {
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
}


def parse(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Texts, JSON or folders; - is standard input."),
    ],
    model: Annotated[
        str | None,
        typer.Option(metavar="M", help="An exported model's folder or Hugging Face id."),
    ] = None,
    edus: Annotated[
        bool,
        typer.Option(
            "--edus", help="Texts have one EDU a line, and a blank line ends a paragraph."
        ),
    ] = False,
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Ignore the layers that the input has already.")
    ] = False,
    to: FormatOption = Format.json,
    folder: FolderOption = None,
    layers: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME,...", help="Only these of sentences, edus, rst, relations, clusters."
        ),
    ] = None,
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", metavar="N", min=1, help="How many cores to use.")
    ] = 1,
    resume: Annotated[
        bool, typer.Option("--resume", help="Skip documents whose results are in DIR already.")
    ] = False,
    encoding: EncodingOption = "utf-8",
) -> None:
    """Find the EDUs, RST tree, relations and coreference chains of texts."""
    if resume and (folder is None or folder.resolve() in (Path(path).resolve() for path in paths)):
        raise typer.BadParameter(
            "it needs -o DIR, a folder for results alone", param_hint="--resume"
        )
    if afresh and edus:
        raise typer.BadParameter("it would ignore the EDUs of --edus", param_hint="--afresh")
    analysis = _load_analysis(model, layers, to)
    unlisted: list[DiscourseError] = []
    files = find_files(paths, folder, unlisted.append)
    with Output(to, folder, files) as output, ProgressBar(lambda: text_size(files)) as bar:
        for error in unlisted:
            output.refuse(error)
        if resume and folder:
            remove_drafts(folder)
        sources = read_sources(files, encoding, output.refuse, output.note, edu_lines=edus)
        inputs = ((file, each.only() if afresh else each) for file, each in sources)
        tasks = _tasks(inputs, analysis.layers, output, bar, resume=resume)
        progress = bar.advance if bar.is_wanted else None
        if jobs == 1:
            results = (analysis(task, progress) for task in tasks)
        else:
            from discourse_plugins.cli.workers import map_in_order

            results = map_in_order(analysis, tasks, jobs, progress)
        with closing(sources), closing(results):
            for name, result in results:
                if isinstance(result, DiscourseError):
                    output.refuse(result)
                else:
                    bar.make_way()
                    output.write(result, name)


class Task(NamedTuple):
    document: Document
    file: str
    output_name: str | None


@dataclass(frozen=True)
class Analysis:
    """What is done to each document, in whichever process."""

    analyzer: Analyzer
    layers: list[str]
    inventory: list[DeclaredRelation]

    def __call__(
        self, task: Task, progress: Progress | None
    ) -> tuple[str | None, Document | DiscourseError]:
        """A fault of the document is returned. A fault of the model is raised: it ends the run."""
        try:
            result = self.analyzer(task.document, layers=self.layers, progress=progress)
        except ModelError:
            raise
        except DiscourseError as error:
            error.file = task.file
            if task.document.id not in (task.file, Path(task.file).stem):
                error.cause = f"{task.document.id}: {error.cause}"
            return task.output_name, error
        if self.inventory and not task.document.has("rst"):
            result = result.replace(inventory=self.inventory)
        return task.output_name, result


def _load_analysis(model: str | None, layers: list[str] | None, format: Format) -> Analysis:
    for name, value in _LIBRARY_SETTINGS.items():
        os.environ.setdefault(name, value)
    from discourse_plugins.runtime.analyzer import Analyzer
    from discourse_plugins.runtime.locate import locate

    path = locate(model)
    analyzer = Analyzer(path)
    held = HELD_LAYERS[format] or analyzer.layers
    if layers:
        asked = [name.strip().lower() for names in layers for name in names.split(",")]
    else:
        asked = [name for name in analyzer.layers if name in held]
    try:
        asked = analyzer.check_layers(asked)
    except ModelError as error:
        raise typer.BadParameter(str(error), param_hint="--layers") from None
    if not any(name in held for name in asked):
        raise typer.BadParameter(
            f"{format} holds none of the model's chosen layers", param_hint="--to"
        )
    # With every relation declared, an editor offers each of them when a tree is corrected.
    inventory = analyzer.inventory if format == Format.rs3 else []
    return Analysis(analyzer, asked, inventory)


def _tasks(
    sources: Iterable[tuple[str, Document]],
    layers: list[str],
    output: Output,
    bar: ProgressBar,
    *,
    resume: bool,
) -> Iterator[Task]:
    for file, document in sources:
        # Skipped documents take their names too, so a resumed run names files as a whole one does.
        name = output.take_name(document.id) if output.folder else None
        if resume and name and _is_done(document, output.paths(name)):
            bar.advance(len(document.text))
            continue
        if document.has(*layers):
            output.note(
                f"{document.id}: every layer was given, so none was predicted (see --afresh)"
            )
        yield Task(document, file, name)


def _is_done(document: Document, paths: list[Path]) -> bool:
    """A JSON result holds its text, so there an input that has since changed is noticed."""
    if paths[0].suffix != ".json":
        return all(path.is_file() for path in paths)
    try:
        return json.loads(paths[0].read_bytes())["text"] == document.text
    except (OSError, ValueError, LookupError, TypeError):
        return False
