"""OntoNotes' English coreference in the layout of the CoNLL-2012 shared task."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from discourse_plugins.errors import FormatError, located
from discourse_plugins.formats.conll import read_conll
from discourse_plugins.formats.corpora.splits import ALL, Layout, first_holding, visible
from discourse_plugins.formats.text import AnyPath, read_text
from discourse_plugins.structures.constituency import unescape
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

_ENGLISH = "data/english/annotations"
_FOLDERS = {"train": "train", "dev": "development", "development": "development", "test": "test"}
# Transcripts of speech mark their punctuation with a slash.
_SPOKEN_MARKS = {"/.": ".", "/?": "?", "/-": "-"}

ONTONOTES = Layout(
    "OntoNotes",
    expected=f"train/{_ENGLISH} (CoNLL-2012's v4/data)",
    find=lambda folder: first_holding(
        folder, [".", "data", "v4/data", "conll-2012/v4/data"], f"*/{_ENGLISH}"
    ),
    splits=tuple(_FOLDERS),
)


def read_ontonotes(path: AnyPath, *, encoding: str = "utf-8") -> Iterator[Document]:
    """Each part of each `*gold_conll` file of `$ONTONOTES/train`, `dev`, `test` or `all`."""
    root, split = ONTONOTES.locate(path)
    folders = dict.fromkeys(_FOLDERS.values()) if split == ALL else [_FOLDERS[split]]
    files = [file for name in folders for file in visible(root / name / _ENGLISH, "**/*gold_conll")]
    if not files:
        error = ONTONOTES.empty(root, split)
        error.remedy = "It needs *gold_conll files, which the task's skeleton2conll.sh makes."
        raise error
    return (document for file in files for document in _documents(file, encoding))


def _documents(file: Path, encoding: str) -> list[Document]:
    with located(file):
        parts = [_unescaped(part) for part in read_conll(read_text(file, encoding), file.stem)]
        if not parts:
            raise FormatError("the file is empty")
        return parts


def _unescaped(document: Document) -> Document:
    """Spell the words as ordinary text does, since that is what a model will be given."""
    words = [_SPOKEN_MARKS.get(word.text) or unescape(word.text) for word in document.words]
    offsets, start = {}, 0
    for old, word in zip(document.words, words, strict=True):
        offsets[old.start], offsets[old.end] = start, start + len(word)
        start += len(word) + 1

    def moved(spans: Iterable[Offsets]) -> list[Offsets]:
        return [(offsets[start], offsets[end]) for start, end in spans]

    return document.replace(
        text=" ".join(words),
        words=moved(document.words),
        sentences=moved(document.sentences) if document.has("sentences") else None,
        clusters=[moved(cluster) for cluster in document.clusters],
    )
