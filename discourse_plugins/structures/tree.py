"""Binary RST trees and forests, kept as a flat list of their inner nodes.

The leaves are EDUs (elementary discourse units), which are clauses or similar pieces of text. Each
child of a node is a nucleus (N), which is central, or a satellite (S), which supports the nucleus.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.span import Offsets, Span

NUCLEARITIES = ("NN", "NS", "SN")


@dataclass(frozen=True)
class RstNode:
    """An inner node over the EDUs in `span`, whose right child starts at EDU `split`.

    Where `relation` is a class, such as `causal`, `fine_relation` may name one of the relations in
    that class, such as `causal-result`. It takes no part in comparing nodes, so a corpus's node
    equals one that a parser builds with the same class.
    """

    span: Offsets
    split: int
    nuclearity: str
    relation: str
    confidence: float | None = None
    fine_relation: str | None = field(default=None, compare=False)

    # A Document gives each node its EDUs. They are no field, or `asdict` would repeat them all.
    _edus: ClassVar[Sequence[Span]] = ()

    @property
    def left(self) -> Offsets:
        return self.span[0], self.split

    @property
    def right(self) -> Offsets:
        return self.split, self.span[1]

    @property
    def nuclei(self) -> tuple[Span, ...]:
        """The characters under each child that is a nucleus. A span has its `text`."""
        return self._children("N")

    @property
    def nucleus(self) -> Span:
        """The first of `nuclei`, which is the only one unless the node is `NN`."""
        return self.nuclei[0]

    @property
    def satellite(self) -> Span | None:
        """The characters under the satellite, or None if the node is `NN`."""
        return next(iter(self._children("S")), None)

    def over(self, edus: Sequence[Span]) -> RstNode:
        """A copy that takes the text of its children from these `edus` of a document."""
        node = object.__new__(type(self))
        vars(node).update(vars(self), _edus=edus)
        return node

    def _children(self, role: str) -> tuple[Span, ...]:
        if not self._edus:
            raise DocumentError("this node has no text", remedy="Take it from a Document's `rst`.")
        sides = zip((self.left, self.right), self.nuclearity, strict=True)
        return tuple(
            self._edus[first].through(self._edus[end - 1])
            for (first, end), own in sides
            if own == role
        )


def top_down(nodes: Iterable[RstNode]) -> tuple[RstNode, ...]:
    """The nodes in pre-order: parents before their children, and left before right."""
    return tuple(sorted(nodes, key=lambda node: (node.span[0], -node.span[1])))


def roots(nodes: Sequence[RstNode], edu_count: int) -> list[Offsets]:
    """The span of each tree in the forest, left to right. An unattached EDU is a tree."""
    ends = list(range(1, edu_count + 1))
    for node in nodes:
        ends[node.span[0]] = max(ends[node.span[0]], node.span[1])
    spans, start = [], 0
    while start < edu_count:
        spans.append((start, ends[start]))
        start = ends[start]
    return spans


def check_tree(nodes: Sequence[RstNode], edu_count: int) -> None:
    """Raise DocumentError unless the nodes make a binary forest over the EDUs."""
    spans: set[Offsets] = set()
    for node in nodes:
        name = f"the RST node over EDUs {list(node.span)}"
        if not 0 <= node.span[0] < node.span[1] <= edu_count:
            raise DocumentError(f"{name} lies outside the document's {edu_count} EDUs")
        if not node.span[0] < node.split < node.span[1]:
            raise DocumentError(f"{name} splits at {node.split}, which is not inside it")
        if node.nuclearity not in NUCLEARITIES:
            raise DocumentError(f"{name} has nuclearity {node.nuclearity!r}, not NN, NS or SN")
        if node.span in spans:
            raise DocumentError(f"{name} is listed twice")
        spans.add(node.span)
    for node in nodes:
        for child in (node.left, node.right):
            if child[1] - child[0] > 1 and child not in spans:
                raise DocumentError(
                    f"the RST node over EDUs {list(node.span)} has no child over {list(child)}"
                )
    reachable = roots(nodes, edu_count)
    by_span = {node.span: node for node in nodes}
    while reachable:
        if inner := by_span.pop(reachable.pop(), None):
            reachable += inner.left, inner.right
    if by_span:
        raise DocumentError(f"the RST node over EDUs {list(min(by_span))} crosses another node")
