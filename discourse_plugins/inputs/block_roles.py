"""What a model is told of a text's blocks: a role and a speaker for each word."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from discourse_plugins.inputs.words import SHAPE_COUNT, Words
from discourse_plugins.structures.block import (
    CODE,
    FIELD,
    HEADING,
    ITEM,
    LIST,
    QUOTATION,
    TABLE,
    TURN,
    Block,
)

# A paragraph has the role of a text with no blocks, so a model needs none of the others.
(
    PROSE,
    IN_HEADING,
    IN_FIRST_ITEM,
    IN_LATER_ITEM,
    IN_QUOTATION,
    IN_FIELD,
    IN_UNREAD_BLOCK,
    IN_ODD_TURN,
    IN_EVEN_TURN,
) = ROLES = range(9)
NO_SPEAKER = 0

_ROLES_BY_KIND = {
    HEADING: IN_HEADING,
    ITEM: IN_LATER_ITEM,
    QUOTATION: IN_QUOTATION,
    FIELD: IN_FIELD,
    CODE: IN_UNREAD_BLOCK,
    TABLE: IN_UNREAD_BLOCK,
}


def word_roles(words: Words, blocks: Sequence[Block]) -> np.ndarray:
    """One of ROLES for each word, from the innermost block around it that is not a paragraph.

    The two roles of turns alternate at each change of speaker.
    """
    roles = np.full(len(words), PROSE)
    ranges = words.starting_in([block.span for block in blocks]).tolist()
    list_starts, speaker, changes = set(), None, 0
    for block, (first, end) in zip(blocks, ranges, strict=True):
        if block.kind == LIST:
            list_starts.add(first)
        elif block.kind == TURN:
            changes += not block.speaker or block.speaker.casefold() != speaker
            speaker = block.speaker and block.speaker.casefold()
            roles[first:end] = IN_ODD_TURN if changes % 2 else IN_EVEN_TURN
        elif block.kind == ITEM and first in list_starts:
            roles[first:end] = IN_FIRST_ITEM
        elif block.kind in _ROLES_BY_KIND:
            roles[first:end] = _ROLES_BY_KIND[block.kind]
    return roles


def with_roles(shapes: np.ndarray, words: Words, blocks: Sequence[Block]) -> np.ndarray:
    """Each word's shape and role as one number: `role * SHAPE_COUNT + shape`.

    A word that starts no wordpiece has the shape 0, and keeps it.
    """
    return np.where(shapes > 0, word_roles(words, blocks) * SHAPE_COUNT + shapes, 0)


def word_speakers(words: Words, blocks: Sequence[Block]) -> np.ndarray:
    """The number of each word's speaker, counted from 1, or NO_SPEAKER outside any turn."""
    turns = [block for block in blocks if block.kind == TURN and block.speaker]
    ranges = words.starting_in([turn.span for turn in turns]).tolist()
    speakers, numbers = np.full(len(words), NO_SPEAKER), dict[str, int]()
    for turn, (first, end) in zip(turns, ranges, strict=True):
        speakers[first:end] = numbers.setdefault(str(turn.speaker).casefold(), len(numbers) + 1)
    return speakers
