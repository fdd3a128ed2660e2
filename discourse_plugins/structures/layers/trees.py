"""The RST tree, binarised and as it was annotated."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.annotated_tree import Branch, Child, DeclaredRelation, binarise
from discourse_plugins.structures.json_values import (
    boolean,
    integer,
    list_of,
    probability,
    record,
    span,
    string,
    with_confidence,
)
from discourse_plugins.structures.layers.layer import Layer, SpanMap, register_layer
from discourse_plugins.structures.tree import RstNode, check_tree, top_down

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document

RST_LABELS = "rst_labels"
RST_PAIR_LABELS = "rst_nuclearity_labels"
RST_FINE_LABELS = "rst_fine_labels"


@register_layer
class Tree(Layer):
    """The inner nodes of the binarised tree or forest, parents first. Their spans count EDUs."""

    name = "rst"
    comes_with = ("sentences", "edus")

    def frozen(self, value: Iterable[RstNode], map_span: SpanMap) -> tuple[RstNode, ...]:
        return top_down(value)

    def check(self, document: Document) -> None:
        if not document.has("edus"):
            raise DocumentError("there is an RST tree but no EDUs", remedy='Add "edus".')
        check_tree(document.rst, len(document.edus))

    def to_json(self, value: Iterable[RstNode]) -> Any:
        return [_node_to_json(node) for node in value]

    def from_json(self, value: Any, place: str) -> Any:
        required = {"span": span, "split": integer, "nuclearity": string, "relation": string}
        node = record(RstNode, required, confidence=probability, fine_relation=string)
        return list_of(node)(value, place)

    def labels(self, document: Document) -> Iterator[tuple[str, str]]:
        for node in document.rst:
            yield RST_LABELS, node.relation
            yield RST_PAIR_LABELS, f"{node.nuclearity} {node.relation}"
            if node.fine_relation:
                yield RST_FINE_LABELS, node.fine_relation


@register_layer
class AnnotatedTree(Layer):
    """The tree as its file had it: any number of children to a node, and the file's labels."""

    name = "annotated_rst"

    def to_json(self, value: Iterable[Branch]) -> Any:
        return [{"children": [_child_to_json(each) for each in one.children]} for one in value]

    def from_json(self, value: Any, place: str) -> Any:
        child = record(Child, {"span": span, "nuclear": boolean, "relation": string})
        return list_of(record(Branch, {"children": list_of(child)}))(value, place)

    def labels(self, document: Document) -> Iterator[tuple[str, str]]:
        return ((RST_FINE_LABELS, node.relation) for node in binarise(document.annotated_rst))


@register_layer
class Inventory(Layer):
    """The relation names that a tree's file declares, whether or not the tree uses them."""

    name = "inventory"

    def to_json(self, value: Iterable[DeclaredRelation]) -> Any:
        return [{"name": entry.name, "multinuclear": entry.multinuclear} for entry in value]

    def from_json(self, value: Any, place: str) -> Any:
        entry = record(DeclaredRelation, {"name": string, "multinuclear": boolean})
        return list_of(entry)(value, place)


def _node_to_json(node: RstNode) -> dict[str, Any]:
    obj = {
        "span": [int(node.span[0]), int(node.span[1])],
        "split": int(node.split),
        "nuclearity": node.nuclearity,
        "relation": node.relation,
    }
    if node.fine_relation:
        obj["fine_relation"] = node.fine_relation
    return with_confidence(obj, node.confidence)


def _child_to_json(child: Child) -> dict[str, Any]:
    return {"span": list(child.span), "nuclear": child.nuclear, "relation": child.relation}
