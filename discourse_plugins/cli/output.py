"""Where a command's documents go, and how it reports notes and refusals."""

from __future__ import annotations

import errno
import os
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Self

import typer

from discourse_plugins.cli.terminal import STANDARD_OUTPUT, print_message, print_result
from discourse_plugins.errors import DiscourseError, InputError
from discourse_plugins.formats.file_formats import FORMATS, WRITTEN_FORMATS, format_named_by
from discourse_plugins.formats.files import DocumentStream, write_document
from discourse_plugins.formats.notes import without_place
from discourse_plugins.formats.text import STANDARD_INPUT, AnyPath, write_all_atomically
from discourse_plugins.structures.document import Document

Format = StrEnum("Format", list(WRITTEN_FORMATS))  # type: ignore[misc]


def _not_a_file_name(folder: Path | None) -> Path | None:
    if folder and (format := format_named_by(folder)) and format.write and not folder.is_dir():
        raise typer.BadParameter(f"it takes a folder. For one file, use `--to FORMAT > {folder}`")
    return folder


FormatOption = Annotated[
    Format, typer.Option("--to", case_sensitive=False, help="The format to write.")
]
FolderOption = Annotated[
    Path | None,
    typer.Option(
        "--output",
        "-o",
        metavar="DIR",
        file_okay=False,
        callback=_not_a_file_name,
        help="Write one file a document here, and not to standard output.",
    ),
]
FineLabelsOption = Annotated[
    bool,
    typer.Option("--fine-labels", help="Tree formats get the fine RST labels, not the classes."),
]

_NOTE_REPEATS = 3
_UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|\ud800-\udfff]|^\.')
_NAME_BYTES = 200
_EVERY_WRITE_WILL_FAIL = (errno.ENOSPC, errno.EDQUOT, errno.EROFS, errno.EACCES, errno.ENOTDIR)


class Output:
    """Writes documents to standard output or a folder, and all else to standard error.

        with Output(format, folder) as output:
            inputs = Inputs(paths, reading, output.refuse, output.note)
            output.protect(inputs.files())
            for document in inputs:
                output.write(document)

    Leaving the block ends the command with status 1 if anything was refused.
    """

    def __init__(
        self, format: str = "json", folder: Path | None = None, fine_labels: bool = False
    ) -> None:
        self.format = str(format)
        self.folder = folder
        self.fine_labels = fine_labels
        self.refused = 0
        self._inputs: set[tuple[int, int]] = set()
        self._names: Counter[str] = Counter()
        self._notes: Counter[str] = Counter()
        self._held: str | None = None
        self._stream = DocumentStream(self.format)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *details: object) -> None:
        if error_type is not None:
            return
        if self._held is not None:
            print_result(self._held)
        for message, count in self._notes.items():
            if count > _NOTE_REPEATS:
                print_message(f"note: {count - _NOTE_REPEATS} more: {message}")
        if self.refused:
            raise typer.Exit(1)

    def protect(self, inputs: Iterable[AnyPath]) -> None:
        """Never overwrite these files."""
        if self.folder:
            self._inputs.update(_identities(inputs))

    def write(self, document: Document, name: str | None = None) -> bool:
        """Whether the document was written. If not it is refused, and a full disk ends the run."""

        def note(message: str) -> None:
            self.note(f"{document.id}: {message}")

        try:
            text = write_document(document, self.format, note, fine_labels=self.fine_labels)
            if self.folder is not None:
                self._save(document, text, name or self.take_name(document.id))
            elif FORMATS[self.format].holds_many:
                print_result(self._stream.continued(text))
            elif self._held is not None:
                raise typer.BadParameter(
                    f"{self.format} holds one document a file, and there are more. Add -o DIR."
                )
            else:
                self._held = text  # until it is known to be the only one
                if self.format == "pdtb":
                    note("left out: the raw text, which -o DIR writes too")
        except DiscourseError as error:
            self.refuse(error)
            cause = getattr(error.__context__, "errno", None)
            if cause in _EVERY_WRITE_WILL_FAIL or error.file == STANDARD_OUTPUT:
                raise typer.Exit(1) from None
            return False
        return True

    def refuse(self, error: DiscourseError) -> None:
        self.refused += 1
        print_message(f"error: {error}")

    def note(self, note: str) -> None:
        """Print `place: message`. A message that keeps coming is counted, not repeated."""
        message = without_place(note)
        self._notes[message] += 1
        if self._notes[message] <= _NOTE_REPEATS:
            print_message(f"note: {note}")

    def paths(self, name: str) -> list[Path]:
        """Where the document of that name goes: its file, then any copy of its raw text."""
        assert self.folder is not None
        if self.format == "pdtb":  # the PDTB Annotator's layout
            return [self.folder / part / "00" / f"{name}.txt" for part in ("gold", "raw")]
        return [self.folder / f"{name}.{self.format}"]

    def _save(self, document: Document, text: str, name: str) -> None:
        files = dict(zip(self.paths(name), (text, document.text), strict=False))
        for path in files:
            self.check_is_no_input(path, remedy="Give -o another folder.")
        write_all_atomically(files)

    def check_is_no_input(self, path: Path, remedy: str) -> None:
        """Raise InputError if the path leads to a protected file."""
        if not self._inputs.isdisjoint(_identities([path])):
            raise InputError("this is an input, and is not overwritten", remedy=remedy, file=path)

    def take_name(self, id: str) -> str:
        """A safe file name that no document before this one has."""
        safe = _UNSAFE_IN_NAMES.sub("_", id).encode()[:_NAME_BYTES].decode(errors="ignore")
        name = base = safe or "document"
        # Letter case alone does not tell files apart on macOS and Windows.
        while name.casefold() in self._names:
            self._names[base.casefold()] += 1
            name = f"{base}-{self._names[base.casefold()]}"
        self._names[name.casefold()] = 1
        if name != id:
            self.note(f"{id}: written under the name {name}")
        return name


def _identities(paths: Iterable[AnyPath]) -> Iterator[tuple[int, int]]:
    """Device and inode, which a file keeps under any link or spelling of its path."""
    for path in paths:
        is_piped = str(path) == STANDARD_INPUT and sys.stdin is not None
        with suppress(OSError):
            status = os.stat(sys.stdin.fileno() if is_piped else path)
            yield status.st_dev, status.st_ino
