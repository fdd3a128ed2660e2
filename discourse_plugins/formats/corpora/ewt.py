"""The English Web Treebank in Universal Dependencies: sentences and syntax, and no discourse."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from discourse_plugins.errors import FormatError, located
from discourse_plugins.formats.conllu_rows import read_sentences, split_documents
from discourse_plugins.formats.corpora.conllu import treebank_layers
from discourse_plugins.formats.corpora.splits import USUAL_SPLITS, Layout, first_holding_only
from discourse_plugins.formats.text import AnyPath, read_text
from discourse_plugins.structures.document import Document

_FILES = {split: f"en_ewt-ud-{split}.conllu" for split in USUAL_SPLITS}

EWT = Layout(
    "EWT",
    expected=_FILES["train"],
    find=lambda folder: first_holding_only(folder, ["."], *_FILES.values()),
)


def is_ewt_file(path: Path) -> bool:
    return path.name in _FILES.values() and path.is_file()


def read_ewt(path: AnyPath, *, encoding: str = "utf-8") -> Iterator[Document]:
    """Read EWT, with its original spacing and paragraphs.

    Args:
        path: `FOLDER/train`, `dev`, `test` or `all`, or one file.
        encoding: That of the files.

    Returns:
        Documents with sentences, words, and the same three rows of `word_tags` as GUM's.
    """
    files = [Path(path)] if Path(path).is_file() else EWT.split_files(path, _FILES)
    return (document for file in files for document in _documents(file, encoding))


def _documents(file: Path, encoding: str) -> list[Document]:
    documents = []
    with located(file):
        for position, (name, lines) in enumerate(split_documents(read_text(file, encoding)), 1):
            text, layers = treebank_layers(read_sentences(lines))
            documents.append(Document(text, name or f"{file.stem}-{position}", **layers))
        if not documents:
            raise FormatError("the file is empty")
    return documents
