"""The files that `discourse parse` was given, and the documents in them."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Generator
from functools import partial
from pathlib import Path

from discourse_plugins.errors import InputError
from discourse_plugins.formats.files import EXTENSIONS, OnError, list_files, read_file
from discourse_plugins.formats.notes import Note
from discourse_plugins.formats.plain_text import read_plain
from discourse_plugins.formats.text import STANDARD_INPUT, display_name, document_id
from discourse_plugins.structures.document import Document


def find_files(paths: list[str], results: Path | None, on_error: OnError) -> list[str]:
    """Each folder gives way to its files, but not to those in a folder of `results` inside it."""
    files: list[str] = []
    for path in paths:
        if len(path.split()) > 2 and not (os.path.lexists(path) or os.sep in path):
            remedy = "If this is the text itself, pipe it in: echo TEXT | discourse parse -"
            on_error(InputError("there is no such file", remedy=remedy, file=path))
            continue
        if path == STANDARD_INPUT or not os.path.isdir(path):
            files.append(path)
            continue
        found = list_files(path, on_error)
        if results and (root := Path(path).resolve()) in results.resolve().parents:
            inner = path / results.resolve().relative_to(root)
            found = [file for file in found if inner not in file.parents]
        if not found:
            on_error(InputError("the folder holds no files", file=path))
        # Path shortens `./-` to the name of standard input.
        files += ("./-" if name == STANDARD_INPUT else name for name in map(str, found))
    return files


def read_sources(
    files: list[str], encoding: str, on_error: OnError, on_note: Note, *, edu_lines: bool
) -> Generator[tuple[str, Document], None, None]:
    """Each document with its file. Texts whose files share a name have their paths as ids."""
    from discourse_plugins.runtime.analyzer import MAX_CHARACTERS  # NumPy must load late

    def plain(id: str, text: str) -> Document:
        # The analyzer will refuse a longer text, and cutting it first would keep the user waiting.
        return read_plain(text, id, encoding, edu_lines=edu_lines and len(text) <= MAX_CHARACTERS)

    stems = Counter(map(document_id, files))
    for file in files:
        id = document_id(file) if stems[document_id(file)] == 1 else file
        for document in read_file(file, encoding, None, on_error, on_note, partial(plain, id)):
            yield display_name(file), document


def text_size(files: list[str]) -> int | None:
    """About how many characters there are to analyse, if the files' sizes tell."""
    if any(file == STANDARD_INPUT or Path(file).suffix.lower() in EXTENSIONS for file in files):
        return None
    return sum(os.path.getsize(file) for file in files if os.path.isfile(file))
