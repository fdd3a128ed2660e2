"""Mentions, and the clusters of those that refer to one entity."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.json_values import list_of, pairs, probability, spans, string
from discourse_plugins.structures.layers.layer import (
    Layer,
    SpanLayer,
    SpanMap,
    check_inside,
    register_layer,
)
from discourse_plugins.structures.span import Offsets, Span

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document

MARKED_ENTITIES, MARKED_MENTIONS = CLUSTER_SCOPES = "marked_entities", "marked_mentions"

Confidences = Iterable[Iterable[float | None]]


@register_layer
class Clusters(Layer):
    name = "clusters"
    comes_with = ("cluster_confidences", "possessives")

    def frozen(
        self, value: Iterable[Iterable[Offsets]], map_span: SpanMap
    ) -> tuple[tuple[Span, ...], ...]:
        return tuple(tuple(map(map_span, cluster)) for cluster in value)

    def check(self, document: Document) -> None:
        for number, cluster in enumerate(document.clusters, 1):
            if not cluster:
                raise DocumentError(f"cluster {number} has no mentions")
            check_inside(f"a mention of cluster {number}", cluster, len(document.text))

    def to_json(self, value: Iterable[Iterable[Offsets]]) -> Any:
        return [pairs(cluster) for cluster in value]

    def from_json(self, value: Any, place: str) -> Any:
        return list_of(spans)(value, place)


@register_layer
class ClusterConfidences(Layer):
    """For each mention of `clusters`, how sure it is that it belongs with the earlier ones.

    The value is None where nothing is known, as for a cluster's first mention.
    """

    name = "cluster_confidences"
    describes = "clusters"

    def frozen(self, value: Confidences, map_span: SpanMap) -> tuple[tuple[float | None, ...], ...]:
        return tuple(tuple(None if each is None else float(each) for each in row) for row in value)

    def check(self, document: Document) -> None:
        rows = document.cluster_confidences
        if list(map(len, rows)) != list(map(len, document.clusters)):
            raise DocumentError(
                "the cluster confidences do not have the shape of the clusters",
                remedy="Give one for each mention, and null where it is unknown.",
            )
        if wrong := [each for row in rows for each in row if each and not 0 <= each <= 1]:
            raise DocumentError(f"the cluster confidence {wrong[0]} is not from 0 to 1")

    def to_json(self, value: Confidences) -> Any:
        return [[None if each is None else round(each, 4) for each in row] for row in value]

    def from_json(self, value: Any, place: str) -> Any:
        return list_of(list_of(_optional_probability))(value, place)


def _optional_probability(value: Any, place: str) -> float | None:
    return None if value is None else probability(value, place)


@register_layer
class Mentions(SpanLayer):
    """The referring expressions that a corpus marks, singletons too."""

    name = "mentions"
    unit = "mention"
    in_order = False


@register_layer
class ClusterScope(Layer):
    """Present where a corpus marks only part of a text's coreference.

    With `marked_entities`, some entities are marked, each with all its mentions. With
    `marked_mentions`, only the links among the document's `mentions` are known.
    """

    name = "cluster_scope"

    def empty(self) -> str:
        return ""

    def frozen(self, value: str, map_span: SpanMap) -> str:
        return value

    def check(self, document: Document) -> None:
        if document.cluster_scope not in CLUSTER_SCOPES:
            raise DocumentError(
                f"{document.cluster_scope!r} is no cluster scope",
                remedy=f"Use {' or '.join(CLUSTER_SCOPES)}, or leave it out.",
            )

    def to_json(self, value: str) -> str:
        return value

    def from_json(self, value: Any, place: str) -> str:
        return string(value, place)
