"""LitBank's coreference: the openings of 100 novels, with only some kinds of entity marked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from discourse_plugins.errors import FormatError, located
from discourse_plugins.formats.conll import read_conll
from discourse_plugins.formats.corpora.splits import ALL, Layout, first_holding_only, visible
from discourse_plugins.formats.detokenising import detokenise
from discourse_plugins.formats.text import AnyPath, read_text
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers.coreference import MARKED_ENTITIES
from discourse_plugins.structures.span import Offsets

_FILES = "[0-9]*_brat.conll"
# A novel's split goes by the last digit of its Project Gutenberg number, so every copy agrees.
_HELD_OUT = {"4": "dev", "7": "test"}

LITBANK = Layout(
    "LitBank",
    expected="LitBank's *_brat.conll files",
    find=lambda folder: first_holding_only(folder, [".", "conll", "coref/conll"], _FILES),
)


def is_litbank_file(path: Path) -> bool:
    return path.match(_FILES) and path.is_file()


def read_litbank(path: AnyPath, *, encoding: str = "utf-8") -> Iterator[Document]:
    """Read LitBank, with ordinary spacing in place of a space after every token.

    Args:
        path: `FOLDER/train`, `dev`, `test` or `all`, or one file.
        encoding: That of the files.

    Returns:
        Documents with sentences, words, clusters of two or more, and all marked `mentions`.
    """
    files = [Path(path)]
    if not files[0].is_file():
        root, split = LITBANK.locate(path)
        files = [file for file in visible(root, _FILES) if split in (ALL, _split_of(file))]
        if not files:
            raise LITBANK.empty(root, split)
    return (document for file in files for document in _documents(file, encoding))


def _split_of(file: Path) -> str:
    number = re.split("[^0-9]", file.name)[0]
    return _HELD_OUT.get(number[-1], "train")


def _documents(file: Path, encoding: str) -> list[Document]:
    with located(file):
        documents = [_respaced(each) for each in read_conll(read_text(file, encoding), file.stem)]
        if not documents:
            raise FormatError("the file is empty")
        return documents


def _respaced(tokenised: Document) -> Document:
    sentences = tokenised.sentences if tokenised.has("sentences") else tokenised.paragraphs
    starts = {sentence.start for sentence in sentences}
    tokens: list[list[str]] = []
    for word in tokenised.words:
        if word.start in starts:
            tokens.append([])
        tokens[-1].append(word.text)
    text, words = detokenise(tokens)
    offsets = dict(zip(chain(*tokenised.words), chain(*words), strict=True))

    def moved(spans: Iterable[Offsets]) -> list[Offsets]:
        return sorted({(offsets[start], offsets[end]) for start, end in spans})

    entities = [moved(cluster) for cluster in tokenised.clusters]
    return Document(
        text,
        tokenised.id,
        sentences=moved(sentences) if tokenised.has("sentences") else None,
        words=words,
        clusters=[mentions for mentions in entities if len(mentions) > 1],
        mentions=sorted(set(chain(*entities))),
        cluster_scope=MARKED_ENTITIES,
    )
