"""Sentence and EDU boundaries."""

import torch
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.segments import LABELS, given_labels
from discourse_plugins.metrics.layers import SegmentationMetric
from discourse_plugins.modules.heads.head import DocumentHead, cross_entropy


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
    """

    layer = "edus"

    def __init__(self, input_dim: int, hidden_size: int = 256, dropout: float = 0.2) -> None:
        super().__init__()
        self.boundaries = BoundaryScorer(input_dim, hidden_size, dropout)
        self.metric = SegmentationMetric()

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        if not example.document.has("edus") or len(vectors) < 2:
            return None
        labels = self.cached(example, lambda gold: given_labels(gold.words, gold.document))
        return cross_entropy(self.boundaries(vectors), labels[1:])

    def networks(self) -> dict[str, nn.Module]:
        return {"boundaries": self.boundaries}

    def sample_inputs(self, words: Tensor) -> dict[str, tuple[Tensor, ...]]:
        return {"boundaries": (words,)}
