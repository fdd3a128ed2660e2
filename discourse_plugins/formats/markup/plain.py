"""The blocks of a text that has no markup language, going by how its lines look."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from discourse_plugins.formats.markup.items import Marker, item_markers
from discourse_plugins.formats.markup.lines import (
    Line,
    breaks_a_sentence,
    has_a_paragraph_a_line,
    paragraphs_of,
)
from discourse_plugins.formats.markup.page import check_depth
from discourse_plugins.formats.markup.turns import is_only_a_label, labels_of
from discourse_plugins.structures.block import FIELD, HEADING, ITEM, LIST, PARAGRAPH, TURN, Block
from discourse_plugins.structures.span import Span

HEADING_MARKER = re.compile(r"(#{1,6})[ \t]+(?=\S)")


def line_blocks(text: str) -> list[Block]:
    """A paragraph for each line of `text`."""
    lines = (line for paragraph in paragraphs_of(text) for line in paragraph)
    return [Block(PARAGRAPH, Span(line.start, line.end)) for line in lines]


def guess_blocks(text: str, unit_starts: Collection[int] = ()) -> list[Block]:
    """The paragraphs, lists, turns, fields and `#` headings of `text`.

    `unit_starts` are the starts of the sentences or EDUs that the user gave. Where each has a line
    of its own, a line is not a paragraph.
    """
    paragraphs = paragraphs_of(text)
    markers = {
        lines[number].start: marker
        for lines in paragraphs
        for number, marker in item_markers(lines).items()
    }
    levels = {line.start: level for lines in paragraphs for line, level in _headings(lines)}
    taken = markers.keys() | levels.keys()
    breaks = [
        (line, following)
        for lines in paragraphs
        for line, following in pairwise(lines)
        if following.start not in taken and line.start not in levels
    ]
    is_wrapped = any(
        breaks_a_sentence(line, following) and ": " not in following.text[:20]
        for line, following in breaks
    )
    labels = labels_of(paragraphs, is_wrapped, taken)
    line_starts = {line.start for lines in paragraphs for line in lines}
    has_a_unit_a_line = bool(unit_starts) and line_starts.issuperset(unit_starts)
    is_by_line = not has_a_unit_a_line and has_a_paragraph_a_line(
        [pair for pair in breaks if pair[1].start not in labels], len(paragraphs) > 1
    )

    def goes_on(opening: Line, before: Line, line: Line) -> bool:
        if line.start in taken or line.start in labels or opening.start in levels:
            return False
        if breaks_a_sentence(before, line) or (before.start in labels and is_only_a_label(before)):
            return True
        is_field = opening.start in labels and labels[opening.start] is None
        if is_field or opening.start in markers:
            return line.indent > opening.indent or (is_wrapped and not before.was_ended_on_purpose)
        return not is_by_line

    leaves: list[_Leaf] = []
    for lines in paragraphs:
        leaves.append(_Leaf(lines[0], lines[0].end))
        for before, line in pairwise(lines):
            if goes_on(leaves[-1].opening, before, line):
                leaves[-1].end = line.end
            else:
                leaves.append(_Leaf(line, line.end))

    blocks = list(_lists(leaves, markers))
    for leaf in leaves:
        start, span = leaf.opening.start, Span(leaf.opening.start, leaf.end)
        if start in levels:
            blocks.append(Block(HEADING, span, levels[start]))
        elif start in labels:
            blocks.append(Block(TURN if labels[start] else FIELD, span, speaker=labels[start]))
        elif start not in markers:
            blocks.append(Block(PARAGRAPH, span))
    return blocks


@dataclass(slots=True)
class _Leaf:
    """The lines from `opening` up to the next that opens a block."""

    opening: Line
    end: int


@dataclass(slots=True)
class _OpenList:
    marker: Marker
    indent: int
    start: int
    item_start: int


def _headings(lines: Sequence[Line]) -> Iterator[tuple[Line, int]]:
    for number, line in enumerate(lines):
        match = HEADING_MARKER.match(line.text)
        if not match or line.text[match.end()].islower():
            continue
        # One `#` also stands for "number", and may open a line of wrapped prose.
        stands_alone = number == 0 or lines[number - 1].was_ended_on_purpose
        if len(match[1]) > 1 or (stands_alone and not line.is_full and line.text[-1] != "."):
            yield line, len(match[1])


def _lists(leaves: Iterable[_Leaf], markers: dict[int, Marker]) -> Iterator[Block]:
    """An item that is indented further, or marked in another style, opens a list in an item."""
    lists: list[_OpenList] = []
    end = 0

    def close(depth: int) -> Iterator[Block]:
        while len(lists) > depth:
            closed = lists.pop()
            yield Block(LIST, Span(closed.start, end))
            yield Block(ITEM, Span(closed.item_start, end))

    for leaf in leaves:
        line, marker = leaf.opening, markers.get(leaf.opening.start)
        if marker is None:
            yield from close(sum(each.indent < line.indent for each in lists))
        else:
            yield from close(sum(each.indent <= line.indent + 1 for each in lists))
            siblings = [
                depth
                for depth, each in enumerate(lists, 1)
                if each.marker.style == marker.style and abs(each.indent - line.indent) <= 1
            ]
            if siblings:
                yield from close(siblings[-1])
                yield Block(ITEM, Span(lists[-1].item_start, end))
                lists[-1].item_start = line.start
            else:
                lists.append(_OpenList(marker, line.indent, line.start, line.start))
                check_depth(2 * len(lists))
        end = leaf.end
    yield from close(0)
