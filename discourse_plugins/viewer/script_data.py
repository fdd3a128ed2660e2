"""One analysis of a document, as the JSON that the page's script reads.

Spans of characters count those of the shown text. To keep the page small, a unit, a
relation or a chain leaves out its values that are None or False.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import fields
from itertools import zip_longest
from typing import Any

from discourse_plugins.structures.outline import senses_of
from discourse_plugins.structures.relation import Relation, finest_senses
from discourse_plugins.structures.span import Offsets
from discourse_plugins.viewer.direction import direction
from discourse_plugins.viewer.layout import Unit, column_widths
from discourse_plugins.viewer.marked_text import parts_of, place_of
from discourse_plugins.viewer.matching import Match
from discourse_plugins.viewer.pdtb_meanings import sense_meaning
from discourse_plugins.viewer.rst_meanings import rst_meaning
from discourse_plugins.viewer.side import Side

_UNIT_KEYS = (*(field.name for field in fields(Unit)), "doubtful", "caption")


def script_data(sides: Sequence[Side]) -> list[dict[str, Any]]:
    """One object for each side of a document, which scripts/side.js reads."""
    return [_side(side) for side in sides]


def _side(side: Side) -> dict[str, Any]:
    document, shown = side.document, side.shown

    def each_shown(groups: Iterable[Iterable[Offsets]]) -> list[list[Offsets]]:
        return [list(map(shown.span, spans)) for spans in groups]

    links = {(unit.role, unit.fine_relation or unit.relation) for unit in side.units}
    return {
        "name": side.name,
        "text": shown.text,
        "rtl": direction(shown.text) == "rtl",
        "edus": [shown.span(edu) for edu in document.edus],
        "ems": [round(width, 1) for width in column_widths(document, side.units)],
        "units": [_given({key: getattr(unit, key) for key in _UNIT_KEYS}) for unit in side.units],
        "nodes": [(*node.span, node.split, node.nuclearity) for node in document.rst],
        "meanings": {
            f"{role} {label}": rst_meaning(label, multinuclear=role == "member")
            for role, label in sorted((role, label) for role, label in links if label)
        },
        "relations": [
            _relation(side, relation, match)
            for relation, match in zip(document.relations, side.relations, strict=True)
        ],
        "chains": [
            _given({"mentions": mentions, "confidences": confidences}) | _match(match)
            for mentions, match, confidences in zip_longest(
                each_shown(document.clusters), side.chains, document.cluster_confidences
            )
        ],
        "other": side.other
        and {
            "edus": side.other.edus,
            "relations": each_shown(side.other.relations),
            "chains": each_shown(side.other.chains),
        },
    }


def _relation(side: Side, relation: Relation, match: Match) -> dict[str, Any]:
    senses = finest_senses(relation)
    values = {
        "parts": [(side.shown.span(span), name) for span, name in parts_of(relation)],
        "at": place_of(relation, side.shown),
        "type": relation.type,
        "senses": senses_of(relation),
        "meaning": sense_meaning(senses[0] if senses else relation.type),
        "confidence": relation.confidence,
    }
    return _given(values) | _match(match)


def _match(match: Match) -> dict[str, Any]:
    return _given({"twin": match.twin, "difference": match.difference, "unshared": match.unshared})


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None and value is not False}
