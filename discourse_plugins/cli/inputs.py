"""The one way in for every command: what its paths are, and the options for reading them."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from discourse_plugins.errors import DiscourseError, InputError
from discourse_plugins.extensions import load_extensions
from discourse_plugins.formats.corpora.known import read_known_corpus
from discourse_plugins.formats.file_formats import format_named_by
from discourse_plugins.formats.files import (
    default_ids,
    is_folder,
    list_files,
    read_file,
    readable_files,
)
from discourse_plugins.formats.input_file import OnError, ReadingOptions
from discourse_plugins.formats.notes import Note
from discourse_plugins.formats.raw_texts import raw_file
from discourse_plugins.formats.text import STANDARD_INPUT, AnyPath, display_name
from discourse_plugins.structures.document import Document

PATH_HELP = "A file, a folder, or a corpus's split such as $GUM/dev; - is standard input."
PathsArgument = Annotated[list[str], typer.Argument(metavar="PATH...", help=PATH_HELP)]


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise typer.BadParameter(f"there is no text encoding named {name!r}") from None
    return name


@dataclass(frozen=True)
class Reading:
    """The options of every command that reads documents."""

    encoding: Annotated[
        str, typer.Option(callback=_known_encoding, help="The encoding of the input.")
    ] = "utf-8"
    raw: Annotated[
        Path | None,
        typer.Option(
            metavar="TEXT",
            help="The text of a PDTB file outside a gold/raw or ann/raw layout, or their folder.",
        ),
    ] = None
    text_column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The table's column, or the JSON key, with the text."),
    ] = None
    id_column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The table's column, or the JSON key, with the id."),
    ] = None


class _Source(NamedTuple):
    """A file or standard input, or a corpus together with its documents."""

    path: str
    corpus: Iterator[Document] | None = None


class Inputs:
    """The documents that a command's paths stand for.

    Args:
        paths: As the user gave them.
        reading: The reading options.
        on_error: Takes each error. A bad path, file or line costs only itself.
        on_note: Is told what was skipped or left out.
        markup: For a command that analyses, which reads a file of no known format as a text.
        results: A folder whose files are not input, where it lies inside one of the paths.
        file_by_file: Whether a corpus's own folder is read as any other. A corpus's reader
            selects and relabels, and a conversion must lose nothing.
    """

    def __init__(
        self,
        paths: Sequence[str],
        reading: Reading,
        on_error: OnError,
        on_note: Note,
        *,
        markup: str | None = None,
        results: Path | None = None,
        file_by_file: bool = False,
    ) -> None:
        if reading.raw and not reading.raw.is_dir() and (paths[1:] or is_folder(paths[0])):
            raise typer.BadParameter("one text goes with one PDTB file; name a folder of texts.")
        load_extensions()  # the documents may have their layers, which their scorers then score
        self._options = ReadingOptions(**asdict(reading), markup=markup)
        self._on_error = on_error
        self._on_note = on_note
        self._results = results
        self._file_by_file = file_by_file
        self._skipped: list[Path] = []
        self._sources: list[_Source] = []
        for path in paths:
            try:
                self._sources += self._sources_at(path)
            except DiscourseError as error:
                on_error(error)

    def __iter__(self) -> Iterator[Document]:
        return (document for _, document in self.with_places())

    def with_places(self) -> Generator[tuple[str, Document], None, None]:
        """Each document, after the name that messages give its file or its corpus."""
        files = [path for path, corpus in self._sources if corpus is None]
        ids = default_ids(files, self._options)
        for path, corpus in self._sources:
            if corpus is None:
                documents = read_file(path, ids[path], self._options, self._on_error, self._on_note)
            else:
                documents = self._until_error(corpus)
            for document in documents:
                yield display_name(path), document

    def files(self) -> Iterator[AnyPath]:
        """Every file that is read or lies in a folder that is read. None may be overwritten."""
        yield from self._skipped
        for path, corpus in self._sources:
            if corpus is None:
                yield from filter(None, [path, raw_file(path, self._options.raw)])
            else:
                root = path if is_folder(path) else Path(path).parent
                yield from list_files(root, lambda error: None)

    def text_size(self) -> int | None:
        """About how many characters there are to analyse, if the files' sizes tell."""
        paths = [source.path for source in self._sources]
        if any(source.corpus for source in self._sources) or STANDARD_INPUT in paths:
            return None
        if any(map(format_named_by, paths)):
            return None
        return sum(os.path.getsize(path) for path in paths if os.path.isfile(path))

    def _sources_at(self, path: str) -> list[_Source]:
        """Decide what a path is: standard input, a file, a corpus or its split, or a folder."""
        if path == STANDARD_INPUT or (os.path.lexists(path) and not is_folder(path)):
            return [_Source(path)]
        is_missing = not os.path.lexists(path)
        if is_missing and self._options.markup and len(path.split()) > 2 and os.sep not in path:
            remedy = "If this is the text itself, pipe it in: echo TEXT | discourse parse -"
            raise InputError("there is no such file", remedy=remedy, file=path)
        if is_missing or not self._file_by_file:
            corpus = read_known_corpus(path, encoding=self._options.encoding)
            if corpus is not None:
                return [_Source(path, corpus)]
        if is_missing:
            return [_Source(path)]  # reading it will say why it cannot be read
        found = self._outside_results(path, list_files(path, self._on_error))
        files = readable_files(path, found, self._options, self._on_error, self._on_note)
        self._skipped += set(found) - set(map(Path, files))
        return list(map(_Source, files))

    def _outside_results(self, folder: AnyPath, files: list[Path]) -> list[Path]:
        root = Path(folder).resolve()
        if not self._results or root not in self._results.resolve().parents:
            return files
        inner = folder / self._results.resolve().relative_to(root)
        return [file for file in files if inner not in file.parents]

    def _until_error(self, corpus: Iterator[Document]) -> Iterator[Document]:
        try:
            yield from corpus
        except DiscourseError as error:
            self._on_error(error)
