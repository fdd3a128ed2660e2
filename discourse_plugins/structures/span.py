"""Half-open ranges of characters."""

from __future__ import annotations

import re
from collections.abc import Iterable

Offsets = tuple[int, int]

# A blank line, whichever way lines end, or Unicode's paragraph separator.
PARAGRAPH_BREAK = re.compile(r"(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]|\u2029")
# A byte order mark and a zero-width space count as white space.
BLANK = r"\s\ufeff\u200b"
VISIBLE = re.compile(f"[^{BLANK}]")


class Span(tuple[int, int]):
    """A `(start, end)` pair. One that comes from a Document also knows its `text`."""

    _source: str

    def __new__(cls, start: int, end: int, source: str = "") -> Span:
        span = super().__new__(cls, (start, end))
        span._source = source
        return span

    def __getnewargs__(self) -> Offsets:
        return self[0], self[1]

    @property
    def start(self) -> int:
        return self[0]

    @property
    def end(self) -> int:
        return self[1]

    @property
    def text(self) -> str:
        return self._source[self[0] : self[1]]


def spans_of(text: str, offsets: Iterable[Offsets]) -> tuple[Span, ...]:
    return tuple(Span(int(start), int(end), text) for start, end in offsets)


def strip_span(text: str, start: int, end: int) -> Offsets:
    """The span without the white space at its edges."""
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip())
    return start, start + len(piece.strip())


def paragraph_spans(text: str) -> list[Offsets]:
    """The stretches of text between blank lines."""
    starts = [0, *(match.end() for match in PARAGRAPH_BREAK.finditer(text))]
    spans = (strip_span(text, *span) for span in zip(starts, [*starts[1:], len(text)], strict=True))
    return [(start, end) for start, end in spans if start < end]
