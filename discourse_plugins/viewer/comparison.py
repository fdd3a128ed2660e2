"""Where two trees over one text differ."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from discourse_plugins.scoring.label_sets import CLASSES
from discourse_plugins.scoring.positions import Positions, shared_positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets
from discourse_plugins.viewer.layout import Unit, lay_out


def compared_units(
    gold: Document, predicted: Document, classes: str | None = None
) -> tuple[list[Unit], list[Unit]]:
    """Both binarised trees, with a mark on each node that original Parseval's Full misses.

    Nodes are matched by the characters they cover, so the sides may have different EDUs.
    """
    if not (gold.edus and predicted.edus):
        return lay_out(gold), lay_out(predicted)
    in_gold, in_predicted = shared_positions(gold, predicted)
    wanted, found = _Tree(gold, in_gold), _Tree(predicted, in_predicted)
    for tree, other in ((wanted, found), (found, wanted)):
        tree.match(other)
        if gold.has("rst") and predicted.has("rst"):
            tree.mark(other, CLASSES[classes] if classes else str)
    return wanted.units, found.units


def same_text(gold: Document, span: Offsets, predicted: Document) -> Offsets:
    """The predicted EDUs that share text with this span of gold's."""
    if span == (0, len(gold.edus)):
        return 0, len(predicted.edus)
    in_gold, in_predicted = shared_positions(gold, predicted)
    covered = in_gold.span((gold.edus[span[0]].start, gold.edus[span[1] - 1].end))
    return overlapping_edus(in_predicted.spans(predicted.edus), covered)


def overlapping_edus(edus: Sequence[Offsets], span: Offsets) -> Offsets:
    """The range of these EDUs that share characters with the span."""
    first = bisect_right(edus, span[0], key=lambda edu: edu[1])
    return first, bisect_left(edus, span[1], key=lambda edu: edu[0])


class _Tree:
    def __init__(self, document: Document, positions: Positions) -> None:
        self.edus = positions.spans(document.edus)
        self.units = lay_out(document, binary=True)
        self.numbers = {self.covered(unit.span): n for n, unit in enumerate(self.units)}
        self.nodes = {self.covered(node.span): node for node in document.rst}

    def covered(self, span: Offsets) -> Offsets:
        return self.edus[span[0]][0], self.edus[span[1] - 1][1]

    def match(self, other: _Tree) -> None:
        other_edus = set(other.edus)
        for unit in self.units:
            covered = self.covered(unit.span)
            unit.twin = other.numbers.get(covered)
            unit.cut_differs = unit.size == 1 and covered not in other_edus

    def mark(self, other: _Tree, class_of: Callable[[str], str]) -> None:
        covered_at = {node.split: covered for covered, node in self.nodes.items()}
        for unit in self.units:
            if unit.split not in covered_at:
                continue
            covered = covered_at[unit.split]
            node, twin = self.nodes[covered], other.nodes.get(covered)
            if twin is None:
                unit.difference = "span"
            elif twin.nuclearity != node.nuclearity:
                unit.difference = "nuclearity"
            elif class_of(twin.relation).lower() != class_of(node.relation).lower():
                unit.difference = "relation"
