"""The connectives of PDTB relations as signals of an RST tree's relations."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from discourse_plugins.structures.annotated_tree import Branch, Child
from discourse_plugins.structures.connectives import explicit_relations
from discourse_plugins.structures.erst import Signal
from discourse_plugins.structures.pairs import SAME_UNIT
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.span import Offsets, Span

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document

DISCOURSE_MARKER = "dm"


class _Join(NamedTuple):
    """Where two neighbouring EDUs meet in the tree: the node, and how many EDUs it covers."""

    size: int
    branch: Branch


def connective_signals(document: Document, branches: Iterable[Branch]) -> list[Signal | None]:
    """A `dm` signal for the connective of each Explicit relation.

    It goes on the lowest relation of the tree that joins an EDU of Arg2 to one of Arg1.

    Args:
        document: It has EDUs and relations.
        branches: Its tree.

    Returns:
        One entry for each such relation, which is None where the tree has no relation between its
        arguments, as when both lie in one EDU.
    """
    joins = {
        child.span[0]: _Join(branch.span[1] - branch.span[0], branch)
        for branch in branches
        for child in branch.children[1:]
    }
    edus, signals = document.edus, []
    for relation in explicit_relations(document):
        signal = None
        if carriers := list(_carriers(relation, edus, joins)):
            first, end = min(carriers, key=lambda carrier: carrier[0])[1].span
            source = Span(edus[first].start, edus[end - 1].end)
            signal = Signal(source, DISCOURSE_MARKER, DISCOURSE_MARKER, relation.connective)
        signals.append(signal)
    return signals


def _carriers(
    relation: Relation, edus: Sequence[Span], joins: dict[int, _Join]
) -> Iterator[tuple[int, Child]]:
    """The children that carry a relation between Arg2 and the nearest EDU of Arg1 on each side.

    Each comes with the number of EDUs under its parent, by which the lowest can be chosen.
    """
    in_arg2 = _touched(edus, relation.arg2)
    in_arg1 = _touched(edus, relation.arg1) - in_arg2
    if not in_arg2:
        return
    own = min(_touched(edus, relation.connective) & in_arg2 or in_arg2)
    before = max((edu for edu in in_arg1 if edu < own), default=None)
    after = min((edu for edu in in_arg1 if edu > own), default=None)
    for other in (edu for edu in (before, after) if edu is not None):
        between = [joins.get(edu + 1) for edu in range(min(own, other), max(own, other))]
        if None in between:
            continue  # The two are in different trees of a forest.
        size, branch = max(filter(None, between), key=lambda join: join.size)
        children = [_child_over(branch, own), _child_over(branch, other)]
        # A satellite carries its relation. Of several nuclei, the one with the connective does.
        carrier = min(children, key=lambda child: child.nuclear)
        if carrier.relation.lower() != SAME_UNIT:
            yield size, carrier


def _child_over(branch: Branch, edu: int) -> Child:
    return branch.children[bisect_right(branch.children, edu, key=lambda child: child.span[1])]


def _touched(edus: Sequence[Span], spans: Iterable[Offsets]) -> set[int]:
    return {
        edu
        for start, end in spans
        for edu in range(
            bisect_right(edus, start, key=lambda span: span.end),
            bisect_left(edus, end, key=lambda span: span.start),
        )
    }
