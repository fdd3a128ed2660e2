"""The signals and secondary edges of eRST."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from discourse_plugins.structures.erst import SecondaryEdge, Signal
from discourse_plugins.structures.json_values import list_of, pairs, record, span, spans, string
from discourse_plugins.structures.layers.layer import Layer, SpanMap, check_inside, register_layer

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document


@register_layer
class SecondaryEdges(Layer):
    name = "secondary_edges"

    def frozen(
        self, value: Iterable[SecondaryEdge], map_span: SpanMap
    ) -> tuple[SecondaryEdge, ...]:
        return tuple(
            SecondaryEdge(map_span(edge.source), map_span(edge.target), edge.relation)
            for edge in value
        )

    def check(self, document: Document) -> None:
        for number, edge in enumerate(document.secondary_edges, 1):
            ends = edge.source, edge.target
            check_inside(f"an end of secondary edge {number}", ends, len(document.text))

    def to_json(self, value: Iterable[SecondaryEdge]) -> Any:
        return [
            {"source": list(edge.source), "target": list(edge.target), "relation": edge.relation}
            for edge in value
        ]

    def from_json(self, value: Any, place: str) -> Any:
        edge = record(SecondaryEdge, {"source": span, "target": span, "relation": string})
        return list_of(edge)(value, place)


@register_layer
class Signals(Layer):
    name = "signals"

    def frozen(self, value: Iterable[Signal], map_span: SpanMap) -> tuple[Signal, ...]:
        return tuple(
            replace(
                signal,
                source=map_span(signal.source),
                target=signal.target and map_span(signal.target),
                tokens=tuple(map(map_span, signal.tokens)),
            )
            for signal in value
        )

    def check(self, document: Document) -> None:
        for number, signal in enumerate(document.signals, 1):
            own = signal.source, signal.target or signal.source, *signal.tokens
            check_inside(f"a span of signal {number}", own, len(document.text))

    def to_json(self, value: Iterable[Signal]) -> Any:
        return [_signal_to_json(signal) for signal in value]

    def from_json(self, value: Any, place: str) -> Any:
        required = {"source": span, "type": string, "subtype": string}
        signal = record(Signal, required, tokens=spans, target=span, status=string)
        return list_of(signal)(value, place)


def _signal_to_json(signal: Signal) -> dict[str, Any]:
    obj = {
        "source": list(signal.source),
        "target": signal.target and list(signal.target),
        "type": signal.type,
        "subtype": signal.subtype,
        "tokens": pairs(signal.tokens),
        "status": signal.status,
    }
    return {key: value for key, value in obj.items() if value is not None}
