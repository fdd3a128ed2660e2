"""Sentence and EDU boundaries."""

import numpy as np
import torch
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.segments import LABELS, given_labels
from discourse_plugins.metrics.layers import SegmentationMetric
from discourse_plugins.modules.heads.head import DocumentHead, new_tensor
from discourse_plugins.structures.intra_sentential import intra_sentential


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

    # Parameters

    hidden_size : `int`, optional (default = `256`)
    dropout : `float`, optional (default = `0.2`)
    argument_weight : `float`, optional (default = `1`)
        How much the loss counts a boundary at the edge of an implicit relation's argument.
        To miss one loses the relation, whereas a spare boundary seldom does.
    """

    layer = "edus"

    def __init__(
        self,
        input_dim: int,
        hidden_size: int = 256,
        dropout: float = 0.2,
        argument_weight: float = 1.0,
    ) -> None:
        super().__init__()
        self._argument_weight = argument_weight
        self.boundaries = BoundaryScorer(input_dim, hidden_size, dropout)
        self.metric = SegmentationMetric()

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        if not example.document.has("edus") or len(vectors) < 2:
            return None
        labels, weights = (
            new_tensor(vectors, row[1:]) for row in self.cached(example, self._targets)
        )
        losses = nn.functional.cross_entropy(self.boundaries(vectors), labels, reduction="none")
        return (weights * losses).mean()

    def networks(self) -> dict[str, nn.Module]:
        return {"boundaries": self.boundaries}

    def sample_inputs(self, words: Tensor) -> dict[str, tuple[Tensor, ...]]:
        return {"boundaries": (words,)}

    def _targets(self, example: Example) -> tuple[np.ndarray, np.ndarray]:
        """Each word's label, and its weight in the loss."""
        document, words = example.document, example.words
        weights = np.ones(len(words) + 1, np.float32)
        if document.has("sentences", "relations"):
            pieces = [piece for r in intra_sentential(document) for piece in (*r.arg1, *r.arg2)]
            weights[words.covering(pieces)] = self._argument_weight
        return given_labels(words, document), weights[:-1]
