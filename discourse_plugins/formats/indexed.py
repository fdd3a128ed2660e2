"""JSON Lines that are too many for memory, read one document at a time in any order."""

from __future__ import annotations

import codecs
from array import array
from collections.abc import Callable, Sequence
from pathlib import Path

from discourse_plugins.errors import DiscourseError, FormatError, InputError
from discourse_plugins.formats.files import list_files, readable_files
from discourse_plugins.formats.input_file import ReadingOptions
from discourse_plugins.formats.json_lines import read_json
from discourse_plugins.formats.notes import ignore
from discourse_plugins.formats.text import document_id
from discourse_plugins.structures.document import Document


def json_lines_files(path: Path, encoding: str) -> list[Path]:
    """The file, or the folder's files, if all are JSON Lines in UTF-8. Otherwise none.

    A folder's files are those that `read_documents` would read, so a README makes no difference.
    """
    files = list_files(path) if path.is_dir() else [path]
    if path.is_dir() and any(file.suffix.lower() == ".jsonl" for file in files):
        names = readable_files(path, files, ReadingOptions(), lambda error: None, ignore)
        files = list(map(Path, names))
    are_lines = all(file.suffix.lower() == ".jsonl" and file.is_file() for file in files)
    return files if are_lines and encoding.lower().replace("-", "") == "utf8" else []


class IndexedDocuments(Sequence[Document]):
    """Holds only where each line starts. `prepare` is applied to a document as it is read."""

    def __init__(self, files: Sequence[Path], prepare: Callable[[Document], Document]) -> None:
        self._files = files
        self._prepare = prepare
        self._places = array("q")  # each document's file, its line number and its first byte
        for file_number, file in enumerate(files):
            with file.open("rb") as stream:
                offset = 0
                for line_number, line in enumerate(stream, 1):
                    if line.removeprefix(codecs.BOM_UTF8).strip():
                        self._places.extend((file_number, line_number, offset))
                    offset += len(line)
        if not self._places:
            raise InputError("there are no documents here", file=files[0])

    def __len__(self) -> int:
        return len(self._places) // 3

    def __getitem__(self, index: int) -> Document:  # type: ignore[override]
        start = 3 * range(len(self))[index]
        file_number, line_number, offset = self._places[start : start + 3]
        file = self._files[file_number]
        with file.open("rb") as stream:
            stream.seek(offset)
            line = stream.readline().decode("utf-8-sig", "surrogateescape")

        def refuse(error: DiscourseError) -> None:
            error.file, error.line = file, line_number
            raise error

        documents = list(read_json([line], f"{document_id(file)}-{line_number}", "utf-8", refuse))
        if len(documents) != 1:
            refuse(FormatError(f"a line must hold one document, not {len(documents)}"))
        return self._prepare(documents[0])
