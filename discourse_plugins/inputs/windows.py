"""Wordpieces to windows that an encoder can read."""

from __future__ import annotations

import math
from collections.abc import Iterator

import numpy as np

from discourse_plugins.inputs.wordpieces import MAX_WORD_PIECES
from discourse_plugins.inputs.words import JOINED, NEW_PARAGRAPH, Words
from discourse_plugins.structures.span import Offsets

SPECIAL_PIECES = 2
MIN_WINDOW = MAX_WORD_PIECES + SPECIAL_PIECES

_AT_SPACE, _AT_UNIT, _AT_PARAGRAPH = 1, 3, 4
# With this cost, a sentence boundary is preferred to a space if it is within a quarter of a window
# of the ideal place to cut.
_COST_OF_A_WINDOW_AWAY = 8


def cut_priorities(words: Words, unit_starts: np.ndarray | None = None) -> np.ndarray:
    """How good a place each word is to start a window.

    The start of a paragraph is best. Next is the start of a sentence, or one of `unit_starts` if
    they are given, and then any word after a space.
    """
    priorities = np.where(words.gaps == JOINED, 0, _AT_SPACE)
    priorities[words.after_full_stop if unit_starts is None else unit_starts] = _AT_UNIT
    priorities[words.gaps == NEW_PARAGRAPH] = _AT_PARAGRAPH
    return priorities


def cut_windows(
    piece_starts: np.ndarray, piece_ends: np.ndarray, priorities: np.ndarray, window: int
) -> Iterator[Offsets]:
    """Ranges of whole words, of about equal length, that each fit in `window` wordpieces.

    If the words on both sides of a cut share a wordpiece, both windows have it.
    """
    capacity = window - SPECIAL_PIECES
    start = 0
    while start < len(piece_ends):
        used, end = piece_starts[start], len(piece_ends)
        remaining = piece_ends[-1] - used
        if remaining > capacity:
            ideal = remaining / math.ceil(remaining / (0.9 * capacity))
            ends = np.arange(start + 1, np.searchsorted(piece_ends, used + capacity, "right") + 1)
            distances = np.abs(piece_ends[ends - 1] - used - ideal) / capacity
            end = int(ends[np.argmax(priorities[ends] - _COST_OF_A_WINDOW_AWAY * distances)])
        yield start, end
        start = end
