"""Positions that two copies of a text share, whatever their white space."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate

from discourse_plugins.errors import InputError
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import BLANK, Offsets

_BLANK = re.compile(f"[{BLANK}]")


def visible_text(document: Document) -> str:
    return _BLANK.sub("", document.text)


class Positions:
    """Turns offsets into counts of the visible characters before them.

    With `is_counted`, only the visible characters that pass it count.
    """

    def __init__(self, text: str, is_counted: Callable[[str], bool] = bool) -> None:
        counted = {char for char in set(text) if is_counted(char) and not _BLANK.match(char)}
        self._before = array("q", accumulate((char in counted for char in text), initial=0))

    def span(self, span: Offsets) -> Offsets:
        return self._before[span[0]], self._before[span[1]]

    def spans(self, spans: Iterable[Offsets]) -> list[Offsets]:
        return [self.span(span) for span in spans]

    def offsets(self, span: Offsets) -> Offsets:
        """The inverse of `span`, with no white space at the edges."""
        return bisect_right(self._before, span[0]) - 1, bisect_left(self._before, span[1])

    def stretches(self, spans: Iterable[Offsets]) -> tuple[Offsets, ...]:
        """The spans in order, joined where nothing visible lies between them."""
        joined: list[Offsets] = []
        for start, end in sorted(self.spans(spans)):
            if joined and start <= joined[-1][1]:
                joined[-1] = joined[-1][0], max(end, joined[-1][1])
            elif start < end:
                joined.append((start, end))
        return tuple(joined)


def shared_positions(gold: Document, predicted: Document) -> tuple[Positions, Positions]:
    """Each side's positions. Raises InputError if the texts differ in more than white space."""
    in_gold = Positions(gold.text)
    if gold.text == predicted.text:
        return in_gold, in_gold
    visible = visible_text(gold), visible_text(predicted)
    if visible[0] != visible[1]:
        differing = (at for at, (a, b) in enumerate(zip(*visible, strict=False)) if a != b)
        same = next(differing, min(map(len, visible)))
        raise InputError(
            f"the two texts of document {gold.id!r} differ in more than white space: "
            f"gold has {_excerpt(gold.text, same)} where the prediction has "
            f"{_excerpt(predicted.text, same)}",
            remedy="Predict from the gold document's own text.",
        )
    return in_gold, Positions(predicted.text)


def _excerpt(text: str, position: int) -> str:
    visible = [offset for offset, char in enumerate(text) if not _BLANK.match(char)]
    if position >= len(visible):
        return "its end"
    offset = visible[position]
    return f"{text[offset : offset + 30]!r} (character {offset})"
