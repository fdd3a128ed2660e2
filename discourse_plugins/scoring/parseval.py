"""Original Parseval (Morey et al. 2017) and RST-Parseval (Marcu 2000).

Nodes are matched by the characters they cover, so the two sides may have different EDUs.
A forest counts as it stands: no node is invented to join its trees, and RST-Parseval leaves
out each tree's root. A document of one EDU therefore adds nothing to either measure.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from discourse_plugins.scoring.counts import Counts, Key
from discourse_plugins.scoring.label_sets import relation_names
from discourse_plugins.scoring.positions import Positions, shared_positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

MEASURES = ("span", "nuclearity", "relation", "full")


class Constituent(NamedTuple):
    span: Offsets
    nuclearity: str
    relation: str


def parseval_counts(
    gold: Document, predicted: Document, relation_class: Callable[[str], str] | None = None
) -> Counts:
    """Counts for both measures. `relation_class` maps the relation names of both sides."""
    counts = Counts()
    if not gold.has("rst"):
        return counts
    in_gold, in_predicted = shared_positions(gold, predicted)
    gold_nodes, gold_children = constituents(gold, in_gold, relation_class)
    nodes, children = constituents(predicted, in_predicted, relation_class)
    count_measures(counts, ("parseval",), gold_nodes, nodes)
    count_measures(counts, ("rst_parseval",), gold_children, children)
    for name in {node.relation for node in gold_nodes + nodes}:
        counts.add_items(
            "by_relation",
            name,
            gold=(node.span for node in gold_nodes if node.relation == name),
            predicted=(node.span for node in nodes if node.relation == name),
        )
    return counts


def parseval_scores(counts: Counts) -> dict[str, float]:
    """F1 over the inner nodes, root included, each with NN, NS or SN and its relation."""
    return {measure: counts.f1("parseval", measure) for measure in MEASURES}


def rst_parseval_scores(counts: Counts) -> dict[str, float]:
    """F1 over the nodes below the root, each with N or S and its relation to its parent."""
    return {measure: counts.f1("rst_parseval", measure) for measure in MEASURES}


def scores_by_relation(counts: Counts) -> dict[str, dict[str, float]]:
    """Original Parseval's Relation measure, for each relation apart."""
    return {name: counts.figures("by_relation", name) for name in counts.labels("by_relation")}


def constituents(
    document: Document, positions: Positions, relation_class: Callable[[str], str] | None
) -> tuple[list[Constituent], list[Constituent]]:
    """What original Parseval counts, and what RST-Parseval counts."""
    edus = positions.spans(document.edus)

    def covered(span: Offsets) -> Offsets:
        return edus[span[0]][0], edus[span[1] - 1][1]

    nodes, children = [], []
    for node, name in zip(document.rst, relation_names(document, relation_class), strict=True):
        nodes.append(Constituent(covered(node.span), node.nuclearity, name))
        for child, role in zip((node.left, node.right), node.nuclearity, strict=True):
            carries_relation = role == "S" or node.nuclearity == "NN"
            children.append(Constituent(covered(child), role, name if carries_relation else "span"))
    return nodes, children


def count_measures(
    counts: Counts, key: Key, gold: list[Constituent], predicted: list[Constituent]
) -> None:
    """Add the counts of Span, Nuclearity, Relation and Full under this key."""
    views: dict[str, Callable[[Constituent], object]] = {
        "span": lambda node: node.span,
        "nuclearity": lambda node: (node.span, node.nuclearity),
        "relation": lambda node: (node.span, node.relation),
        "full": lambda node: node,
    }
    for measure, view in views.items():
        counts.add_items(*key, measure, gold=map(view, gold), predicted=map(view, predicted))
