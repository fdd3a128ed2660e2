"""Veins theory (Cristea, Ide and Romary 1998): which EDUs an anaphor may look back to.

- A leaf's head is itself. An inner node's head is the heads of its nuclear children.
- A root's vein is its head. In a forest each tree has veins of its own.
- A nucleus has its parent's vein. If its satellite is on the left, it also has that satellite's
  head, whose units are then called marked.
- A satellite has its own head and its parent's vein. One on the right loses the marked units.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import overload

from discourse_plugins.structures.span import Offsets
from discourse_plugins.structures.tree import RstNode, roots, top_down


class EduSets(Sequence[tuple[int, ...]]):
    """One sorted tuple of EDU indices for each EDU.

    The veins of a chain of n EDUs hold n²/2 indices in all, so each is kept as the bits of an
    integer and spelt out only when it is asked for.
    """

    def __init__(self, masks: Sequence[int]) -> None:
        self._masks = masks

    def __len__(self) -> int:
        return len(self._masks)

    @overload
    def __getitem__(self, edu: int) -> tuple[int, ...]: ...
    @overload
    def __getitem__(self, edu: slice) -> EduSets: ...
    def __getitem__(self, edu: int | slice) -> tuple[int, ...] | EduSets:
        if isinstance(edu, slice):
            return EduSets(self._masks[edu])
        return _indices(self._masks[edu])

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return map(_indices, self._masks)

    def holds(self, edu: int, other: int) -> bool:
        """Whether `other in self[edu]`, without spelling the set out."""
        return bool(self._masks[edu] >> other & 1)

    def reach_back(self, edus: Iterable[int]) -> Iterator[bool]:
        """For each of these EDUs, whether its set holds one that was listed before it."""
        earlier = 0
        for edu in edus:
            yield bool(self._masks[edu] & earlier)
            earlier |= 1 << edu


def heads(nodes: Sequence[RstNode], edu_count: int) -> dict[Offsets, tuple[int, ...]]:
    """The head EDUs of every node, leaves included, by the node's span."""
    return {span: _indices(mask) for span, mask in _head_masks(nodes, edu_count).items()}


def veins(nodes: Sequence[RstNode], edu_count: int) -> EduSets:
    """Each EDU's vein, which always holds the EDU itself."""
    return EduSets(_vein_masks(nodes, edu_count))


def accessible(nodes: Sequence[RstNode], edu_count: int) -> EduSets:
    """For each EDU, the EDUs before it on its vein. The EDU itself is not listed."""
    masks = _vein_masks(nodes, edu_count)
    return EduSets([mask & ((1 << edu) - 1) for edu, mask in enumerate(masks)])


def _head_masks(nodes: Sequence[RstNode], edu_count: int) -> dict[Offsets, int]:
    head = {(edu, edu + 1): 1 << edu for edu in range(edu_count)}
    for node in reversed(top_down(nodes)):
        left = head[node.left] if node.nuclearity[0] == "N" else 0
        right = head[node.right] if node.nuclearity[1] == "N" else 0
        head[node.span] = left | right
    return head


def _vein_masks(nodes: Sequence[RstNode], edu_count: int) -> list[int]:
    head = _head_masks(nodes, edu_count)
    # A node's vein is a pair: its plain units and its marked ones.
    vein = {span: (head[span], 0) for span in roots(nodes, edu_count)}
    for node in top_down(nodes):
        plain, marked = vein[node.left] = vein[node.right] = vein.pop(node.span)
        if node.nuclearity == "SN":
            vein[node.left] = plain | head[node.left], marked
            vein[node.right] = plain, marked | head[node.left]
        elif node.nuclearity == "NS":
            vein[node.right] = plain | head[node.right], 0
    return [plain | marked for plain, marked in (vein[edu, edu + 1] for edu in range(edu_count))]


def _indices(mask: int) -> tuple[int, ...]:
    bits, found = bin(mask)[:1:-1], []
    index = bits.find("1")
    while index >= 0:
        found.append(index)
        index = bits.find("1", index + 1)
    return tuple(found)
