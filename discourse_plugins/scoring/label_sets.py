"""The names of RST relations as they are compared, and whether two sides use the same ones."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress

from discourse_plugins.errors import FormatError
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.outline import edu_range
from discourse_plugins.structures.relation_classes import gum_class, rst_dt_class

CLASSES: dict[str, Callable[[str], str]] = {"gum": gum_class, "rst-dt": rst_dt_class}


def relation_names(document: Document, class_of: Callable[[str], str] | None) -> list[str]:
    """Each node's relation in lower case, or its class. A FormatError names a node with none."""
    names = []
    for node in document.rst:
        try:
            names.append((class_of(node.relation) if class_of else node.relation).lower())
        except FormatError as error:
            place = f"in document {document.id!r}, at the node over EDUs {edu_range(node.span)}"
            raise FormatError(f"{place}, {error.cause}", remedy=error.remedy) from None
    return names


def label_mismatch(gold: Iterable[Document], predicted: Iterable[Document]) -> str | None:
    """A warning, where Relation and Full would be low merely because the names differ."""
    wanted, found = (
        {node.relation.lower() for document in side for node in document.rst}
        for side in (gold, predicted)
    )
    if not (wanted and found):
        return None
    known = {scheme: _classes_of(wanted | found, CLASSES[scheme]) for scheme in CLASSES}
    scheme = max(known, key=lambda name: len(known[name]))
    fine = {name for name, coarse in known[scheme].items() if name != coarse}
    if 2 * len(known[scheme]) > len(wanted | found) and bool(wanted & fine) != bool(found & fine):
        side, other = ("gold", "predicted") if wanted & fine else ("predicted", "gold")
        return (
            f"The {side} trees have fine relation names, such as {min(fine)!r}, and the {other} "
            f"trees coarse classes, so Relation and Full are too low. Add --classes {scheme}."
        )
    if not wanted & found:
        return "The gold and predicted trees have no relation name in common."
    return None


def _classes_of(names: Iterable[str], class_of: Callable[[str], str]) -> dict[str, str]:
    classes = {}
    for name in names:
        with suppress(FormatError):
            classes[name] = class_of(name).lower()
    return classes
