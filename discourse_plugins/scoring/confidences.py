"""Whether each predicted item is right, and how well its confidence foretold that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from discourse_plugins.scoring.parseval import constituents
from discourse_plugins.scoring.positions import Positions, shared_positions
from discourse_plugins.scoring.relations import merged
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import ALL_RELATIONS

# An item's confidence, and whether it is right.
Outcome = tuple[float | None, bool]


def node_outcomes(gold: Document, predicted: Document) -> list[Outcome]:
    """A node is right if gold has its span, nuclearity and relation."""
    in_gold, in_predicted = shared_positions(gold, predicted)
    wanted = set(constituents(gold, in_gold, None)[0])
    pairs = zip(predicted.rst, constituents(predicted, in_predicted, None)[0], strict=True)
    return [(node.confidence, found in wanted) for node, found in pairs]


def relation_outcomes(gold: Document, predicted: Document) -> list[Outcome]:
    """A relation is right if gold has its arguments, punctuation aside, and its Level-2 sense."""
    in_gold, in_predicted = (Positions(each.text, str.isalnum) for each in (gold, predicted))
    wanted = {one.arguments: one for one in merged(ALL_RELATIONS(gold), in_gold)}
    outcomes: list[Outcome] = []
    for relation in predicted.relations:
        (found,) = merged([relation], in_predicted)
        is_right = found.arguments in wanted and wanted[found.arguments].accepts(found)
        outcomes.append((relation.confidence, is_right))
    return outcomes


def link_outcomes(gold: Document, predicted: Document) -> list[Outcome]:
    """A link is right if gold puts the mention with at least half of its chain's earlier ones."""
    in_gold, in_predicted = shared_positions(gold, predicted)
    entities = {
        mention: number
        for number, cluster in enumerate(gold.clusters)
        for mention in in_gold.spans(cluster)
    }
    outcomes: list[Outcome] = []
    for cluster, confidences in zip(
        predicted.clusters, predicted.cluster_confidences, strict=False
    ):
        earlier: Counter[int | None] = Counter()
        for number, mention in enumerate(in_predicted.spans(cluster)):
            entity = entities.get(mention)
            if number:
                is_right = entity is not None and 2 * earlier[entity] >= number
                outcomes.append((confidences[number], is_right))
            earlier[entity] += 1
    return outcomes


OUTCOMES: dict[str, Callable[[Document, Document], list[Outcome]]] = {
    "rst": node_outcomes,
    "relations": relation_outcomes,
    "clusters": link_outcomes,
}


def calibration_error(outcomes: Sequence[Outcome], bins: int = 10) -> float:
    """The expected calibration error: in bins of equal width, how far the mean confidence is from
    the share that is right, with each bin weighted by its size."""
    confidences, is_right = np.array(outcomes, float).T
    numbers = np.minimum(confidences * bins, bins - 1).astype(np.int64)
    return float(np.abs(np.bincount(numbers, confidences - is_right)).sum() / len(outcomes))
