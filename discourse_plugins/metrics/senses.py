"""The sense classifier's Metric."""

from __future__ import annotations

from discourse_plugins.metrics.layers import RelationMetric
from discourse_plugins.scoring.counts import Counts
from discourse_plugins.scoring.unit_pairs import pair_counts, pair_scores, scores_by_label
from discourse_plugins.structures.document import Document


class SenseMetric(RelationMetric):
    """Scores the senses of PDTB relations, or the labels of a .rels file under the same names."""

    def count(self, gold: Document, predicted: Document) -> Counts:
        if gold.has("unit_pairs"):
            return pair_counts(gold, predicted)
        return super().count(gold, predicted)

    def scores(self, counts: Counts) -> dict[str, float]:
        if not scores_by_label(counts):
            return super().scores(counts)
        return {f"sense_{name}": value for name, value in pair_scores(counts).items()}
