"""Moves spans between two spellings of one text, such as a tokenised copy and the original."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.span import Offsets, Span


def spaced_words(text: str) -> list[Span]:
    return [Span(*match.span(), text) for match in re.finditer(r"\S+", text)]


class WordAlignment:
    """Pairs the words of a layer's own copy of the text with the words of the document."""

    def __init__(self, copy: Sequence[Span], original: Sequence[Span], original_name: str) -> None:
        pairs = zip_longest((word.text for word in copy), (word.text for word in original))
        for number, pair in enumerate(pairs, 1):
            # OntoGUM leaves the word | out, and a missing word is read as _.
            if pair[0] != pair[1] and pair != ("_", "|"):
                here, there = ("missing" if word is None else repr(word) for word in pair)
                raise DocumentError(
                    f"word {number} is {here} here but {there} in {original_name}",
                    remedy="Take every layer from the same release of the corpus.",
                )
        self._starts = [word.start for word in copy]
        self._ends = [word.end for word in copy]
        self._original = original

    def move(self, spans: Iterable[Offsets]) -> tuple[Span, ...]:
        """Each span over the same words of the original."""
        moved = []
        for start, end in spans:
            first, last = bisect_right(self._ends, start), bisect_left(self._starts, end) - 1
            if first > last:
                raise DocumentError(f"the span [{start}, {end}] holds no word")
            moved.append(Span(self._original[first].start, self._original[last].end))
        return tuple(moved)
