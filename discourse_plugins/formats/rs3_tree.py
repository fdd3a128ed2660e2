"""Between rs3's flat list of linked nodes and annotated trees.

In rs3 a satellite points at its nucleus, and a nucleus at the group above it.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.edu_text import parents_first, relation_name
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.structures.annotated_tree import SPAN, Branch, Child, DeclaredRelation
from discourse_plugins.structures.span import Offsets

SEGMENT = "segment"
PARAGRAPH_MARK = re.compile("(?<!#)#####(?!#)")
# rs3 has no paragraphs, and `#####` would show in the editors as text. So ours are listed in a
# comment after the tree, and a file that has this comment keeps `#####` as text.
PARAGRAPH_COMMENT = "paragraphs start at segments:"


@dataclass(slots=True, eq=False)
class Node:
    """A segment, or a group whose `kind` is `span` or `multinuc`. A root has no `parent`.

    `span` is the EDUs that a signal or a secondary edge means by this node, once the tree is known.
    """

    id: str
    kind: str
    parent: str = ""
    relation: str = ""
    line: int | None = None
    text: list[str] = field(default_factory=list)
    span: Offsets | None = None

    def error(self, fault: str, remedy: str | None = None) -> FormatError:
        name = SEGMENT if self.kind == SEGMENT else "group"
        return FormatError(f"{name} {self.id} {fault}", remedy=remedy, line=self.line)


def branches_of(
    nodes: Sequence[Node], inventory: Sequence[DeclaredRelation], note: Note
) -> tuple[Branch, ...]:
    """The tree, without groups that add no level or hold no text. This sets each node's `span`."""
    multinuclear = {entry.name.lower() for entry in inventory if entry.multinuclear}
    mononuclear = {entry.name.lower() for entry in inventory if not entry.multinuclear}
    order, children = _parents_first(nodes)
    segments = (node for node in nodes if node.kind == SEGMENT)
    # At first this has each segment's own EDU, and in the end all that each node covers with its
    # satellites.
    spans = {node: (index, index + 1) for index, node in enumerate(segments)}
    branches: list[Branch] = []
    for node in reversed(order):
        below = [child for child in children[node] if child in spans]
        if not below:
            if node not in spans:
                note("left out: a group that holds no segment")
            node.span = spans.get(node)
            continue
        nuclei = _nuclei(node, below, multinuclear, mononuclear, note)
        parts = [Child(spans[child], child in nuclei, child.relation) for child in below]
        if node.kind == SEGMENT:
            parts.append(Child(spans[node], True, SPAN))
        parts.sort(key=lambda part: part.span)
        for left, right in pairwise(parts):
            if left.span[1] != right.span[0]:
                raise node.error(
                    f"joins text that is not adjacent: EDU {left.span[1] + 1} lies between",
                    "Attach that EDU inside this subtree, or remove the crossing link.",
                )
        branches += _branches(parts, note)
        spans[node] = parts[0].span[0], parts[-1].span[1]
        # To a signal, a node that has a relation stands for its satellites too. A node that is
        # only a `span` stands for its nuclei alone.
        own = [part for part in parts if part.nuclear] if node.relation == SPAN else parts
        node.span = own[0].span[0], own[-1].span[1]
    return parents_first(branches)


def _parents_first(nodes: Sequence[Node]) -> tuple[list[Node], dict[Node, list[Node]]]:
    by_id: dict[str, Node] = {}
    for node in nodes:
        if by_id.setdefault(node.id, node) is not node:
            raise node.error(f"has the same id as the node on line {by_id[node.id].line}")
    children: dict[Node, list[Node]] = {node: [] for node in nodes}
    order = []
    for node in nodes:
        if node.parent in by_id:
            if not node.relation:
                raise node.error("has a parent but no relname")
            children[by_id[node.parent]].append(node)
        elif node.parent in ("", "0"):  # rstWeb's own name for no parent is 0
            order.append(node)
        else:
            raise node.error(f"has the parent {node.parent}, which is missing")
    for node in order:  # The list grows while it is walked.
        order += children[node]
    if len(order) < len(nodes):
        seen = set(order)
        node = next(node for node in nodes if node not in seen)
        while node not in seen:
            seen.add(node)
            node = by_id[node.parent]
        raise node.error("is its own ancestor: its parents form a cycle")
    return order, children


