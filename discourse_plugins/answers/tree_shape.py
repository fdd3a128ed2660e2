"""Where each EDU stands in a tree."""

from __future__ import annotations

from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets


def edu_depths(document: Document) -> list[int]:
    """For each EDU of a `document`, the number of nodes above it in the binary tree."""
    depths: dict[Offsets, int] = {}
    for node in document.rst:
        depths[node.left] = depths[node.right] = depths.get(node.span, 0) + 1
    return [depths.get((edu, edu + 1), 0) for edu in range(len(document.edus))]


def nuclear_edus(document: Document) -> dict[Offsets, int]:
    """The EDU that heads each node and leaf, by its span. Of two nuclei, the first is followed."""
    heads = {(edu, edu + 1): edu for edu in range(len(document.edus))}
    for node in reversed(document.rst):
        heads[node.span] = heads[node.right if node.nuclearity == "SN" else node.left]
    return heads
