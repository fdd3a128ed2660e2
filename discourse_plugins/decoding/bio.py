"""A sentence's two arguments as one tag a word, and the best legal tags for a table of scores.

Tin     fell    ,  worrying  miners  .
B-Arg1  I-Arg1  O  B-Arg2    I-Arg2  O
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from discourse_plugins.structures.span import Offsets

OUTSIDE, B_ARG1, I_ARG1, B_ARG2, I_ARG2 = TAGS = range(5)
# The row and column of a table of transitions that stand for the sentence's start and end.
EDGE = len(TAGS)


def legal_transitions() -> np.ndarray:
    """Whether the column's tag may follow the row's. An I tag must continue its own argument."""
    legal = np.ones((EDGE + 1, EDGE + 1), bool)
    legal[:, [I_ARG1, I_ARG2]] = False
    legal[[B_ARG1, I_ARG1], I_ARG1] = legal[[B_ARG2, I_ARG2], I_ARG2] = True
    return legal


def arguments_to_tags(length: int, arg1: Iterable[Offsets], arg2: Iterable[Offsets]) -> np.ndarray:
    """Tags for ranges of words. Ranges that touch become one, and Arg2 wins a shared word."""
    tags = np.full(length, OUTSIDE)
    for inside, ranges in ((I_ARG1, arg1), (I_ARG2, arg2)):
        for start, end in ranges:
            tags[start:end] = inside
    begins = (tags != OUTSIDE) & (np.diff(tags, prepend=OUTSIDE) != 0)
    tags[begins] = np.where(tags[begins] == I_ARG1, B_ARG1, B_ARG2)
    return tags


def tags_to_arguments(tags: Sequence[int]) -> tuple[list[Offsets], list[Offsets]]:
    """The ranges of words that legal tags give to Arg1, and those that they give to Arg2."""
    arg1: list[Offsets] = []
    arg2: list[Offsets] = []
    for word, tag in enumerate(tags):
        if tag != OUTSIDE:
            ranges = arg1 if tag in (B_ARG1, I_ARG1) else arg2
            start = word if tag in (B_ARG1, B_ARG2) else ranges.pop()[0]
            ranges.append((start, word + 1))
    return arg1, arg2


def viterbi(emissions: np.ndarray, transitions: np.ndarray) -> tuple[list[int], float]:
    """The legal tags with the highest score, and that score.

    `emissions` has a row for each word, and there must be at least one. `transitions` has the
    shape of `legal_transitions()`.
    """
    transitions = np.where(legal_transitions(), transitions, -np.inf)
    best = transitions[EDGE, :EDGE] + emissions[0]
    came_from = []
    for scores in emissions[1:]:
        paths = best[:, None] + transitions[:EDGE, :EDGE]
        came_from.append(paths.argmax(axis=0))
        best = paths.max(axis=0) + scores
    best = best + transitions[:EDGE, EDGE]
    tags = [int(best.argmax())]
    for previous in reversed(came_from):
        tags.append(int(previous[tags[-1]]))
    return tags[::-1], float(best.max())