def _nuclei(
    node: Node, below: list[Node], multinuclear: set[str], mononuclear: set[str], note: Note
) -> set[Node]:
    spans = {child for child in below if child.relation == SPAN}
    possible = {child for child in below if child.relation.lower() in multinuclear}
    if node.kind == SEGMENT or (node.kind == SPAN and spans):
        # There is a nucleus already, so a name of both kinds marks a satellite.
        return spans | {child for child in possible if child.relation.lower() not in mononuclear}
    undeclared = {child for child in below if child.relation.lower() not in mononuclear}
    if not undeclared and not possible:
        note("a group has satellites only, which are read as its nuclei")
    return spans | possible or undeclared or set(below)


def _branches(parts: list[Child], note: Note) -> list[Branch]:
    """A node for the nuclei, if there are several, and one for the satellites around them."""
    at = [index for index, part in enumerate(parts) if part.nuclear]
    before, core, after = parts[: at[0]], parts[at[0] : at[-1] + 1], parts[at[-1] + 1 :]
    branches = []
    if len(core) > 1:
        name = next((p.relation for p in core if p.nuclear and p.relation != SPAN), SPAN)
        named = (Child(p.span, True, name) if p.relation == SPAN else p for p in core)
        branches.append(Branch(tuple(named)))
    elif core[0].relation != SPAN:
        note("left out: the relation of a group that has one nucleus")
    if before or after:
        nucleus = Child((core[0].span[0], core[-1].span[1]), True, SPAN)
        branches.append(Branch((*before, nucleus, *after)))
    return branches


def nodes_of(
    branches: Sequence[Branch], edu_count: int, inventory: Iterable[DeclaredRelation], note: Note
) -> tuple[list[Node], list[DeclaredRelation]]:
    """Segments in text order and then groups, and the relations that they use.

    No satellite may stand between two nuclei: see `without_inner_satellites`.
    """
    nodes = [Node(str(edu + 1), SEGMENT, span=(edu, edu + 1)) for edu in range(edu_count)]
    by_span: dict[Offsets, Node] = {(index, index + 1): node for index, node in enumerate(nodes)}
    used: set[DeclaredRelation] = set()
    multinuclear = {entry.name.lower() for entry in inventory if entry.multinuclear} | {
        relation_name(child.relation, ignore).lower()
        for branch in branches
        for child in branch.children
        if child.nuclear and child.relation != SPAN
    }

    def group(kind: str) -> Node:
        nodes.append(Node(str(len(nodes) + 1), kind))
        return nodes[-1]

    def cover(node: Node) -> Node:
        above = group(SPAN)
        node.parent, node.relation = above.id, SPAN
        return above

    def attach(child: Child, parent: Node) -> None:
        node = by_span[child.span]
        node.parent, node.relation = parent.id, relation_name(child.relation, note)
        used.add(DeclaredRelation(node.relation, child.nuclear))

    for branch in reversed(parents_first(branches)):
        nuclei = [child for child in branch.children if child.nuclear]
        if len(nuclei) == 1:
            core = by_span[nuclei[0].span]
        else:
            core = group("multinuc")
            core.span = nuclei[0].span[0], nuclei[-1].span[1]
            for child in nuclei:
                attach(child, core)
        if satellites := [child for child in branch.children if not child.nuclear]:
            names = {relation_name(child.relation, note).lower() for child in satellites}
            if core.kind == "multinuc" and names & multinuclear:
                # Without a group between, the satellite would be read as one more nucleus.
                core = cover(core)
            for child in satellites:
                attach(child, core)
            core = cover(core)
        by_span[branch.span], core.span = core, branch.span
    return nodes, sorted(used, key=lambda entry: (entry.multinuclear, entry.name))
