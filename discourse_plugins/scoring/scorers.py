"""How each layer is scored. The report reads these declarations, and lists no layer itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeVar

from discourse_plugins.scoring import (
    connective_spans,
    coreference,
    parseval,
    relations,
    segmentation,
    tree_details,
    unit_pairs,
)
from discourse_plugins.scoring.all_relations import (
    all_relation_counts,
    all_relation_details,
    all_relation_scores,
)
from discourse_plugins.scoring.counts import Counts, total
from discourse_plugins.scoring.label_sets import CLASSES
from discourse_plugins.scoring.pairing import DocumentPair, listed
from discourse_plugins.scoring.relation_details import detail_counts, detail_scores
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import PAPERS_SUBSET, RelationSubset


@dataclass(frozen=True)
class ScoreOptions:
    """`classes` names a map from fine RST labels to classes."""

    classes: str | None = None
    relations: RelationSubset = PAPERS_SUBSET


class Section(NamedTuple):
    """One row of headline figures in a report."""

    title: str
    figures: Callable[[Counts], dict[str, float]]


class Scorer:
    """Scores one layer. `sections` has its headline figures, under their keys in the report."""

    layer: ClassVar[str]
    sections: ClassVar[Mapping[str, Section]]

    def count(self, gold: Document, predicted: Document, options: ScoreOptions) -> Counts:
        """Counts that add up over documents. It is called only where gold has the layer."""
        raise NotImplementedError

    def details(self, counts: Counts) -> dict[str, Any]:
        """Further keys of the report."""
        return {}

    def notes(self, pairs: Sequence[DocumentPair]) -> Iterable[str]:
        """What the reader must know to understand the figures."""
        return ()


SCORERS: dict[str, Scorer] = {}
ScorerType = TypeVar("ScorerType", bound=type[Scorer])


def register_scorer(scorer: ScorerType) -> ScorerType:
    """A class decorator, after which `discourse score` reports the layer."""
    if scorer.layer in SCORERS:
        raise ValueError(f"the layer {scorer.layer!r} has a scorer already")
    SCORERS[scorer.layer] = scorer()
    return scorer


def sections() -> dict[str, tuple[str, Section]]:
    """Each key of a report's headlines, with its layer and its section."""
    return {
        key: (layer, section)
        for layer, scorer in SCORERS.items()
        for key, section in scorer.sections.items()
    }


@register_scorer
class TreeScorer(Scorer):
    layer = "rst"
    sections: ClassVar = {
        "parseval": Section("Original Parseval, F1", parseval.parseval_scores),
        "rst_parseval": Section("RST-Parseval, F1", parseval.rst_parseval_scores),
    }

    def count(self, gold: Document, predicted: Document, options: ScoreOptions) -> Counts:
        to_class = CLASSES[options.classes] if options.classes else None
        counters = parseval.parseval_counts, tree_details.tree_detail_counts
        return total(count(gold, predicted, to_class) for count in counters)

    def details(self, counts: Counts) -> dict[str, Any]:
        optional = {
            "parseval_fine": tree_details.fine_scores(counts),
            "parseval_by_level": tree_details.scores_by_level(counts),
        }
        known = {key: figures for key, figures in optional.items() if figures}
        return known | {"parseval_by_relation": parseval.scores_by_relation(counts)}


@register_scorer
class EduScorer(Scorer):
    layer = "edus"
    sections: ClassVar = {
        "segmentation": Section("EDU boundaries", segmentation.segmentation_scores)
    }

    def count(self, gold: Document, predicted: Document, options: ScoreOptions) -> Counts:
        return segmentation.segmentation_counts(gold, predicted, [self.layer])


@register_scorer
class SentenceScorer(EduScorer):
    layer = "sentences"
    sections: ClassVar = {"sentences": Section("Sentence boundaries", segmentation.sentence_scores)}


@register_scorer
class RelationScorer(Scorer):
    layer = "relations"
    sections: ClassVar = {
        "relations": Section("Relations", relations.relation_scores),
        "all_relations": Section("All PDTB relations, F1", all_relation_scores),
    }

    def count(self, gold: Document, predicted: Document, options: ScoreOptions) -> Counts:
        counts = detail_counts(gold, predicted, options.relations)
        counts.add(all_relation_counts(gold, predicted))
        return counts

    def details(self, counts: Counts) -> dict[str, Any]:
        return {
            "relation_details": detail_scores(counts),
            "all_relation_details": all_relation_details(counts),
        }

    def notes(self, pairs: Sequence[DocumentPair]) -> Iterable[str]:
        if any(gold.relations and not gold.has("sentences") for gold, _ in pairs):
            yield (
                "Gold has no sentences, so all its relations are scored, "
                "not only the implicit ones inside a sentence."
            )


@register_scorer
class ClusterScorer(Scorer):
    layer = "clusters"
    sections: ClassVar = {"coreference": Section("Coreference, F1", coreference.coreference_scores)}

    def count(self, gold: Document, predicted: Document, options: ScoreOptions) -> Counts:
        return coreference.coreference_counts(gold, predicted)

    def details(self, counts: Counts) -> dict[str, Any]:
        measures = (*coreference.MEASURES, "mentions")
        figures = {measure: coreference.measure_figures(counts, measure) for measure in measures}
        return {"coreference_details": figures}

    def notes(self, pairs: Sequence[DocumentPair]) -> Iterable[str]:
        if any(gold.cluster_scope for gold, _ in pairs):
            yield "Gold marks only some mentions, so predicted ones that it lacks are not counted."
        if ids := [gold.id for gold, _ in pairs if coreference.has_shared_mention(gold)]:
            yield (
                f"Gold has a mention that is in two entities in {listed(ids)}. "
                "On each side it counts only in the larger one."
            )


@register_scorer
class ConnectiveSpanScorer(Scorer):
    layer = "connectives"
    sections: ClassVar = {
        "connective_spans": Section("Connective spans (DISRPT)", connective_spans.span_scores)
    }

    def count(self, gold: Document, predicted: Document, options: ScoreOptions) -> Counts:
        return connective_spans.span_counts(gold, predicted)


@register_scorer
class UnitPairScorer(Scorer):
    layer = "unit_pairs"
    sections: ClassVar = {
        "unit_pairs": Section("Labels of given pairs of units (DISRPT)", unit_pairs.pair_scores)
    }

    def count(self, gold: Document, predicted: Document, options: ScoreOptions) -> Counts:
        return unit_pairs.pair_counts(gold, predicted)

    def details(self, counts: Counts) -> dict[str, Any]:
        return {"unit_pairs_by_label": unit_pairs.scores_by_label(counts)}

    def notes(self, pairs: Sequence[DocumentPair]) -> Iterable[str]:
        if count := sum(not one.label for gold, _ in pairs for one in gold.unit_pairs):
            yield f"Gold has no label for {count} of its pairs of units, which are not scored."
