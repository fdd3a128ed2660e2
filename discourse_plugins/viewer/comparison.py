"""Where two trees over one text differ."""

from __future__ import annotations

from collections.abc import Callable

from discourse_plugins.scoring.label_sets import CLASSES
from discourse_plugins.scoring.positions import Positions, shared_positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.outline import edu_range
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
    wanted, found = _Tree("Gold", gold, in_gold), _Tree("The prediction", predicted, in_predicted)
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
    start, end = in_gold.span((gold.edus[span[0]].start, gold.edus[span[1] - 1].end))
    edus = in_predicted.spans(predicted.edus)
    return sum(edu[1] <= start for edu in edus), sum(edu[0] < end for edu in edus)


class _Tree:
    def __init__(self, name: str, document: Document, positions: Positions) -> None:
        self.name = name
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
        differences = {}
        for covered, node in self.nodes.items():
            twin = other.nodes.get(covered)
            if twin is None:
                differences[node.split] = f"{other.name} has no node over {edu_range(node.span)}"
            elif (
                twin.nuclearity != node.nuclearity
                or class_of(twin.relation).lower() != class_of(node.relation).lower()
            ):
                differences[node.split] = (
                    f"{other.name} has {twin.relation} ({twin.nuclearity}) "
                    f"over {edu_range(twin.span)}"
                )
        for unit in self.units:
            if unit.split is not None:
                unit.difference = differences.get(unit.split)
