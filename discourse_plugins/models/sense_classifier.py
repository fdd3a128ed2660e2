"""The sense classifier of Zhao and Webber (2021)."""

from dataclasses import replace
from typing import Any, Optional

import torch
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from torch import Tensor, nn

from discourse_plugins.dataset_readers.itemised import ItemisedDocument
from discourse_plugins.metrics.senses import SenseMetric
from discourse_plugins.models.itemised import ItemModel
from discourse_plugins.modules.heads.head import cross_entropy, label_ids, vocabulary_labels
from discourse_plugins.modules.pair_encoder import PairEncoder
from discourse_plugins.modules.parse_tree_encoder import ParseTreeEncoder
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers.relations import SENSE_LABELS

Prediction = tuple[int, str, float]  # the relation's number, its sense, the sense's probability


@Model.register("sense_classifier")
class SenseClassifier(ItemModel):
    """Gives a Level-2 sense to given arguments. On a corpus, those are the gold ones.

    Trained on a .rels file, it gives each pair of units one of that file's labels.

    # Parameters

    encoder : `PairEncoder`
    tree_encoder : `ParseTreeEncoder`, optional
        Its vector of the sentence's tree joins the `[CLS]` vector.
    dropout : `float`, optional (default = `0.0`)
    format_version : `int`, optional (default = `1`)
    """

    reported = ("sense_accuracy", "sense_weighted_f1")

    def __init__(
        self,
        vocab: Vocabulary,
        encoder: PairEncoder,
        tree_encoder: Optional[ParseTreeEncoder] = None,
        dropout: float = 0.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.metric = SenseMetric(subset=self.metric.subset.name)
        # AllenNLP's vocabulary lists labels by their count in training, the commonest first.
        self.senses = vocabulary_labels(vocab, SENSE_LABELS)
        self.encoder = encoder
        self.tree_encoder = tree_encoder
        dim = encoder.output_dim + (tree_encoder.output_dim if tree_encoder else 0)
        self.scorer = nn.Sequential(nn.Dropout(dropout), nn.Linear(dim, len(self.senses)))

    def run(  # type: ignore[override]
        self,
        text: TextFieldTensors,
        arg1_lengths: list[int],
        numbers: list[int],
        tree: TextFieldTensors | None = None,
        senses: list[str | None] | None = None,
    ) -> tuple[Tensor | None, list[Prediction]]:
        (pieces,) = text.values()
        # shape: (batch, dim)
        vectors = self.encoder(pieces["piece_ids"], pieces["piece_ends"], arg1_lengths)
        if self.tree_encoder:
            vectors = torch.cat([vectors, self.tree_encoder(tree)[1]], dim=1)
        scores = self.scorer(vectors).float()
        loss = None if senses is None else cross_entropy(scores, label_ids(self.senses, senses))
        if self.training:
            return loss, []
        probabilities, best = scores.softmax(1).max(1)
        names = [self.senses[sense] for sense in best.tolist()]
        return loss, list(zip(numbers, names, probabilities.tolist(), strict=True))

    def assemble(self, document: ItemisedDocument, predictions: list[Prediction]) -> Document:
        if document.given.has("unit_pairs"):
            pairs = list(document.given.unit_pairs)
            for number, label, probability in predictions:
                pairs[number] = replace(pairs[number], label=label, confidence=probability)
            return document.given.replace(unit_pairs=pairs)
        relations = list(document.given.relations)
        for number, sense, probability in predictions:
            # Where a tagger says how sure the arguments are, the confidence is in all three.
            known = relations[number].confidence
            confidence = probability * (1 if known is None else known)
            relations[number] = replace(relations[number], sense=sense, confidence=confidence)
        return document.given.replace(relations=relations)
