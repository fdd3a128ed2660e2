"""DISRPT's connective detection: exact spans, whatever relations they belong to."""

from __future__ import annotations

from collections.abc import Sequence

from discourse_plugins.scoring.counts import Counts
from discourse_plugins.scoring.pairing import DocumentPair
from discourse_plugins.scoring.positions import shared_positions
from discourse_plugins.structures.connectives import connective_spans
from discourse_plugins.structures.document import Document


def with_connectives(pairs: Sequence[DocumentPair]) -> list[DocumentPair]:
    """If either side marks connectives, the relations on the other side give theirs."""
    if not any(document.has("connectives") for pair in pairs for document in pair):
        return list(pairs)
    return [(_marked(gold), _marked(predicted)) for gold, predicted in pairs]


def span_counts(gold: Document, predicted: Document) -> Counts:
    """Count each side's connective spans, and those that match exactly."""
    counts = Counts()
    in_gold, in_predicted = shared_positions(gold, predicted)
    counts.add_items(
        "connective_spans",
        gold=in_gold.spans(gold.connectives),
        predicted=in_predicted.spans(predicted.connectives),
    )
    return counts


def span_scores(counts: Counts) -> dict[str, float]:
    """Precision, recall and F1 of the connective spans."""
    figures = counts.figures("connective_spans")
    return {name: figures[name] for name in ("precision", "recall", "f1")}


def _marked(document: Document) -> Document:
    return document.replace(connectives=connective_spans(document))
