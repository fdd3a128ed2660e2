"""The corpora that are known by their layout."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from discourse_plugins.errors import InputError
from discourse_plugins.formats.corpora.ewt import EWT, is_ewt_file, read_ewt
from discourse_plugins.formats.corpora.gap import GAP, is_gap_file, read_gap
from discourse_plugins.formats.corpora.generated.texts import is_generated, read_generated
from discourse_plugins.formats.corpora.gum import GUM, read_gum
from discourse_plugins.formats.corpora.litbank import LITBANK, is_litbank_file, read_litbank
from discourse_plugins.formats.corpora.ontonotes import ONTONOTES, read_ontonotes
from discourse_plugins.formats.corpora.pdtb3 import LDC_ENCODING, PDTB3, read_pdtb3
from discourse_plugins.formats.corpora.rst_dt import RST_DT, read_rst_dt
from discourse_plugins.formats.corpora.splits import ALL, CHECK_VARIABLE, USUAL_SPLITS
from discourse_plugins.formats.text import STANDARD_INPUT, AnyPath
from discourse_plugins.structures.document import Document


def read_known_corpus(
    path: AnyPath,
    *,
    encoding: str = "utf-8",
    layers: Collection[str] | None = None,
    treebank: AnyPath | None = None,
    skip_mismatched: bool = False,
) -> Iterator[Document] | None:
    """Read a corpus that is known by its layout.

    Args:
        path: The corpus's folder, or one of its splits, as in `FOLDER/train`. One file of
            LitBank is known by its name, and one of GAP by its header. `generated:COUNT` gives
            that many generated texts.
        encoding: That of its files. PDTB-3 is read as Latin-1 where this is left as it is.
        layers: The layers to read from GUM, which saves time. Other corpora come whole.
            Training names its layers, and one file of EWT is then read as the corpus is. Otherwise
            it is left to the CoNLL-U reader, which keeps every column.
        treebank: The Penn Treebank's folder, for PDTB-3.
        skip_mismatched: Whether to skip PDTB-3 documents that do not match the treebank.

    Returns:
        The documents, or None where the path is no known corpus.

    Raises:
        InputError: The path ends in the name of a split, and is no corpus, folder or file.
    """
    if os.fspath(path) == STANDARD_INPUT:
        return None
    if is_generated(path):
        return read_generated(path)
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
    if LITBANK.holds(place) or is_litbank_file(place):
        return read_litbank(place, encoding=encoding)
    if GAP.holds(place) or is_gap_file(place, encoding):
        return read_gap(place, encoding=encoding)
    if EWT.holds(place) or (layers is not None and is_ewt_file(place)):
        return read_ewt(place, encoding=encoding)
    if place.name.lower() in (*USUAL_SPLITS, ALL) and not os.path.exists(place):
        why = "holds no corpus in a known layout" if place.parent.is_dir() else "does not exist"
        raise InputError(
            f"there is no such folder, and {place.parent} {why}",
            remedy="Before the split, name the folder of GUM, RST-DT, PDTB-3, OntoNotes, "
            "LitBank, GAP or EWT. " + CHECK_VARIABLE,
            file=path,
        )
    return None
