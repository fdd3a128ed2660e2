"""One way in for every kind of data: a corpus's split, a folder, a file or standard input."""

from __future__ import annotations

import logging
from collections.abc import Collection, Iterator

from discourse_plugins.formats.corpora.known import read_known_corpus
from discourse_plugins.formats.files import read_documents
from discourse_plugins.formats.notes import without_place
from discourse_plugins.formats.text import AnyPath
from discourse_plugins.structures.document import Document

logger = logging.getLogger(__name__)


def read_corpus(
    path: AnyPath,
    *,
    encoding: str = "utf-8",
    layers: Collection[str] | None = None,
    treebank: AnyPath | None = None,
    skip_mismatched: bool = False,
) -> Iterator[Document]:
    """Read a corpus that is known by its layout, and anything else as `read_documents` does.

    `layers` saves time on GUM; other data comes whole. `treebank` and `skip_mismatched` are
    for PDTB-3, which is read as Latin-1 where `encoding` is left as it is.
    """
    known = read_known_corpus(
        path, encoding=encoding, layers=layers, treebank=treebank, skip_mismatched=skip_mismatched
    )
    return _read_files(path, encoding) if known is None else known


def _read_files(path: AnyPath, encoding: str) -> Iterator[Document]:
    logged: set[str] = set()

    def log_once(note: str) -> None:
        if (message := without_place(note)) not in logged:
            logged.add(message)
            logger.info(note)

    return read_documents(path, encoding=encoding, on_note=log_once)
