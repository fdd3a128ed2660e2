"""Who speaks where in a transcript."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from discourse_plugins.structures.block import TURN
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets


class Turns:
    """The turns among a document's blocks. It is false if there are none."""

    def __init__(self, document: Document) -> None:
        self._turns = [block for block in document.blocks if block.kind == TURN]

    def __bool__(self) -> bool:
        return bool(self._turns)

    def speakers(self, span: Offsets) -> list[str]:
        """Those whose turns overlap a `span` of characters, each once, in the order they speak."""
        first = bisect_right(self._turns, span[0], key=lambda turn: turn.span[1])
        end = bisect_left(self._turns, span[1], key=lambda turn: turn.span[0])
        return list(dict.fromkeys(turn.speaker for turn in self._turns[first:end] if turn.speaker))
