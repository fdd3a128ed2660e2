"""The whole pipeline of Zhao and Webber (2021): tag arguments, classify pairings, keep one."""

from functools import partial
from typing import Any

from allennlp.common.checks import ConfigurationError
from allennlp.models import Model
from allennlp.predictors import Predictor

from discourse_plugins.dataset_readers.itemised import ItemisedDocument
from discourse_plugins.decoding.candidates import (
    by_sentence,
    most_confident,
    most_frequent,
    pairings,
)
from discourse_plugins.metrics.selection import SelectionMetric
from discourse_plugins.models.argument_tagger import ArgumentTagger
from discourse_plugins.models.attached import Attached
from discourse_plugins.models.sense_classifier import SenseClassifier
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation


@Model.register("relation_pipeline")
class RelationPipeline(ArgumentTagger):
    """Trains a tagger, and carries a sense classifier. Takes the tagger's settings too.

    # Parameters

    classifier : `Attached`
        The sense classifier, as an `archive` or as a `config` to train first.
    selection : `str`, optional (default = `"confidence"`)
        Where the tagger marks several spans for an argument, each pairing of an Arg1 span with
        an Arg2 span is classified. `confidence` keeps the pairing whose sense is most probable,
        and `frequency` the one whose sense is commonest in training.
    """

    default_predictor = "relation_pipeline"
    reported = (*ArgumentTagger.reported, *SenseClassifier.reported, "relation_f1")

    def __init__(self, classifier: Attached, selection: str = "confidence", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if selection not in ("confidence", "frequency"):
            raise ConfigurationError(f"selection is confidence or frequency, not {selection!r}")
        # An Archive is not a torch module, so the classifier is neither trained nor saved twice.
        self._classifier = classifier.load("classifier")
        if not isinstance(self._classifier.model, SenseClassifier):
            raise ConfigurationError("the classifier is not a model of type sense_classifier")
        self._classify = Predictor.from_archive(self._classifier).analyse
        senses = self._classifier.model.senses
        by_frequency = partial(most_frequent, senses=senses)
        self._select = most_confident if selection == "confidence" else by_frequency
        self.selection_metric = SelectionMetric(senses, self.metric.subset)

    def assemble(
        self, document: ItemisedDocument, predictions: list[tuple[int, Relation]]
    ) -> Document:
        self._classifier.model.to(self.device)
        if document.given.has("relations"):
            return self._classify(document.given)
        tagged = super().assemble(document, predictions)
        every = [pairing for relation in tagged.relations for pairing in pairings(relation)]
        candidates = self._classify(tagged.replace(relations=every))
        if document.gold and not document.is_filler:
            self.selection_metric([document.gold], [candidates])
        return candidates.replace(relations=map(self._select, by_sentence(candidates).values()))

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        if self.training:
            return {}
        return super().get_metrics(reset) | self.selection_metric.get_metric(reset)
