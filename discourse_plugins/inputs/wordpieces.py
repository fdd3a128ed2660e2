"""Words to wordpieces, and wordpieces to windows that an encoder can read."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

import numpy as np
from tokenizers import Tokenizer

from discourse_plugins.inputs.words import JOINED, NEW_PARAGRAPH, Words
from discourse_plugins.structures.span import Offsets

# A longer word is read by its two ends, so that any word fits in any window.
MAX_WORD_PIECES = 24
SPECIAL_PIECES = 2
MIN_WINDOW = MAX_WORD_PIECES + SPECIAL_PIECES

_AT_SPACE, _AT_UNIT, _AT_PARAGRAPH = 1, 3, 4
# A cut at a sentence beats one at a space within a quarter of a window of the ideal place.
_COST_OF_A_WINDOW_AWAY = 8


class WordpieceSplitter:
    """Tokenizes each distinct word once."""

    def __init__(self, tokenizer: Tokenizer, unknown_id: int) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self._unknown_id = unknown_id
        self._pieces = lru_cache(maxsize=100_000)(self._split)

    def __call__(self, words: Words) -> tuple[np.ndarray, np.ndarray]:
        """All the wordpiece ids, and where each word's pieces end."""
        # Byte-level vocabularies spell a word differently after a space.
        spellings, spelling_ids = np.unique(
            2 * words.form_ids + (words.gaps != JOINED), return_inverse=True
        )
        table = [
            self._pieces(" " * (key % 2) + words.forms[key // 2]) for key in spellings.tolist()
        ]
        pieces = [table[number] for number in spelling_ids.tolist()]
        ids = np.fromiter(chain.from_iterable(pieces), np.int64)
        return ids, np.cumsum(np.fromiter(map(len, pieces), np.int64))

    def _split(self, word: str) -> list[int]:
        word = word.encode(errors="replace").decode()  # tokenizers refuses lone surrogates
        ids = self._tokenizer.encode(word, add_special_tokens=False).ids
        if len(ids) > MAX_WORD_PIECES:
            return ids[: MAX_WORD_PIECES // 2] + ids[-MAX_WORD_PIECES // 2 :]
        return ids or [self._unknown_id]


def cut_priorities(words: Words, unit_starts: np.ndarray | None = None) -> np.ndarray:
    """How good a place each word is to start a window: best where a unit or sentence starts."""
    priorities = np.where(words.gaps == JOINED, 0, _AT_SPACE)
    priorities[words.after_full_stop if unit_starts is None else unit_starts] = _AT_UNIT
    priorities[words.gaps == NEW_PARAGRAPH] = _AT_PARAGRAPH
    return priorities


def cut_windows(piece_ends: np.ndarray, priorities: np.ndarray, window: int) -> Iterator[Offsets]:
    """Ranges of whole words, of about equal length, that each fit in `window` wordpieces."""
    capacity = window - SPECIAL_PIECES
    start, used = 0, 0
    while start < len(piece_ends):
        remaining = piece_ends[-1] - used
        end = len(piece_ends)
        if remaining > capacity:
            ideal = remaining / math.ceil(remaining / (0.9 * capacity))
            ends = np.arange(start + 1, np.searchsorted(piece_ends, used + capacity, "right") + 1)
            distances = np.abs(piece_ends[ends - 1] - used - ideal) / capacity
            end = int(ends[np.argmax(priorities[ends] - _COST_OF_A_WINDOW_AWAY * distances)])
        yield start, end
        start, used = end, piece_ends[end - 1]


def piece_bounds(piece_ends: np.ndarray, start: int, end: int) -> np.ndarray:
    """Where the pieces of words `start` to `end` begin, and where the last of them ends."""
    return piece_ends[start - 1 : end] if start else np.append(0, piece_ends[:end])
