"""A text that is made from a source, and knows where each of its characters came from."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator

from discourse_plugins.structures.span import Offsets

# Some text, and the start and the end of the source that it stands for.
Piece = tuple[str, int, int]


class AlignedText:
    """Pieces in the order of their source, joined into `text`.

    A piece that is as long as its source matches it character by character. Any other, such as
    the `&` of `&amp;`, stands for its source as a whole.
    """

    def __init__(self, pieces: Iterable[Piece]) -> None:
        parts = []
        self._starts, self._source_starts, self._source_ends = (array("q") for _ in range(3))
        self._starts.append(0)
        for text, source_start, source_end in pieces:
            if text:
                parts.append(text)
                self._starts.append(self._starts[-1] + len(text))
                self._source_starts.append(source_start)
                self._source_ends.append(source_end)
        self.text = "".join(parts)

    def position(self, source_position: int) -> int:
        """How much of `text` comes from before this place in the source."""
        later = bisect_left(self._source_starts, source_position)
        if later and self._is_literal(later - 1):
            return self._starts[later] - max(0, self._source_ends[later - 1] - source_position)
        return self._starts[later]

    def between(self, source_start: int, source_end: int) -> str:
        """The text that comes from this stretch of the source."""
        return self.text[self.position(source_start) : self.position(source_end)]

    def source_span(self, start: int, end: int) -> Offsets:
        """The source of `text[start:end]`, which must not be empty."""
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end) - 1
        skipped = start - self._starts[first] if self._is_literal(first) else 0
        left_over = self._starts[last + 1] - end if self._is_literal(last) else 0
        return self._source_starts[first] + skipped, self._source_ends[last] - left_over

    def pieces(self, source_start: int, source_end: int) -> Iterator[Piece]:
        """The pieces that come from this stretch of the source, cut to fit it."""
        start, end = self.position(source_start), self.position(source_end)
        while start < end:
            stop = min(end, self._starts[bisect_right(self._starts, start)])
            yield self.text[start:stop], *self.source_span(start, stop)
            start = stop

    def _is_literal(self, piece: int) -> bool:
        length = self._starts[piece + 1] - self._starts[piece]
        return length == self._source_ends[piece] - self._source_starts[piece]
