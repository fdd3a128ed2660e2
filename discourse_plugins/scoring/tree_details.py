"""Original Parseval at each level of the text, and with fine labels."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence

from discourse_plugins.scoring.counts import Counts
from discourse_plugins.scoring.parseval import MEASURES, Constituent, constituents, count_measures
from discourse_plugins.scoring.positions import shared_positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.fine_labels import finest_labels
from discourse_plugins.structures.span import Offsets

LEVELS = ("inside_sentences", "inside_paragraphs", "above_paragraphs")
_SIDES = ("gold", "predicted")


def tree_detail_counts(
    gold: Document, predicted: Document, relation_class: Callable[[str], str] | None = None
) -> Counts:
    """Counts by level and with fine labels. `relation_class` maps both sides' relation names."""
    counts, sides = Counts(), (gold, predicted)
    positions = shared_positions(gold, predicted)
    nodes = [constituents(*side, relation_class)[0] for side in zip(sides, positions, strict=True)]

    fine = [_relabelled(own, finest_labels(side)) for own, side in zip(nodes, sides, strict=True)]
    count_measures(counts, ("parseval_fine",), *fine)
    for name, coarse, finer in zip(_SIDES, nodes, fine, strict=True):
        if finer != coarse:
            counts["has_fine_labels", name] = 1

    # Both trees are judged by the same units: gold's, or the prediction's where gold has none.
    at = 0 if gold.sentences else 1
    sentences = positions[at].spans(sides[at].sentences)
    at = 0 if len(gold.paragraphs) > 1 else 1
    paragraphs = positions[at].spans(sides[at].paragraphs)
    if sentences:
        starts = [[start for start, _ in units] for units in (sentences, paragraphs)]
        levels = [[_level(node.span, *starts) for node in own] for own in nodes]
        for level in LEVELS:
            wanted, found = (
                [node for node, its_level in zip(*side, strict=True) if its_level == level]
                for side in zip(nodes, levels, strict=True)
            )
            count_measures(counts, ("by_level", level), wanted, found)
    return counts


def scores_by_level(counts: Counts) -> dict[str, dict[str, float]]:
    """F1 at each level, with the number of nodes. It is empty where no side has sentences."""
    return {
        level: {measure: counts.f1("by_level", level, measure) for measure in MEASURES}
        | {side: round(counts["by_level", level, "span", side]) for side in _SIDES}
        for level in LEVELS
        if ("by_level", level, "span", "gold") in counts
    }


def fine_scores(counts: Counts) -> dict[str, float]:
    """Relation and Full with fine labels. It is empty unless both sides have such labels."""
    if not all(("has_fine_labels", side) in counts for side in _SIDES):
        return {}
    return {measure: counts.f1("parseval_fine", measure) for measure in ("relation", "full")}


def _relabelled(nodes: Iterable[Constituent], labels: Iterable[str]) -> list[Constituent]:
    pairs = zip(nodes, labels, strict=True)
    return [node._replace(relation=label.lower()) for node, label in pairs]


def _level(span: Offsets, sentence_starts: Sequence[int], paragraph_starts: Sequence[int]) -> str:
    def is_inside_one(starts: Sequence[int]) -> bool:
        return bisect_right(starts, span[0]) == bisect_right(starts, span[1] - 1)

    if is_inside_one(sentence_starts):
        return LEVELS[0]
    return LEVELS[1] if is_inside_one(paragraph_starts) else LEVELS[2]
