"""The fine RST labels of a tree whose relations are classes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from discourse_plugins.errors import FormatError
from discourse_plugins.structures.annotated_tree import DeclaredRelation, binarise
from discourse_plugins.structures.relation_classes import (
    GUM_CLASSES,
    GUM_MONONUCLEAR,
    GUM_MULTINUCLEAR,
    coarsened,
    gum_class,
    rst_dt_class,
)
from discourse_plugins.structures.tree import RstNode

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document


def is_as_annotated(document: Document) -> bool:
    """Whether `rst` is still the annotated tree, with its own labels or with their classes."""
    annotated, current = binarise(document.annotated_rst), _bare(document.rst)
    namings: list[Callable[[str], str]] = [str, gum_class, rst_dt_class]
    for class_of in namings:
        with suppress(FormatError):
            if _bare(coarsened(annotated, class_of)) == current:
                return True
    return False


def finest_labels(document: Document) -> list[str]:
    """For each node of `rst`: its fine label, or else its label as annotated, or else its own."""
    annotated = binarise(document.annotated_rst) if is_as_annotated(document) else document.rst
    return [
        node.fine_relation or original.relation
        for node, original in zip(document.rst, annotated, strict=True)
    ]


def with_fine_labels(document: Document) -> Document:
    """The document with the finest label of each node as its relation, for a tree format.

    If its inventory is of GUM's classes, that then declares GUM's own relations in their place.
    """
    nodes = [
        replace(node, relation=label, fine_relation=None)
        for node, label in zip(document.rst, finest_labels(document), strict=True)
    ]
    fine = document.replace(rst=nodes) if nodes else document
    declared = {entry.name for entry in document.inventory}
    used = {node.relation for node in nodes}
    if declared and declared <= set(GUM_CLASSES) and used <= {*GUM_MONONUCLEAR, *GUM_MULTINUCLEAR}:
        names = sorted(GUM_MONONUCLEAR + GUM_MULTINUCLEAR)
        return fine.replace(
            inventory=[DeclaredRelation(name, name in GUM_MULTINUCLEAR) for name in names]
        )
    return fine


def _bare(nodes: Iterable[RstNode]) -> list[tuple[object, ...]]:
    return [(node.span, node.split, node.nuclearity, node.relation) for node in nodes]
