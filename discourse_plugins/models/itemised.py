"""The base of the argument tagger and the sense classifier."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Batch, Instance, Vocabulary
from allennlp.models import Model
from allennlp.nn.util import move_to_device
from torch import Tensor

from discourse_plugins.dataset_readers.itemised import ItemisedDocument
from discourse_plugins.inputs.languages import ENGLISH
from discourse_plugins.metrics.layers import RelationMetric
from discourse_plugins.models.joint import check_archive_version
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import IMPLICIT_IN_SENTENCE

_WORDS_A_BATCH = 512


class ItemModel(Model):
    """Learns from batches of items (sentences or pairs of arguments), and labels whole documents.

    The training loss is the mean over a batch's items. In validation a document's loss is the sum
    over its items, so that an item counts the same in a long document as in a short one.
    """

    default_predictor = "discourse"
    reported: tuple[str, ...]  # the figures of RelationMetric that this model reports

    def __init__(
        self,
        vocab: Vocabulary,
        format_version: int = 1,
        subset: str = IMPLICIT_IN_SENTENCE,
        language: str = ENGLISH,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        check_archive_version(format_version)
        self.language = language
        self.metric = RelationMetric(subset=subset)

    def run(self, **fields: Any) -> tuple[Tensor | None, list[Any]]:
        """A batch's mean loss if it has targets, and, except in training, its predictions."""
        raise NotImplementedError

    def assemble(self, document: ItemisedDocument, predictions: list[Any]) -> Document:
        """The given document with the predictions of all its items, which come in any order."""
        raise NotImplementedError

    def forward(
        self, documents: list[ItemisedDocument] | None = None, **fields: Any
    ) -> dict[str, Any]:
        if documents is None:
            if not self.training:
                raise ConfigurationError(
                    "this model is scored on whole documents: "
                    "give it a validation_dataset_reader whose `whole_documents` is true"
                )
            return {"loss": self.run(**fields)[0]}
        total = torch.zeros((), device=self.device, requires_grad=self.training)
        analysed = []
        for document in documents:
            predictions = []
            for items in _by_length(document.items):
                batch = Batch(items)
                batch.index_instances(self.vocab)
                loss, found = self.run(**move_to_device(batch.as_tensor_dict(), self.device))
                predictions += found
                if loss is not None and not document.is_filler:
                    total = total + len(items) * loss
            if not self.training:
                analysed.append(self.assemble(document, predictions))
                if document.gold and not document.is_filler:
                    self.metric([document.gold], analysed[-1:])
        output: dict[str, Any] = {"document": analysed}
        if any(document.gold for document in documents):
            output["loss"] = total / len(documents)
        return output

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def get_metrics(self, reset: bool = False) -> dict[str, float]:
        if self.training:
            return {}
        scores = self.metric.get_metric(reset)
        return {name: scores[name] for name in self.reported}


def _by_length(items: Sequence[Instance]) -> Iterator[list[Instance]]:
    batch: list[Instance] = []
    for item in sorted(items, key=lambda item: len(item["text"])):
        if batch and (len(batch) + 1) * len(item["text"]) > _WORDS_A_BATCH:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch
