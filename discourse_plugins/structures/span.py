"""Half-open ranges of characters."""

from __future__ import annotations

import re
from collections.abc import Iterable

Offsets = tuple[int, int]

# CR CR LF is one line end: it is what Windows makes of CR LF written in text mode.
LINE_END = r"(?:\r{0,2}\n|\r(?!\r?\n))"
# A blank line, whichever way lines end, or Unicode's paragraph separator.
PARAGRAPH_BREAK = re.compile(rf"{LINE_END}[^\S\r\n]*{LINE_END}|\u2029")
# A byte order mark and a zero-width space count as white space.
BLANK = r"\s\ufeff\u200b"
VISIBLE = re.compile(f"[^{BLANK}]")
# Marks that guide layout and show nothing: soft hyphens, direction marks and the like. Joiners and
# variation selectors are among them only after Latin, Greek or Cyrillic, where they do nothing.
INVISIBLE = re.compile(
    r"(?:[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]"
    r"|[\u200c\u200d\ufe00-\ufe0f](?<=[\0-\u058f].))+",
    re.DOTALL,
)
# The characters of Chinese and Japanese, which put no spaces between words.
HAN_AND_KANA = r"\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"


class Span(tuple[int, int]):
    """A `(start, end)` pair. One that comes from a Document also knows its `text`."""

    # With this, `dataclasses.asdict` and pandas treat a span as they do a named tuple.
    _fields = ("start", "end")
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

    def through(self, last: Offsets) -> Span:
        """The span from the start of this one to the end of the `last`."""
        return Span(self[0], last[1], self._source)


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
