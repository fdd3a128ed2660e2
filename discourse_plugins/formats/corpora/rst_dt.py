"""The RST Discourse Treebank in the LDC's layout."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from discourse_plugins.errors import FormatError, located
from discourse_plugins.formats.corpora.splits import ALL, Layout, first_holding, visible
from discourse_plugins.formats.dis import read_dis
from discourse_plugins.formats.text import AnyPath, read_text
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_classes import coarsened, rst_dt_class

_MAIN = "RSTtrees-WSJ-main-1.0"
RST_DT = Layout(
    "RST-DT",
    expected=f"data/{_MAIN}/TRAINING",
    find=lambda folder: first_holding(folder, [".", _MAIN, f"data/{_MAIN}"], "TRAINING/*.dis"),
    splits=("train", "dev", "test", "training"),
)
DEV_SHARE = 0.1


def read_rst_dt(path: AnyPath, *, seed: int = 0, encoding: str = "utf-8") -> Iterator[Document]:
    """The documents of `$RST_DT/train`, `dev`, `test`, `training` (train and dev) or `all`.

    `rst` has the 18 classes and `annotated_rst` the corpus's own names. The corpus has no dev
    set, so one is drawn from TRAINING with `seed`.
    """
    root, split = RST_DT.locate(path)
    folders = {"test": ["TEST"], ALL: ["TRAINING", "TEST"]}.get(split, ["TRAINING"])
    files = [file for folder in folders for file in visible(root / folder, "*.dis")]
    documents = [_document(file, encoding) for file in files]
    if split in ("train", "dev"):
        dev = stratified_sample([len(document.edus) for document in documents], DEV_SHARE, seed)
        documents = [each for i, each in enumerate(documents) if (i in dev) == (split == "dev")]
    if not documents:
        raise RST_DT.empty(root, split)
    return iter(documents)


def stratified_sample(sizes: Sequence[int], share: float, seed: int) -> set[int]:
    """Cut the items, ordered by size, into equal bands, and draw the index of one from each."""
    bands = min(max(1, round(len(sizes) * share)), len(sizes) - 1)
    by_size = sorted(range(len(sizes)), key=sizes.__getitem__)
    generator = random.Random(seed)
    edges = [band * len(sizes) // bands for band in range(bands)] + [len(sizes)]
    # Only random() is promised to give the same numbers in every version of Python.
    return {by_size[low + int(generator.random() * (high - low))] for low, high in pairwise(edges)}


def _document(file: Path, encoding: str) -> Document:
    # Most names have two extensions, as wsj_0600.out.dis does, and a few have one.
    name = file.name.removesuffix(".dis").removesuffix(".out")
    with located(file):
        document = read_dis(read_text(file, encoding), name)
        if not document.edus:
            raise FormatError("the file is empty")
        return document.replace(rst=coarsened(document.rst, rst_dt_class))
