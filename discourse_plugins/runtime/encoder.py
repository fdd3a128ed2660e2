"""Word vectors from an exported encoder."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
from tokenizers import Tokenizer

from discourse_plugins.inputs.block_roles import with_roles
from discourse_plugins.inputs.windows import cut_priorities, cut_windows
from discourse_plugins.inputs.wordpieces import WordpieceSplitter
from discourse_plugins.inputs.words import Words
from discourse_plugins.runtime.model_folder import ENCODER, TOKENIZER, ModelFolder
from discourse_plugins.structures.document import Document

# Told, after each window, how many more characters have been read.
Progress = Callable[[int], object]


class Encoder:
    """Runs one window at a time: int8 scales depend on all that is in a batch."""

    def __init__(self, folder: ModelFolder) -> None:
        self._settings = folder.manifest["encoder"]
        tokenizer = Tokenizer.from_buffer(folder.read(TOKENIZER))
        self._splitter = WordpieceSplitter(tokenizer, self._settings["unknown_id"])
        self._network = folder.network(ENCODER)

    def __call__(
        self, words: Words, document: Document, progress: Progress | None = None
    ) -> Iterator[np.ndarray]:
        """The vectors of each window's words. shape: (words, dim)"""
        settings = self._settings
        pieces = self._splitter(words, settings["tokenisation"])
        if settings.get("block_roles"):
            pieces = pieces._replace(shapes=with_roles(pieces.shapes, words, document.blocks))
        edu_starts = words.covering(document.edus)[:, 0] if settings["cut_at_edus"] else None
        opening, closing = settings["edge_ids"]
        characters_read = 0
        priorities = cut_priorities(words, edu_starts)
        for start, end in cut_windows(pieces.starts, pieces.ends, priorities, settings["window"]):
            first, after = pieces.starts[start], pieces.ends[end - 1]
            ids = np.concatenate([[opening], pieces.ids[first:after], [closing]])
            # Each word's first and last piece, counted in the window from its opening piece.
            firsts, lasts = pieces.starts[start:end] - first + 1, pieces.ends[start:end] - first
            shapes = np.zeros_like(ids)
            np.maximum.at(shapes, firsts, pieces.shapes[start:end])
            (vectors,) = self._network(ids, shapes)
            yield (vectors[firsts] + vectors[lasts]) / 2
            if progress:
                progress(int(words.ends[end - 1]) - characters_read)
                characters_read = int(words.ends[end - 1])
