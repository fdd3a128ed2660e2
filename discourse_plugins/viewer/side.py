"""One analysis of a document, in the form that the page's template and script read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import Any

from discourse_plugins.structures.document import Document
from discourse_plugins.structures.veins import veins
from discourse_plugins.viewer.layout import Unit, column_widths
from discourse_plugins.viewer.marked_text import Piece, apart, marked_text, parts_of
from discourse_plugins.viewer.typesetting import direction

_UNIT_KEYS = (*(field.name for field in fields(Unit)), "doubtful", "caption")


@dataclass(frozen=True)
class Side:
    """`name` is empty, or in a comparison `Gold` or `Predicted`."""

    document: Document
    units: list[Unit]
    name: str = ""

    @property
    def runs(self) -> list[tuple[int | None, list[Piece]]]:
        return marked_text(self.document)

    @property
    def tinted(self) -> set[int]:
        return set(apart(self.document.relations))

    @property
    def sizes(self) -> dict[str, int]:
        """How much there is of each layer that is present, by the layer's noun."""
        document = self.document
        counts = {
            "edus": ("EDU", len(document.edus)),
            "rst": ("tree", len(document.edus) - len(document.rst)),
            "relations": ("relation", len(document.relations)),
            "clusters": ("chain", len(document.clusters)),
        }
        return dict(count for layer, count in counts.items() if document.has(layer))

    @property
    def summary(self) -> str:
        return " · ".join(
            f"{count:,} {noun}{'' if count == 1 else 's'}"
            for noun, count in self.sizes.items()
            if noun != "tree" or count > 1
        )

    @property
    def for_script(self) -> dict[str, Any]:
        document = self.document
        return {
            "name": self.name,
            "rtl": direction(document.text) == "rtl",
            "ems": [round(width, 1) for width in column_widths(document, self.units)],
            "units": [_given(unit) for unit in self.units],
            "vein_changes": list(_vein_changes(document)) if document.rst else None,
            "chains": document.clusters,
            "relations": [parts_of(relation) for relation in document.relations],
        }


def _given(unit: Unit) -> dict[str, Any]:
    values = {key: getattr(unit, key) for key in _UNIT_KEYS}
    return {key: value for key, value in values.items() if value is not None and value is not False}


def _vein_changes(document: Document) -> Iterator[list[int]]:
    """What enters or leaves the vein at each EDU. Whole veins would make the page quadratic."""
    previous: set[int] = set()
    for vein in map(set, veins(document.rst, len(document.edus))):
        yield sorted(vein ^ previous)
        previous = vein
