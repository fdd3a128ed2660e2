"""The parser's two classifiers."""

import numpy as np
import torch
from torch import Tensor, nn

from discourse_plugins.decoding.state_features import SLOTS, VALUE_COUNT
from discourse_plugins.structures.transitions import ACTIONS

_FEATURE_DIM = 10


class StateScorer(nn.Module):
    """Two MLPs that score a parser state: one for the next action, and one for its relation.

    Their input is the top two nodes of the stack (S2 and S1), the first EDU of the queue (Q1) and
    the state's features. Their first layers are the two halves of one matrix.
    """

    def __init__(
        self, node_dim: int, feature_count: int, hidden_size: int, label_count: int, dropout: float
    ) -> None:
        super().__init__()
        self.features = nn.Parameter(torch.randn(feature_count, VALUE_COUNT, _FEATURE_DIM))
        self.hidden = nn.Linear(SLOTS * node_dim + feature_count * _FEATURE_DIM, 2 * hidden_size)
        self.activation = nn.Sequential(nn.GELU("tanh"), nn.Dropout(dropout))
        self.action = nn.Linear(hidden_size, len(ACTIONS))
        self.relation = nn.Linear(hidden_size, label_count)

    def forward(self, nodes: Tensor, features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Action scores, relation scores, and the hidden layer under the relation scores."""
        rows = features + VALUE_COUNT * torch.arange(features.size(1), device=features.device)
        # shape: (states, features, feature dim)
        embedded = nn.functional.embedding(rows, self._feature_table().flatten(0, 1))
        hidden = self.hidden(torch.cat([nodes.flatten(1), embedded.flatten(1)], dim=1))
        for_action, for_relation = self.activation(hidden).chunk(2, dim=1)
        return self.action(for_action), self.relation(for_relation), for_relation

    @torch.no_grad()
    def tables(self, edu_dim: int) -> dict[str, np.ndarray]:
        """The same function, as the arrays that `TableScores` reads."""
        weight, count = self.hidden.weight, len(self.features)
        for_nodes, for_features = weight.tensor_split(
            [weight.size(1) - count * _FEATURE_DIM], dim=1
        )
        # shape: (features, values, hidden)
        features = self._feature_table() @ for_features.T.reshape(count, _FEATURE_DIM, -1)
        features[0] += self.hidden.bias
        tables = {
            # shape: (edu dim, slots * roles, hidden)
            "edus": for_nodes.reshape(len(weight), -1, edu_dim).permute(2, 1, 0),
            "features": features,
            "output": torch.block_diag(self.action.weight, self.relation.weight),
            "output_bias": torch.cat([self.action.bias, self.relation.bias]),
        }
        return {name: table.contiguous().cpu().numpy() for name, table in tables.items()}

    def _feature_table(self) -> Tensor:
        """A feature of a missing node embeds as zeros."""
        return nn.functional.pad(self.features[:, 1:], (0, 0, 1, 0))
