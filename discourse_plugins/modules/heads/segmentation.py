"""Sentence and EDU boundaries."""

from typing import Optional

import numpy as np
import torch
from allennlp.data import Vocabulary
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import ANNOTATED_SENTENCES, LAYER_LABELS, Example
from discourse_plugins.decoding.segments import (
    INSIDE,
    LABELS,
    NEW_EDU,
    NEW_SENTENCE,
    Segmentation,
    given_labels,
)
from discourse_plugins.metrics.layers import SegmentationMetric
from discourse_plugins.modules.heads.head import DocumentHead, new_tensor, vocabulary_labels
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import IMPLICIT_IN_SENTENCE, RelationSubset


class BoundaryScorer(nn.Module):
    def __init__(self, input_dim: int, hidden_size: int, dropout: float) -> None:
        super().__init__()
        self.scorer = nn.Sequential(
            nn.Linear(2 * input_dim, hidden_size),
            nn.ReLU(),
            nn.Dropout(dropout),
            nn.Linear(hidden_size, len(LABELS)),
        )

    def forward(self, words: Tensor) -> Tensor:
        """Scores for the gap before each word but the first. shape: (words - 1, 3)"""
        return self.scorer(torch.cat([words[:-1], words[1:]], dim=1))


@DocumentHead.register("segmentation")
class SegmentationHead(DocumentHead):
    """Labels each word as inside an EDU, the start of one, or the start of a sentence.

    A document teaches only what its corpus annotates. If it has sentences and no EDUs, an EDU may
    start anywhere in them at no loss. Sentences that were cut by rule are learnt only if no corpus
    has annotated ones.

    # Parameters

    hidden_size : `int`, optional (default = `256`)
    dropout : `float`, optional (default = `0.2`)
    argument_weight : `float`, optional (default = `1`)
        The weight in the loss of a boundary at the edge of a relation's argument. If such a
        boundary is missed the relation cannot be found, whereas an extra one seldom does harm.
    subset : `str`, optional (default = `"implicit-in-sentence"`)
        The relations that `argument_weight` applies to: these, `in-sentence` or `all`.
    """

    decoder_class = Segmentation

    def __init__(
        self,
        input_dim: int,
        hidden_size: int = 256,
        dropout: float = 0.2,
        argument_weight: float = 1.0,
        subset: str = IMPLICIT_IN_SENTENCE,
        vocab: Optional[Vocabulary] = None,
    ) -> None:
        super().__init__()
        self._argument_weight = argument_weight
        self._subset = RelationSubset(subset)
        layers = vocabulary_labels(vocab, LAYER_LABELS) if vocab else []
        self._knows_sentences = ANNOTATED_SENTENCES in layers
        self.boundaries = BoundaryScorer(input_dim, hidden_size, dropout)
        self.metric = SegmentationMetric()

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        document = example.document
        if not (document.has("edus") or document.has("sentences")) or len(vectors) < 2:
            return None
        targets = self.cached(example, self._targets)
        is_possible, weights = (new_tensor(vectors, array[1:]) for array in targets)
        logits = self.boundaries(vectors)
        losses = logits.logsumexp(1) - logits.masked_fill(~is_possible, -torch.inf).logsumexp(1)
        loss = (weights * losses).mean()
        if lesson := example.lessons.get(self):
            loss = loss + lesson.loss([(1, logits)], lambda head, own: [(1, head.boundaries(own))])
        return loss

    def score(self, example: Example, predicted: Document) -> None:
        assert self.metric
        self.metric([example.annotated], [predicted])

    def networks(self) -> dict[str, nn.Module]:
        return {"boundaries": self.boundaries}

    def sample_inputs(self, words: Tensor) -> dict[str, tuple[Tensor, ...]]:
        return {"boundaries": (words,)}

    def _targets(self, example: Example) -> tuple[np.ndarray, np.ndarray]:
        """Which labels each word may have, and its weight in the loss."""
        document, words = example.document, example.words
        weights = np.ones(len(words) + 1, np.float32)
        if document.has("sentences", "relations"):
            pieces = [piece for r in self._subset(document) for piece in (*r.arg1, *r.arg2)]
            weights[words.covering(pieces)] = self._argument_weight
        labels = given_labels(words, document)
        is_possible = labels[:, None] == np.array(LABELS)
        if not document.has("edus"):
            is_possible[labels == INSIDE, NEW_EDU] = True
        elif example.has_rule_sentences and self._knows_sentences:
            is_possible[np.ix_(labels != INSIDE, [NEW_EDU, NEW_SENTENCE])] = True
        return is_possible, weights[:-1]
