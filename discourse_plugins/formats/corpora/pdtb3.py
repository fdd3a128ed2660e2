"""The Penn Discourse Treebank 3.0 in the LDC's layout, with Penn Treebank trees."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from pathlib import Path

from discourse_plugins.errors import DiscourseError, InputError, located
from discourse_plugins.formats.corpora.splits import ALL, CHECK_VARIABLE, Layout, first_holding
from discourse_plugins.formats.corpora.treebank import with_trees
from discourse_plugins.formats.pdtb import read_pdtb
from discourse_plugins.formats.text import AnyPath, read_text
from discourse_plugins.structures.constituency import read_parses
from discourse_plugins.structures.document import Document

logger = logging.getLogger(__name__)

LDC_ENCODING = "latin-1"
SECTIONS = {"train": range(2, 21), "dev": range(2), "test": range(21, 23), ALL: range(25)}

_ARTICLES = "[0-9][0-9]/wsj_[0-9][0-9][0-9][0-9]"
_TREEBANK_PLACES = (".", "wsj", "mrg/wsj", "parsed/mrg/wsj", "combined/wsj")

PDTB3 = Layout(
    "PDTB-3",
    expected="gold/NN/wsj_NNNN and raw/NN/wsj_NNNN",
    find=lambda folder: first_holding(folder, [".", "data"], f"gold/{_ARTICLES}"),
)


def read_pdtb3(
    path: AnyPath,
    *,
    treebank: AnyPath | None = None,
    skip_mismatched: bool = False,
    encoding: str = LDC_ENCODING,
) -> Iterator[Document]:
    """The articles of `$PDTB3/train`, `dev`, `test` or `all`, less their rejected relations.

    `treebank`, the Penn Treebank's folder, adds sentences, words and parses. A tree that does
    not match the text is an error; with `skip_mismatched` it is logged, and its text is left
    outside every sentence.
    """
    root, split = PDTB3.locate(path)
    trees = None if treebank is None else _treebank_root(Path(treebank))
    files = sorted((root / "gold").glob(_ARTICLES))
    files = [file for file in files if int(file.parent.name) in SECTIONS[split]]
    if not files:
        raise PDTB3.empty(root, split)

    def read(gold: Path) -> Document:
        article = gold.relative_to(root / "gold")
        document = _document(gold, root / "raw" / article, encoding)
        if trees is None:
            return document
        return _parsed(document, trees / article.with_suffix(".mrg"), skip_mismatched, encoding)

    return map(read, files)


def _treebank_root(folder: Path) -> Path:
    if root := first_holding(folder, _TREEBANK_PLACES, f"{_ARTICLES}.mrg"):
        return root
    raise InputError(
        "this folder does not hold the Penn Treebank" if folder.is_dir() else "no such folder",
        remedy=f"Name the folder with parsed/mrg/wsj/NN/wsj_NNNN.mrg. {CHECK_VARIABLE}",
        file=folder,
    )


def _document(gold: Path, raw: Path, encoding: str) -> Document:
    if not raw.is_file():
        raise InputError(
            "the raw text is missing", remedy=f"The offsets in {gold} point into it.", file=raw
        )
    with located(gold):
        text = read_text(raw, encoding, keep_bom=True)
        document = read_pdtb(read_text(gold, encoding), text, gold.name)
    return document.replace(
        relations=[
            relation
            for relation in document.relations
            if relation.details.get("adjudication", "").lower() != "rejected"
        ]
    )


def _parsed(document: Document, file: Path, skip_mismatched: bool, encoding: str) -> Document:
    def on_mismatch(error: DiscourseError) -> None:
        if not skip_mismatched:
            error.remedy = "Set skip_mismatched to leave out the sentences that differ."
            raise error
        logger.warning("%s: %s; that sentence is left out.", file, error.cause)

    with located(file):
        return with_trees(document, read_parses(read_text(file, encoding)), on_mismatch)
