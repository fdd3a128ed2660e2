"""How often each way of choosing among a tagger's pairings keeps the right argument."""

from __future__ import annotations

from collections.abc import Sequence

from discourse_plugins.decoding.candidates import by_sentence, most_confident, most_frequent
from discourse_plugins.metrics.layers import DocumentMetric
from discourse_plugins.scoring.counts import Counts
from discourse_plugins.scoring.positions import Positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import PAPERS_SUBSET, RelationSubset

_ROLES = ("arg1", "arg2")
_FIGURES = ("choices", "right_by_confidence", "right_by_frequency")


class SelectionMetric(DocumentMetric):
    """Counts choices as Zhao and Webber (2021) do. A predicted document must hold every pairing.

    A sentence counts as a choice if it has a gold relation, the tagger marked several spans for an
    argument, and the pairings do not all get the same sense. The choice is right if the span that
    is kept is exactly a gold argument. `senses` is sorted from common to rare.
    """

    def __init__(self, senses: Sequence[str], subset: RelationSubset = PAPERS_SUBSET) -> None:
        super().__init__()
        self._senses = senses
        self._subset = subset

    def count(self, gold: Document, predicted: Document) -> Counts:
        counts = Counts()
        stretches = Positions(gold.text).stretches
        answers = by_sentence(gold.replace(relations=self._subset(gold)))
        for sentence, candidates in by_sentence(predicted).items():
            if sentence not in answers or len({one.sense for one in candidates}) == 1:
                continue
            kept = {
                "right_by_confidence": most_confident(candidates),
                "right_by_frequency": most_frequent(candidates, self._senses),
            }
            for role in _ROLES:
                if len({getattr(one, role) for one in candidates}) > 1:
                    right = {stretches(getattr(one, role)) for one in answers[sentence]}
                    counts[role, "choices"] += 1
                    for figure, choice in kept.items():
                        counts[role, figure] += stretches(getattr(choice, role)) in right
        return counts

    def scores(self, counts: Counts) -> dict[str, float]:
        return {f"{role}_{name}": counts[role, name] for role in _ROLES for name in _FIGURES}
