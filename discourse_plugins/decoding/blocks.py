"""What a text's blocks settle before any score is read."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.block import FIELD, LABEL, TURN, UNREAD_KINDS
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.sections import grouped_spans, sections
from discourse_plugins.structures.span import Offsets
from discourse_plugins.structures.transitions import Constraints


def block_edges(words: Words, document: Document) -> np.ndarray:
    """Which words open a block or follow one, and so must start a sentence."""
    is_edge = np.zeros(len(words) + 1, bool)
    is_edge[words.starting_in([block.span for block in document.blocks])] = True
    return is_edge[:-1]


def unread_words(words: Words, document: Document) -> np.ndarray:
    """Which words lie in a code block or a table."""
    return _mask(words, [block.span for block in document.blocks if block.kind in UNREAD_KINDS])


def joined_words(words: Words, document: Document) -> np.ndarray:
    """Which words stay in the unit of the word before, unless they are at the edge of a block.

    Code and tables are not cut, and a turn's or a field's label stays with the word after it.
    """
    labelled = (block for block in document.blocks if block.kind in (TURN, FIELD))
    labels = [
        (label.start(), label.end() + 1)
        for block in labelled
        if (label := LABEL.match(document.text, *block.span))
        and block.speaker in (None, label["name"])
    ]
    return _mask(words, labels) | unread_words(words, document)


def tree_constraints(words: Words, document: Document, edus: np.ndarray) -> Constraints:
    """The subtrees that the document's blocks ask for, over `edus`, which are ranges of words.

    A block that starts or ends inside a given EDU asks for nothing.
    """

    def edu_ranges(spans: Sequence[Offsets]) -> list[Offsets | None]:
        edges = words.starting_in(spans)
        numbers = np.searchsorted(edus[:, 0], edges)
        is_inside = (numbers > 0) & (edus[numbers - 1, 1] > edges)
        return [
            (start, end) if start < end and not is_cut else None
            for (start, end), is_cut in zip(numbers.tolist(), is_inside.any(axis=1), strict=True)
        ]

    found = sections(document.blocks, len(document.text))
    wholes = edu_ranges([section.span for section in found])
    headings = edu_ranges([section.heading.span for section in found])
    headed = {
        (whole[0], heading[1], whole[1])
        for whole, heading in zip(wholes, headings, strict=True)
        if whole and heading and heading != whole
    }
    groups = edu_ranges(list(grouped_spans(document.blocks)))
    return Constraints.of(filter(None, [*wholes, *groups]), headed)


def _mask(words: Words, spans: Sequence[Offsets]) -> np.ndarray:
    changes = np.zeros(len(words) + 1, np.int64)
    np.add.at(changes, words.starting_in(spans), np.broadcast_to([1, -1], (len(spans), 2)))
    return np.cumsum(changes[:-1]) > 0
