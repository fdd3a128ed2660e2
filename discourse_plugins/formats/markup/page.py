"""What every reader of markup gives: the text as it shows, and its blocks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.markup.aligned import AlignedText, Piece
from discourse_plugins.structures.block import Block
from discourse_plugins.structures.span import VISIBLE, Offsets, Span

MAX_DEPTH = 100


class Inline(NamedTuple):
    """An emphasis, a link or the like: its span with its markup, and the span of its words."""

    outer: Offsets
    inner: Offsets


@dataclass(frozen=True)
class Page:
    """`shown` has a blank line between blocks. All offsets count characters of the source."""

    shown: AlignedText
    blocks: Sequence[Block]
    inlines: Sequence[Inline]


def check_depth(depth: int) -> None:
    """Raise FormatError if this many blocks are more than may lie inside one another."""
    if depth > MAX_DEPTH:
        raise FormatError(
            f"lists, items and quotations are nested more than {MAX_DEPTH} deep",
            remedy="Flatten them, or read the text with --markup plain.",
        )


@dataclass
class _OpenBlock:
    kind: str
    start: int
    level: int | None
    place: int  # in the list of blocks, where it comes before those inside it
    end: int = 0  # of all that it holds so far


class PageBuilder:
    """Takes a source's text and markup in order. A block that shows no text is left out."""

    def __init__(self) -> None:
        self._pieces: list[Piece] = []
        self._blocks: list[Block | None] = []
        self._inlines: list[Inline] = []
        self._open_blocks: list[_OpenBlock] = []
        # For each open inline element, its start and the number of pieces before it.
        self._open_inlines: list[tuple[str, int, int]] = []
        self._has_words = False  # since the last edge of a block
        self._has_words_in_line = False

    @property
    def innermost(self) -> str | None:
        """The kind of the block that was opened last, of those that are still open."""
        return self._open_blocks[-1].kind if self._open_blocks else None

    @property
    def is_block_empty(self) -> bool:
        return not (self._open_blocks and self._open_blocks[-1].end)

    def text(self, text: str, start: int, end: int) -> None:
        """Text without line breaks, and the stretch of the source that it stands for."""
        if VISIBLE.search(text):
            self._has_words = self._has_words_in_line = True
            if self._open_blocks:
                self._open_blocks[-1].end = end
        if text and self._has_words_in_line:
            self._pieces.append((text, start, end))

    def line_break(self, start: int, end: int) -> None:
        """Several in a row count as one, because a blank line would end the paragraph."""
        if self._has_words_in_line:
            self._pieces.append(("\n", start, end))
            self._has_words_in_line = False

    def open_inline(self, name: str, start: int) -> None:
        self._open_inlines.append((name, start, len(self._pieces)))

    def close_inline(self, name: str, end: int) -> None:
        if not self._open_inlines or self._open_inlines[-1][0] != name:
            self._open_inlines.clear()  # elements that cross have no clear edges
            return
        _, start, first = self._open_inlines.pop()
        if first < len(self._pieces):
            inner = self._pieces[first][1], self._pieces[-1][2]
            self._inlines.append(Inline((start, end), inner))
            self.extend_block(end)

    def open_block(self, kind: str, start: int, level: int | None = None) -> None:
        self.block_edge()
        self._open_blocks.append(_OpenBlock(kind, start, level, len(self._blocks)))
        self._blocks.append(None)
        check_depth(len(self._open_blocks))

    def close_block(self, end: int = 0) -> None:
        """The block reaches to `end`, or to the end of what it holds if that is later."""
        self.block_edge()
        block = self._open_blocks.pop()
        if block.end:
            end = max(end, block.end)
            self._blocks[block.place] = Block(block.kind, Span(block.start, end), block.level)
            if self._open_blocks:
                self._open_blocks[-1].end = end

    def extend_block(self, end: int) -> None:
        """Let the innermost block reach over the markup that follows its text."""
        if not self.is_block_empty:
            self._open_blocks[-1].end = max(end, self._open_blocks[-1].end)

    def block_edge(self) -> None:
        self._open_inlines.clear()
        if self._has_words:
            while not VISIBLE.search(self._pieces[-1][0]):
                self._pieces.pop()
            end = self._pieces[-1][2]
            self._pieces.append(("\n\n", end, end))
            self._has_words = self._has_words_in_line = False

    def page(self) -> Page:
        while self._open_blocks:
            self.close_block()
        return Page(AlignedText(self._pieces), list(filter(None, self._blocks)), self._inlines)
