"""Mentions as the numbered brackets that CoNLL and CoNLL-U put on words."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from discourse_plugins.formats.notes import Note
from discourse_plugins.structures.span import Offsets


class Brackets(NamedTuple):
    """One word's `7)`, `(7` and `(7)`, each in the order that nests them."""

    closing: list[str]
    opening: list[str]
    whole: list[str]


def word_brackets(
    entities: Iterable[Iterable[Offsets]],
    words: Sequence[Offsets],
    note: Note,
    first_number: int = 0,
) -> list[Brackets]:
    """The brackets of each word. A mention takes in every word that it touches."""
    starts, ends = [start for start, _ in words], [end for _, end in words]
    marks: list[list[tuple[int, int, str]]] = [[] for _ in words]
    for entity, mentions in enumerate(entities, first_number):
        spans = [(bisect_right(ends, s), bisect_left(starts, e) - 1) for s, e in mentions]
        around: list[int] = []  # the last words of the mentions that are still open
        for first, last in sorted(spans, key=lambda span: (span[0], -span[1])):
            while around and around[-1] <= first:
                around.pop()
            if first > last:
                note("left out: a mention that holds no word")
            elif around and last > around[-1]:
                note("left out: a mention that crosses another of its entity")
            elif first == last:
                marks[first].append((2, 0, f"({entity})"))
            else:
                around.append(last)
                marks[first].append((1, -last, f"({entity}"))
                marks[last].append((0, -first, f"{entity})"))
    brackets = [Brackets([], [], []) for _ in words]
    for own, word_marks in zip(brackets, marks, strict=True):
        for kind, _, mark in sorted(word_marks):
            own[kind].append(mark)
    return brackets
