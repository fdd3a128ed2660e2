"""One way in for every kind of data: a corpus's split, a folder, a file or standard input."""

from __future__ import annotations

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from discourse_plugins.formats.corpora.gum import GUM, read_gum
from discourse_plugins.formats.files import read_documents
from discourse_plugins.structures.document import Document


def read_corpus(path: str | PathLike[str], *, encoding: str = "utf-8") -> Iterator[Document]:
    """Read a corpus that is known by its layout, and anything else as `read_documents` does."""
    if str(path) != "-" and GUM.holds(Path(path)):
        return read_gum(path, encoding=encoding)
    return read_documents(path, encoding=encoding)
