"""One AllenNLP Metric for each layer of a Document. The arithmetic is in `scoring`."""

from __future__ import annotations

from collections.abc import Sequence

import torch.distributed as dist
from allennlp.common.util import is_distributed
from allennlp.training.metrics import Metric

from discourse_plugins.scoring import coreference, parseval, relations, segmentation
from discourse_plugins.scoring.all_relations import all_relation_counts, all_relation_scores
from discourse_plugins.scoring.counts import Counts, total
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import IMPLICIT_IN_SENTENCE, RelationSubset


class DocumentMetric(Metric):
    """Sums counts over pairs of documents, and gives figures in percent.

    Workers exchange counts only in `get_metric(reset=True)`, which the trainer calls on all of
    them at the end of a pass. Until then each has its own figures, so workers may see different
    labels, different numbers of batches, or no documents at all.
    """

    supports_distributed = True

    def __init__(self) -> None:
        self._counts = Counts()

    def count(self, gold: Document, predicted: Document) -> Counts:
        raise NotImplementedError

    def scores(self, counts: Counts) -> dict[str, float]:
        raise NotImplementedError

    def __call__(self, gold: Sequence[Document], predicted: Sequence[Document]) -> None:
        for pair in zip(gold, predicted, strict=True):
            self._counts.add(self.count(*pair))

    def get_metric(self, reset: bool = False) -> dict[str, float]:
        counts = self._counts
        if reset:
            if is_distributed():
                gathered = [Counts() for _ in range(dist.get_world_size())]
                dist.all_gather_object(gathered, counts)
                counts = total(gathered)
            self.reset()
        return self.scores(counts)

    def reset(self) -> None:
        self._counts = Counts()


@Metric.register("parseval")
class ParsevalMetric(DocumentMetric):
    """Original Parseval, and RST-Parseval under names that start with `rst_`."""

    def count(self, gold: Document, predicted: Document) -> Counts:
        return parseval.parseval_counts(gold, predicted)

    def scores(self, counts: Counts) -> dict[str, float]:
        marcu = parseval.rst_parseval_scores(counts)
        return parseval.parseval_scores(counts) | {f"rst_{name}": marcu[name] for name in marcu}


@Metric.register("segmentation")
class SegmentationMetric(DocumentMetric):
    """The F1 of EDU starts, and that of sentence starts if the corpus annotates sentences."""

    def count(self, gold: Document, predicted: Document) -> Counts:
        return segmentation.segmentation_counts(gold, predicted)

    def scores(self, counts: Counts) -> dict[str, float]:
        scores = {"edu_f1": segmentation.segmentation_scores(counts)["f1"]}
        if counts["sentences", "gold"] or not counts["edus", "gold"]:
            scores["sentence_f1"] = segmentation.sentence_scores(counts)["f1"]
        return scores


@Metric.register("relations")
class RelationMetric(DocumentMetric):
    """Exact arguments, the senses of relations with both arguments right, and end-to-end F1.

    # Parameters

    keep_linked : `bool`, optional (default = `False`)
        Also score implicit relations that are linked to an explicit one.
    subset : `str`, optional (default = `"implicit-in-sentence"`)
        Which relations are scored: these, `in-sentence` or `all`.
    """

    def __init__(self, keep_linked: bool = False, subset: str = IMPLICIT_IN_SENTENCE) -> None:
        super().__init__()
        self.subset = RelationSubset(subset, keep_linked)

    def count(self, gold: Document, predicted: Document) -> Counts:
        return relations.relation_counts(gold, predicted, self.subset)

    def scores(self, counts: Counts) -> dict[str, float]:
        scores = relations.relation_scores(counts)
        names = ("arg1_f1", "arg2_f1", "sense_accuracy", "sense_weighted_f1")
        return {name: scores[name] for name in names} | {"relation_f1": scores["f1"]}


@Metric.register("all_relations")
class AllRelationsMetric(RelationMetric):
    """The figures of `relations`, and the F1 of connectives and of each group of relations."""

    def count(self, gold: Document, predicted: Document) -> Counts:
        return total([super().count(gold, predicted), all_relation_counts(gold, predicted)])

    def scores(self, counts: Counts) -> dict[str, float]:
        scores = {f"{name}_f1": value for name, value in all_relation_scores(counts).items()}
        scores["all_relations_f1"] = scores.pop("all_f1")
        return super().scores(counts) | scores


@Metric.register("coreference")
class CoreferenceMetric(DocumentMetric):
    """MUC, B³, CEAF-e and their mean, the CoNLL F1."""

    def count(self, gold: Document, predicted: Document) -> Counts:
        return coreference.coreference_counts(gold, predicted)

    def scores(self, counts: Counts) -> dict[str, float]:
        return coreference.coreference_scores(counts)
