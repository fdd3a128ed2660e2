"""Word vectors from an exported encoder."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache, partial

import numpy as np
from tokenizers import Tokenizer

from discourse_plugins.decoding.passages import Network
from discourse_plugins.inputs.block_roles import with_roles
from discourse_plugins.inputs.windows import cut_priorities, cut_windows
from discourse_plugins.inputs.wordpieces import Wordpieces, WordpieceSplitter
from discourse_plugins.inputs.words import Words
from discourse_plugins.runtime.model_folder import ENCODER, TOKENIZER, ModelFolder
from discourse_plugins.runtime.threads import map_on_cores
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

# Told, after each window, how many more characters have been read.
Progress = Callable[[int], object]


class Encoder:
    """Runs each window by itself: int8 scales depend on all that is in a batch.

    Giving each thread its own windows is faster than dividing every window among the `threads`,
    so windows are divided only in a text that has too few.
    """

    def __init__(self, folder: ModelFolder, threads: int = 1) -> None:
        self._settings = folder.manifest["encoder"]
        tokenizer = Tokenizer.from_buffer(folder.read(TOKENIZER))
        self._splitter = WordpieceSplitter(tokenizer, self._settings["unknown_id"])
        self._network_on = cache(partial(folder.network, ENCODER))
        self._threads = threads

    def __call__(
        self,
        words: Words,
        document: Document,
        progress: Progress | None = None,
        cores: Callable[[], int] = lambda: 1,
    ) -> Iterator[np.ndarray]:
        """The vectors of each window's words. shape: (words, dim)

        `cores` says how many windows may be encoded at once.
        """
        settings = self._settings
        pieces = self._splitter(words, settings["tokenisation"])
        if settings.get("block_roles"):
            pieces = pieces._replace(shapes=with_roles(pieces.shapes, words, document.blocks))
        edu_starts = words.covering(document.edus)[:, 0] if settings["cut_at_edus"] else None
        priorities = cut_priorities(words, edu_starts)
        windows = list(cut_windows(pieces.starts, pieces.ends, priorities, settings["window"]))
        encoded: Iterator[np.ndarray]
        if len(windows) < self._threads:
            encoded = map(partial(self._encode, self._network_on(self._threads), pieces), windows)
        else:
            encode = partial(self._encode, self._network_on(1), pieces)
            encoded = map_on_cores(encode, windows, cores)
        characters_read = 0
        for (_, end), vectors in zip(windows, encoded, strict=True):
            yield vectors
            if progress:
                progress(int(words.ends[end - 1]) - characters_read)
                characters_read = int(words.ends[end - 1])

    def _encode(self, network: Network, pieces: Wordpieces, window: Offsets) -> np.ndarray:
        start, end = window
        opening, closing = self._settings["edge_ids"]
        first, after = pieces.starts[start], pieces.ends[end - 1]
        ids = np.concatenate([[opening], pieces.ids[first:after], [closing]])
        # Each word's first and last piece, counted in the window from its opening piece.
        firsts, lasts = pieces.starts[start:end] - first + 1, pieces.ends[start:end] - first
        shapes = np.zeros_like(ids)
        np.maximum.at(shapes, firsts, pieces.shapes[start:end])
        (vectors,) = network(ids, shapes)
        return (vectors[firsts] + vectors[lasts]) / 2
