"""Word vectors from an exported encoder."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np
from tokenizers import Tokenizer

from discourse_plugins.inputs.wordpieces import (
    WordpieceSplitter,
    cut_priorities,
    cut_windows,
    piece_bounds,
)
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
        piece_ids, piece_ends = self._splitter(words)
        edu_starts = words.covering(document.edus)[:, 0] if settings["cut_at_edus"] else None
        opening, closing = settings["edge_ids"]
        characters_read = 0
        for start, end in cut_windows(
            piece_ends, cut_priorities(words, edu_starts), settings["window"]
        ):
            bounds = piece_bounds(piece_ends, start, end)
            ids = np.concatenate([[opening], piece_ids[bounds[0] : bounds[-1]], [closing]])
            places = bounds - bounds[0] + 1
            shapes = np.zeros_like(ids)
            shapes[places[:-1]] = words.shapes[start:end]
            (pieces,) = self._network(ids, shapes)
            yield (pieces[places[:-1]] + pieces[places[1:] - 1]) / 2
            if progress:
                progress(int(words.ends[end - 1]) - characters_read)
                characters_read = int(words.ends[end - 1])
