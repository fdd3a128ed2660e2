"""The sections that a text's headings open, and the other stretches that belong together."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from discourse_plugins.structures.block import HEADING, ITEM, LIST, QUOTATION, Block
from discourse_plugins.structures.span import Offsets

_SUBTREE_KINDS = (LIST, ITEM, QUOTATION)


class Section(NamedTuple):
    """A heading, and the span of characters from its start to the end of what it heads."""

    heading: Block
    span: Offsets


def sections(blocks: Iterable[Block], length: int) -> list[Section]:
    """The sections of a text of `length` characters with these `blocks`, in text order.

    A section runs up to the next heading that is not below its own. One that opens inside another
    block, such as a quotation, ends with that block at the latest, and ends no section outside it.
    A heading with no level has level 1.
    """
    found: list[Section] = []
    # For the text and each block that is open: its end, and the sections open directly in it.
    scopes: list[tuple[int, list[int]]] = [(length, [])]
    for block in blocks:
        while scopes[-1][0] <= block.span[0]:
            scopes.pop()
        end, unfinished = scopes[-1]
        if block.kind == HEADING:
            while unfinished and (found[unfinished[-1]].heading.level or 1) >= (block.level or 1):
                heading = found[index := unfinished.pop()].heading
                found[index] = Section(heading, (heading.span[0], block.span[0]))
            unfinished.append(len(found))
            found.append(Section(block, (block.span[0], end)))
        scopes.append((block.span[1], []))
    return found


def grouped_spans(blocks: Iterable[Block]) -> Iterator[Offsets]:
    """The span of each list, item and quotation. Each is a subtree, as a section is."""
    return (block.span for block in blocks if block.kind in _SUBTREE_KINDS)
