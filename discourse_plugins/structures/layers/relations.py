"""PDTB-style relations."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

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
from discourse_plugins.structures.layers.layer import Layer, SpanMap, check_inside, register_layer
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.relation_subsets import (
    ALL_RELATIONS,
    SUBSET_NAMES,
    RelationSubset,
    real_senses,
)

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document

SENSE_LABELS = "sense_labels"
FINE_SENSE_LABELS = "fine_sense_labels"
TYPE_LABELS = "relation_type_labels"

_read_relation = record(
    Relation,
    {"type": string, "arg1": spans, "arg2": spans},
    sense=string,
    fine_sense=string,
    other_senses=list_of(string),
    connective=spans,
    link=string,
    details=dict_of(string),
    confidence=probability,
)


@register_layer
class Relations(Layer):
    name = "relations"
    comes_with = ("sentences",)

    def frozen(self, value: Iterable[Relation], map_span: SpanMap) -> tuple[Relation, ...]:
        return tuple(
            dataclasses.replace(
                relation,
                arg1=tuple(map(map_span, relation.arg1)),
                arg2=tuple(map(map_span, relation.arg2)),
                connective=tuple(map(map_span, relation.connective)),
            )
            for relation in value
        )

    def check(self, document: Document) -> None:
        length = len(document.text)
        for number, relation in enumerate(document.relations, 1):
            check_inside(f"Arg1 of relation {number}", relation.arg1, length)
            check_inside(f"Arg2 of relation {number}", relation.arg2, length)
            check_inside(f"the connective of relation {number}", relation.connective, length)

    def to_json(self, value: Iterable[Relation]) -> Any:
        return [_relation_to_json(relation) for relation in value]

    def from_json(self, value: Any, place: str) -> Any:
        return list_of(_read_relation)(value, place)

    def labels(self, document: Document) -> Iterator[tuple[str, str]]:
        """Each subset has its own namespaces, so that a head gets only the labels of its subset."""
        if not document.has("sentences"):
            return
        for relation in filter(ALL_RELATIONS.admits, document.relations):
            yield from ((FINE_SENSE_LABELS, sense) for sense in real_senses(relation))
        for name in SUBSET_NAMES:
            subset = RelationSubset(name, keep_linked=True)
            for relation in subset(document):
                yield subset.namespace(TYPE_LABELS), relation.type
                if relation.sense:
                    yield subset.namespace(SENSE_LABELS), relation.sense


def _relation_to_json(relation: Relation) -> dict[str, Any]:
    obj = {"type": relation.type, "arg1": pairs(relation.arg1), "arg2": pairs(relation.arg2)}
    optional = {
        "sense": relation.sense,
        "fine_sense": relation.fine_sense,
        "other_senses": list(relation.other_senses),
        "connective": pairs(relation.connective),
        "link": relation.link,
        "details": dict(relation.details),
    }
    filled = {key: value for key, value in optional.items() if value}
    return with_confidence(obj | filled, relation.confidence)
