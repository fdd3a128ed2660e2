"""How often an anaphor has an antecedent on its vein.

An anaphor is any mention but the first of its cluster, and its antecedents are the mentions
before it. A mention belongs to the EDU in which it starts, and an EDU is on its own vein.
"""

from __future__ import annotations

from bisect import bisect_right

from discourse_plugins.scoring.counts import Counts, percent
from discourse_plugins.scoring.positions import shared_positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.veins import veins

TREES = ("gold_tree", "predicted_tree")


def vein_counts(gold: Document, predicted: Document, *, gold_clusters: bool = True) -> Counts:
    """Judge each side's tree by the same clusters: gold's, or else the predicted ones."""
    in_gold, in_predicted = shared_positions(gold, predicted)
    source, in_source = (gold, in_gold) if gold_clusters else (predicted, in_predicted)
    clusters = [sorted(set(in_source.spans(cluster))) for cluster in source.clusters]
    counts = Counts()
    for tree, document, positions in zip(
        TREES, (gold, predicted), (in_gold, in_predicted), strict=True
    ):
        if not (document.has("rst") and document.edus):
            continue
        starts = [start for start, _ in positions.spans(document.edus)]
        vein = veins(document.rst, len(starts))
        for cluster in clusters:
            edus = (max(0, bisect_right(starts, start) - 1) for start, _ in cluster)
            counts["veins", tree, "anaphors"] += len(cluster) - 1
            counts["veins", tree, "on_vein"] += sum(vein.reach_back(edus))
    return counts


def vein_scores(counts: Counts) -> dict[str, float]:
    """The share of anaphors with an antecedent on their vein, for each tree that had clusters."""
    return {
        tree: percent(counts["veins", tree, "on_vein"], counts["veins", tree, "anaphors"])
        for tree in counts.labels("veins")
    }
