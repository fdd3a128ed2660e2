"""One way in for every kind of data: a corpus's split, a folder, a file or standard input."""

from __future__ import annotations

import logging
import os
from collections.abc import Collection, Iterator
from pathlib import Path

from discourse_plugins.errors import InputError
from discourse_plugins.formats.corpora.gum import GUM, read_gum
from discourse_plugins.formats.corpora.ontonotes import ONTONOTES, read_ontonotes
from discourse_plugins.formats.corpora.pdtb3 import LDC_ENCODING, PDTB3, read_pdtb3
from discourse_plugins.formats.corpora.rst_dt import RST_DT, read_rst_dt
from discourse_plugins.formats.corpora.splits import ALL, CHECK_VARIABLE, USUAL_SPLITS
from discourse_plugins.formats.files import read_documents
from discourse_plugins.formats.notes import without_place
from discourse_plugins.formats.text import STANDARD_INPUT, AnyPath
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
    if os.fspath(path) == STANDARD_INPUT:
        return _read_files(path, encoding)
    place = Path(path)
    if GUM.holds(place):
        return read_gum(place, layers=layers, encoding=encoding)
    if RST_DT.holds(place):
        return read_rst_dt(place, encoding=encoding)
    if ONTONOTES.holds(place):
        return read_ontonotes(place, encoding=encoding)
    if PDTB3.holds(place):
        encoding = LDC_ENCODING if encoding == "utf-8" else encoding
        return read_pdtb3(
            place, treebank=treebank, skip_mismatched=skip_mismatched, encoding=encoding
        )
    if place.name.lower() in (*USUAL_SPLITS, ALL) and not os.path.exists(place):
        why = "holds no corpus in a known layout" if place.parent.is_dir() else "does not exist"
        raise InputError(
            f"there is no such folder, and {place.parent} {why}",
            remedy="Before the split, name the folder of GUM, RST-DT, PDTB-3 or OntoNotes. "
            + CHECK_VARIABLE,
            file=path,
        )
    return _read_files(path, encoding)


def _read_files(path: AnyPath, encoding: str) -> Iterator[Document]:
    logged: set[str] = set()

    def log_once(note: str) -> None:
        if (message := without_place(note)) not in logged:
            logged.add(message)
            logger.info(note)

    return read_documents(path, encoding=encoding, on_note=log_once)
