"""Encoders that give a vector to each node on the parser's stack or queue."""

import torch
from allennlp.common import Registrable
from torch import Tensor, nn


def summarise_ranges(words: Tensor, ranges: Tensor) -> Tensor:
    """The first, last and mean vector of each range of words. shape: (ranges, 3 * dim)"""
    first, end = ranges[:, 0], ranges[:, 1]
    sums = words.cumsum(0)
    first_words = words.index_select(0, first)
    totals = sums.index_select(0, end - 1) - sums.index_select(0, first) + first_words
    means = totals / (end - first).unsqueeze(-1).to(words.dtype)
    return torch.cat([first_words, words.index_select(0, end - 1), means], dim=-1)


class NodeEncoder(nn.Module, Registrable):
    """Gives each EDU a vector. A node's vector is the concatenation of some of its EDUs' vectors.

    `roles` says which: the node's `first` EDU, its `last`, or its `head`, which is the EDU reached
    by always following the nucleus (the more central child).
    """

    default_implementation = "nuclear_edu"
    roles: tuple[str, ...]
    edu_dim: int

    def forward(self, words: Tensor, edus: Tensor) -> Tensor:
        """From (words, dim) and each EDU's range of words, to (edus, edu_dim)."""
        raise NotImplementedError


@NodeEncoder.register("nuclear_edu")
class NuclearEduEncoder(NodeEncoder):
    """As in Guz and Carenini (2020): the mean of the first and last word of the head EDU."""

    roles = ("head",)

    def __init__(self, input_dim: int) -> None:
        super().__init__()
        self.edu_dim = input_dim

    def forward(self, words: Tensor, edus: Tensor) -> Tensor:
        return (words.index_select(0, edus[:, 0]) + words.index_select(0, edus[:, 1] - 1)) / 2


@NodeEncoder.register("edus_in_context")
class ContextualNodeEncoder(NodeEncoder):
    """A node is its first, last and nuclear EDU, after a BiLSTM over the passage's EDUs has
    carried context across the encoder's windows.

    # Parameters

    hidden_size : `int`, optional (default = `384`)
        The size of an EDU's vector.
    dropout : `float`, optional (default = `0.2`)
    """

    roles = ("first", "last", "head")

    def __init__(self, input_dim: int, hidden_size: int = 384, dropout: float = 0.2) -> None:
        super().__init__()
        self.edu_dim = hidden_size
        self.projection = nn.Sequential(
            nn.Linear(3 * input_dim, hidden_size), nn.LayerNorm(hidden_size), nn.Dropout(dropout)
        )
        self.context = nn.LSTM(hidden_size, hidden_size // 2, bidirectional=True)
        self.dropout = nn.Dropout(dropout)

    def forward(self, words: Tensor, edus: Tensor) -> Tensor:
        vectors = self.projection(summarise_ranges(words, edus))
        return self.dropout(0.5 * vectors + self.context(vectors.unsqueeze(1))[0].squeeze(1))
