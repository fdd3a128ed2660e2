"""A teacher's analyses of unlabelled texts, and its word vectors, stored for a student."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cache, partial
from pathlib import Path

import numpy as np

from discourse_plugins.cli.workers import map_in_order
from discourse_plugins.errors import InputError
from discourse_plugins.formats.files import write_document
from discourse_plugins.formats.text import remove_drafts, to_bytes, write_atomically
from discourse_plugins.inputs.words import Words
from discourse_plugins.runtime.analyzer import Analyzer
from discourse_plugins.runtime.encoder import Progress
from discourse_plugins.structures.document import Document

DOCUMENTS, VECTORS = "documents", "vectors"
_FINGERPRINT = "teacher.txt"


def vectors_file(folder: Path, prose: str) -> Path:
    """Where the teacher's vectors for a text are. The text is as the encoder read it."""
    return folder / VECTORS / f"{_digest(prose)}.npy"


def label_texts(
    texts: Iterable[Document], teacher: str, folder: Path, share: float = 1.0, jobs: int = 1
) -> Iterator[Document]:
    """Label the texts that the folder does not have yet, and yield each when it is stored.

    # Parameters

    texts : `Iterable[Document]`
        Any annotation that they have is ignored, and so are empty texts and repeats.
    teacher : `str`
        An exported model, named as for `discourse_plugins.load`.
    folder : `Path`
        It gets a file in `documents/` and one in `vectors/` for each text.
    share : `float`, optional (default = `1.0`)
        Label only this part of the texts. A larger share includes all that a smaller one has.
    jobs : `int`, optional (default = `1`)
        The number of processes.
    """
    _prepare(folder, teacher)
    wanted = {
        folder / DOCUMENTS / f"{digest}.jsonl": text.only("markup")
        for text in texts
        if text.text.strip() and int(digest := _digest(text.text), 16) < share * 16 ** len(digest)
    }
    left = [(file, text) for file, text in wanted.items() if not file.exists()]
    yield from map_in_order(partial(_label, teacher, folder), left, jobs)


def check_teacher(folder: Path, teacher: str) -> str:
    """Refuse a folder that another teacher filled, and return this one's fingerprint."""
    record, fingerprint = folder / _FINGERPRINT, Analyzer(teacher).fingerprint
    if record.exists() and record.read_text() != fingerprint:
        raise InputError(
            "this folder has the labels of another teacher",
            remedy="Delete it, or name another folder.",
            file=folder,
        )
    return fingerprint


def _prepare(folder: Path, teacher: str) -> None:
    fingerprint = check_teacher(folder, teacher)
    for name in (DOCUMENTS, VECTORS):
        (folder / name).mkdir(parents=True, exist_ok=True)
    write_atomically(folder / _FINGERPRINT, fingerprint)
    remove_drafts(folder / DOCUMENTS)


class _Teacher(Analyzer):
    """An analyzer that saves the word vectors from which it decodes."""

    def __init__(self, model: str, folder: Path) -> None:
        super().__init__(model)
        self._labels_folder = folder

    def _word_vectors(
        self, words: Words, document: Document, progress: Progress | None
    ) -> Iterator[np.ndarray]:
        windows = list(super()._word_vectors(words, document, progress))
        if windows:
            file = vectors_file(self._labels_folder, document.text)
            np.save(file, np.concatenate(windows).astype(np.float16))
        return iter(windows)


_load_teacher = cache(_Teacher)


def _label(
    teacher: str, folder: Path, task: tuple[Path, Document], progress: Progress | None
) -> Document:
    file, text = task
    # The analysis is written last, so a text whose vectors were cut short is labelled again.
    write_atomically(file, write_document(_load_teacher(teacher, folder)(text)))
    return text


def _digest(text: str) -> str:
    return hashlib.sha256(to_bytes(text)).hexdigest()[:24]
