"""An RST tree or PDTB relations as pairs of units, the form in which DISRPT compares theories."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from discourse_plugins.structures.fine_labels import finest_labels, is_as_annotated
from discourse_plugins.structures.relation import finest_senses, level2
from discourse_plugins.structures.span import Offsets, Span
from discourse_plugins.structures.unit_pair import BACKWARD, FORWARD, UnitPair

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document

SAME_UNIT = "same-unit"


def tree_pairs(document: Document) -> list[UnitPair]:
    """One pair for each node of `rst`, between the head EDUs of its children.

    A subtree's head is the EDU that its nuclei lead down to, and the first of several. Each later
    member of a list is paired with the first member, as in GUM's own .rels files. The parts of a
    `same-unit` make one unit with a gap, and no pair.
    """
    heads: dict[Offsets, int] = {(edu, edu + 1): edu for edu in range(len(document.edus))}
    parts: defaultdict[int, list[int]] = defaultdict(list)
    links, named = [], list(zip(document.rst, finest_labels(document), strict=True))
    for node, name in reversed(named):
        head, dependent = heads[node.left], heads[node.right]
        if node.nuclearity == "SN":
            head, dependent = dependent, head
        heads[node.span] = head
        if node.nuclearity == "NN" and node.relation.lower() == SAME_UNIT:
            parts[head] += dependent, *parts.pop(dependent, ())
        else:
            links.append((node.span, dependent, node.relation, name))
    # A list of three or more is binarised into a chain of right children with one label.
    lists = {node.span: name for node, name in named if node.nuclearity == "NN"}
    branches = document.annotated_rst if is_as_annotated(document) else ()
    annotated = {branch.span for branch in branches}
    for node, name in named:
        if node.span in lists and lists.get(node.right) == name and node.right not in annotated:
            heads[node.right] = heads[node.span]
    units = {edu: [first, *later] for first, later in parts.items() for edu in (first, *later)}

    def unit(edu: int) -> tuple[Span, ...]:
        return tuple(document.edus[part] for part in units.get(edu, [edu]))

    pairs = [
        _pair(unit(heads[span]), unit(dependent), label, {"orig_label": name})
        for span, dependent, label, name in links
    ]
    return sorted(pairs, key=lambda pair: (pair.unit1, pair.unit2))


def relation_pairs(document: Document) -> list[UnitPair]:
    """One pair for each relation with both arguments and a sense. Arg2 points at Arg1."""
    return [
        _pair(
            tuple(sorted(relation.arg1)),
            tuple(sorted(relation.arg2)),
            level2(relation.sense),
            {"rel_type": relation.type.lower(), "orig_label": finest_senses(relation)[0]},
        )
        for relation in document.relations
        if relation.arg1 and relation.arg2 and relation.sense
        if relation.sense.lower() not in ("entrel", "norel")
    ]


def _pair(
    head: tuple[Span, ...], dependent: tuple[Span, ...], label: str, columns: dict[str, str]
) -> UnitPair:
    if head < dependent:
        return UnitPair(head, dependent, BACKWARD, label, columns=columns)
    return UnitPair(dependent, head, FORWARD, label, columns=columns)
