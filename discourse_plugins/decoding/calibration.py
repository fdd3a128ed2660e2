"""From a decoder's raw confidences to the chance of being right.

A raw confidence knows only of one decision, so it is far too high for a large node, which needs
many others to be right as well. A logistic regression for each layer corrects that.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import sentence_index
from discourse_plugins.structures.span import Offsets

_LEAST = 1e-4  # raw confidences are kept this far from 0 and 1


class Confidences(NamedTuple):
    """How to read and replace the confidences of one layer's items."""

    features: Callable[[Document], list[list[float]]]
    replaced: Callable[[Document, list[float]], dict[str, Any]]


def calibrated(document: Document, weights: Mapping[str, Sequence[float]]) -> Document:
    """The document with new confidences in each layer that `weights` has a regression for."""
    layers: dict[str, Any] = {}
    for name, of_layer in weights.items():
        if rows := CONFIDENCES[name].features(document):
            layers |= CONFIDENCES[name].replaced(document, chances(rows, of_layer).tolist())
    return document.replace(**layers) if layers else document


def chances(features: Any, weights: Any) -> np.ndarray:
    """The first of the `weights` is the intercept."""
    return 0.5 + 0.5 * np.tanh((weights[0] + np.asarray(features) @ weights[1:]) / 2)


def _logs(confidence: float | None) -> list[float]:
    """The logs of a confidence and of its complement, as in beta calibration."""
    clipped = min(max(confidence or 0, _LEAST), 1 - _LEAST)
    return [math.log(clipped), math.log(1 - clipped)]


def _node_features(document: Document) -> list[list[float]]:
    starts = [start for start, _ in document.sentences]
    sentences = np.searchsorted(starts, [start for start, _ in document.edus], "right").tolist()
    # For each node, the sum of the log confidences of it and of all the nodes below it.
    totals: dict[Offsets, float] = {}
    rows = {}
    for node in sorted(document.rst, key=lambda node: node.span[1] - node.span[0]):
        first, end = node.span
        own = _logs(node.confidence)
        totals[node.span] = own[0] + totals.get(node.left, 0) + totals.get(node.right, 0)
        rows[node.span] = [
            *own,
            totals[node.span] / (end - first - 1),
            math.log(end - first),
            sentences[first] != sentences[end - 1],
            end - first == len(sentences),
        ]
    return [rows[node.span] for node in document.rst]


def _relation_features(document: Document) -> list[list[float]]:
    return [
        [
            *_logs(one.confidence),
            bool(one.connective),
            sentence_index(document.sentences, one) is None,
        ]
        for one in document.relations
    ]


def _link_features(document: Document) -> list[list[float]]:
    return [
        [*_logs(confidences[number]), math.log(number), math.log(len(cluster[number].text))]
        for cluster, confidences in zip(
            document.clusters, document.cluster_confidences, strict=False
        )
        for number in range(1, len(cluster))
    ]


def _replace_items(layer: str) -> Callable[[Document, list[float]], dict[str, Any]]:
    def replaced(document: Document, values: list[float]) -> dict[str, Any]:
        pairs = zip(getattr(document, layer), values, strict=True)
        return {layer: [replace(item, confidence=value) for item, value in pairs]}

    return replaced


def _replace_links(document: Document, values: list[float]) -> dict[str, Any]:
    rest = iter(values)
    rows = [[None, *(next(rest) for _ in cluster[1:])] for cluster in document.clusters]
    return {"cluster_confidences": rows}


CONFIDENCES = {
    "rst": Confidences(_node_features, _replace_items("rst")),
    "relations": Confidences(_relation_features, _replace_items("relations")),
    "clusters": Confidences(_link_features, _replace_links),
}
