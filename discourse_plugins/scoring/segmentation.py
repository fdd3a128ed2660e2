"""EDU and sentence boundaries.

As in the DISRPT shared tasks, a boundary is the start of a unit, and every start counts:
a document's first, and those that also start a sentence.
"""

from __future__ import annotations

from collections.abc import Iterable

from discourse_plugins.scoring.counts import Counts
from discourse_plugins.scoring.positions import shared_positions
from discourse_plugins.structures.document import Document


def segmentation_counts(
    gold: Document, predicted: Document, layers: Iterable[str] = ("edus", "sentences")
) -> Counts:
    counts = Counts()
    in_gold, in_predicted = shared_positions(gold, predicted)
    for layer in layers:
        if gold.has(layer):
            counts.add_items(
                layer,
                gold=(start for start, _ in in_gold.spans(getattr(gold, layer))),
                predicted=(start for start, _ in in_predicted.spans(getattr(predicted, layer))),
            )
    return counts


def segmentation_scores(counts: Counts) -> dict[str, float]:
    """Precision, recall and F1 of the EDU boundaries."""
    return _boundary_scores(counts, "edus")


def sentence_scores(counts: Counts) -> dict[str, float]:
    """Precision, recall and F1 of the sentence boundaries."""
    return _boundary_scores(counts, "sentences")


def _boundary_scores(counts: Counts, layer: str) -> dict[str, float]:
    figures = counts.figures(layer)
    return {name: figures[name] for name in ("precision", "recall", "f1")}
