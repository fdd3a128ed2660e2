"""RST trees as annotated, with any number of children a node, and their binarisation."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.span import Offsets
from discourse_plugins.structures.tree import RstNode, top_down

SPAN = "span"


@dataclass(frozen=True, slots=True)
class Child:
    """A child of an inner node: a nucleus, which is central, or a satellite, which supports one.

    As in .dis files, a satellite carries the relation's name, and its nucleus has the name `span`.
    """

    span: Offsets
    nuclear: bool
    relation: str


@dataclass(frozen=True, slots=True)
class Branch:
    """An inner node: two or more adjacent children, in text order."""

    children: tuple[Child, ...]

    def __post_init__(self) -> None:
        if len(self.children) < 2:
            raise DocumentError("an annotated RST node has fewer than two children")
        if any(left.span[1] != right.span[0] for left, right in pairwise(self.children)):
            fault = "children that are not adjacent"
        elif not any(child.nuclear for child in self.children):
            fault = "no nucleus"
        else:
            return
        raise DocumentError(f"the annotated RST node over EDUs {list(self.span)} has {fault}")

    @property
    def span(self) -> Offsets:
        return self.children[0].span[0], self.children[-1].span[1]


@dataclass(frozen=True, slots=True)
class DeclaredRelation:
    """An entry of a relation inventory, as in an rs3 header."""

    name: str
    multinuclear: bool


def binarise(branches: Iterable[Branch]) -> tuple[RstNode, ...]:
    """The nodes of a right-branching binary tree, which joins each child to all those after it.

    Satellites after the last nucleus are the exception. Two satellites cannot make a node, so
    they attach to the nuclei one by one, nearest first.
    """
    nodes = []
    for branch in branches:
        children = branch.children
        nuclei = [index for index, child in enumerate(children) if child.nuclear]
        start, end = children[nuclei[-1]].span
        for child in reversed(children[nuclei[0] : nuclei[-1]]):
            kind = "NN" if child.nuclear else "SN"
            nodes.append(RstNode((child.span[0], end), start, kind, child.relation))
            start = child.span[0]
        for child in children[nuclei[-1] + 1 :]:
            nodes.append(RstNode((start, child.span[1]), end, "NS", child.relation))
            end = child.span[1]
        for child in reversed(children[: nuclei[0]]):
            nodes.append(RstNode((child.span[0], end), start, "SN", child.relation))
            start = child.span[0]
    return top_down(nodes)


def as_branches(nodes: Iterable[RstNode]) -> tuple[Branch, ...]:
    """A binary tree in the annotated form."""

    def child(node: RstNode, span: Offsets, role: str) -> Child:
        carries_relation = role == "S" or node.nuclearity == "NN"
        return Child(span, role == "N", node.relation if carries_relation else SPAN)

    return tuple(
        Branch(
            (
                child(node, node.left, node.nuclearity[0]),
                child(node, node.right, node.nuclearity[1]),
            )
        )
        for node in nodes
    )
