"""What DISRPT's files mark besides EDUs: connectives, and labelled pairs of units."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.json_values import (
    dict_of,
    list_of,
    pairs,
    probability,
    record,
    spans,
    string,
    with_confidence,
)
from discourse_plugins.structures.layers.layer import (
    Layer,
    SpanLayer,
    SpanMap,
    check_inside,
    register_layer,
)
from discourse_plugins.structures.unit_pair import DIRECTIONS, UnitPair

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document

_read_pair = record(
    UnitPair,
    {"unit1": spans, "unit2": spans, "direction": string},
    label=string,
    confidence=probability,
    columns=dict_of(string),
)


@register_layer
class Connectives(SpanLayer):
    """Connectives that are marked without their arguments. "if … then" is two spans."""

    name = "connectives"
    unit = "connective"


@register_layer
class UnitPairs(Layer):
    """The rows of a .rels file, in its order."""

    name = "unit_pairs"

    def frozen(self, value: Iterable[UnitPair], map_span: SpanMap) -> tuple[UnitPair, ...]:
        return tuple(
            dataclasses.replace(
                pair, unit1=tuple(map(map_span, pair.unit1)), unit2=tuple(map(map_span, pair.unit2))
            )
            for pair in value
        )

    def check(self, document: Document) -> None:
        for number, pair in enumerate(document.unit_pairs, 1):
            if not (pair.unit1 and pair.unit2):
                raise DocumentError(f"pair {number} has a unit with no span")
            check_inside(f"a unit of pair {number}", pair.unit1 + pair.unit2, len(document.text))
            if pair.direction not in DIRECTIONS:
                raise DocumentError(
                    f"pair {number} has the direction {pair.direction!r}, not 1>2 or 1<2"
                )

    def to_json(self, value: Iterable[UnitPair]) -> Any:
        return [_pair_to_json(pair) for pair in value]

    def from_json(self, value: Any, place: str) -> Any:
        return list_of(_read_pair)(value, place)


def _pair_to_json(pair: UnitPair) -> dict[str, Any]:
    obj = {"unit1": pairs(pair.unit1), "unit2": pairs(pair.unit2), "direction": pair.direction}
    optional = {"label": pair.label, "columns": dict(pair.columns)}
    filled = {key: value for key, value in optional.items() if value}
    return with_confidence(obj | filled, pair.confidence)
