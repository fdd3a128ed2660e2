"""MUC, B³ and CEAF-e, as the CoNLL-2012 reference scorer computes them.

Mentions match on exact boundaries, and singletons count where a side has them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from discourse_plugins.scoring.assignment import best_pairs
from discourse_plugins.scoring.counts import Counts, percent
from discourse_plugins.scoring.positions import shared_positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

MEASURES = ("muc", "b3", "ceafe")

Clusters = Sequence[Sequence[Offsets]]


def coreference_counts(gold: Document, predicted: Document) -> Counts:
    if not gold.has("clusters"):
        return Counts()
    in_gold, in_predicted = shared_positions(gold, predicted)
    wanted = [in_gold.spans(cluster) for cluster in gold.clusters]
    found = [in_predicted.spans(cluster) for cluster in predicted.clusters]
    if gold.cluster_scope:
        marked = set(in_gold.spans(gold.mentions)).union(*wanted)
        found = [[mention for mention in cluster if mention in marked] for cluster in found]
        found = [cluster for cluster in found if len(cluster) > 1]
    return cluster_counts(wanted, found)


def cluster_counts(gold: Clusters, predicted: Clusters) -> Counts:
    """Counts for mentions given in any unit that the two sides share."""
    gold_mentions = {mention for cluster in gold for mention in cluster}
    if shared_mentions := _in_several(gold):
        gold, predicted = (_in_largest(side, shared_mentions) for side in (gold, predicted))
    gold, predicted = _once(gold, gold_mentions), _once(predicted, gold_mentions)
    entity_of = {mention: entity for entity, cluster in enumerate(gold) for mention in cluster}
    shared = Counter(
        (entity_of[mention], entity)
        for entity, cluster in enumerate(predicted)
        for mention in cluster
        if mention in entity_of
    )
    links = sum(size - 1 for size in shared.values())
    similarity = _best_alignment(shared, gold, predicted)
    counts = Counts()
    for side, (name, clusters) in enumerate((("recall", gold), ("precision", predicted))):
        mentions = sum(map(len, clusters))
        purity = sum(size**2 / len(clusters[pair[side]]) for pair, size in shared.items())
        for measure, part, whole in (
            ("muc", links, mentions - len(clusters)),
            ("b3", purity, mentions),
            ("ceafe", similarity, len(clusters)),
            ("mentions", shared.total(), mentions),
        ):
            counts[measure, name, "part"] = part
            counts[measure, name, "whole"] = whole
    return counts


def coreference_scores(counts: Counts) -> dict[str, float]:
    """The three F1 figures, and their mean as `conll`."""
    scores = {measure: measure_figures(counts, measure)["f1"] for measure in MEASURES}
    return {**scores, "conll": sum(scores.values()) / len(scores)}


def measure_figures(counts: Counts, measure: str) -> dict[str, float]:
    """Precision, recall and F1 for one of MEASURES, or for `mentions`."""
    precision, recall = (
        percent(counts[measure, name, "part"], counts[measure, name, "whole"])
        for name in ("precision", "recall")
    )
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return {"precision": precision, "recall": recall, "f1": f1}


def has_shared_mention(document: Document) -> bool:
    """Whether some mention of the document is in two entities."""
    return bool(_in_several(document.clusters))


def _in_several(clusters: Clusters) -> set[Offsets]:
    entities = Counter(mention for cluster in clusters for mention in set(cluster))
    return {mention for mention, count in entities.items() if count > 1}


def _in_largest(clusters: Clusters, mentions: set[Offsets]) -> Clusters:
    """Keep each of these mentions only in its largest entity, whatever the entities' order."""
    return _once(sorted(clusters, key=lambda cluster: (-len(cluster), sorted(cluster))), mentions)


def _once(clusters: Iterable[Iterable[Offsets]], gold_mentions: set[Offsets]) -> Clusters:
    """Keep only the first copy of a gold mention, so that repeating it earns nothing."""
    seen: set[Offsets] = set()
    kept: list[list[Offsets]] = []
    for cluster in clusters:
        kept.append([])
        for mention in cluster:
            if mention not in seen:
                kept[-1].append(mention)
            if mention in gold_mentions:
                seen.add(mention)
    return [cluster for cluster in kept if cluster]


def _best_alignment(
    shared: Mapping[tuple[int, int], int], gold: Clusters, predicted: Clusters
) -> float:
    """The greatest summed Dice similarity of any one-to-one pairing of entities."""
    similarity = {
        (row, column): 2 * size / (len(gold[row]) + len(predicted[column]))
        for (row, column), size in shared.items()
    }
    return sum((similarity[pair] for pair in best_pairs(similarity)), 0.0)
