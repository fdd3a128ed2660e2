"""The two labels that tables give each relation, however its document came by it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from discourse_plugins.errors import FormatError
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.fine_labels import finest_labels
from discourse_plugins.structures.relation import Relation, finest_senses
from discourse_plugins.structures.relation_classes import gum_class


def tree_labels(document: Document) -> list[tuple[str, str]]:
    """The class and the fine label of each node of `document.rst`. An unknown fine label is "".

    A tree file with GUM's labels has only the fine ones, so their classes are looked up. Its rows
    can then be compared with a model's.
    """
    classes: Sequence[str] = [node.relation for node in document.rst]
    with suppress(FormatError):
        if any("-" in name for name in classes):
            classes = list(map(gum_class, classes))
    return [
        (coarse, fine if fine != coarse or node.fine_relation else "")
        for node, coarse, fine in zip(document.rst, classes, finest_labels(document), strict=True)
    ]


def senses(relation: Relation) -> list[str]:
    """A `relation`'s senses at their finest, without the type that some corpora repeat there."""
    return [sense.strip() for sense in finest_senses(relation) if sense != relation.type]
