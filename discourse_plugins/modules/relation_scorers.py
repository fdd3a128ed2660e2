"""The networks that score connectives and candidate relations."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from discourse_plugins.decoding.argument_roles import STATES
from discourse_plugins.decoding.clause_relations import ARG1, CLAUSE_ROLES
from discourse_plugins.decoding.connectives import CONNECTIVE_TAGS
from discourse_plugins.decoding.relation_candidates import KINDS, PLACE_COUNT
from discourse_plugins.modules.node_encoders import summarise_ranges


class ConnectiveScorer(nn.Module):
    """Scores each word's tag from its own vector and those of the words beside it."""

    def __init__(self, input_dim: int, hidden_size: int, dropout: float) -> None:
        super().__init__()
        self.scorer = nn.Sequential(
            nn.Linear(3 * input_dim, hidden_size),
            nn.ReLU(),
            nn.Dropout(dropout),
            nn.Linear(hidden_size, len(CONNECTIVE_TAGS)),
        )

    def forward(self, words: Tensor) -> Tensor:
        padded = nn.functional.pad(words, (0, 0, 1, 1))
        return self.scorer(torch.cat([padded[:-2], words, padded[2:]], dim=1))


class CandidateStates(NamedTuple):
    neighbours: Tensor  # shape: (candidates, 2 * reach + 1, hidden)
    role_logits: Tensor  # shape: (candidates, 2 * reach + 1, 3)
    relations: Tensor  # shape: (candidates, 2 * hidden)


class CandidateScorer(nn.Module):
    """Pairs each candidate with the clauses round its anchor, and reads the pairs with a BiLSTM."""

    def __init__(
        self, input_dim: int, hidden_size: int, reach: int, senses: int, types: int, dropout: float
    ) -> None:
        super().__init__()
        self._reach = reach
        wide = 2 * hidden_size
        self.clause = nn.Sequential(
            nn.Linear(3 * input_dim, wide), nn.LayerNorm(wide), nn.Dropout(dropout)
        )
        self.cue = nn.Sequential(
            nn.Linear(2 * input_dim, wide), nn.LayerNorm(wide), nn.Dropout(dropout)
        )
        self.kinds = nn.Parameter(0.5 * torch.randn(len(KINDS), wide))
        self.anchor = nn.Linear(2 * wide, 2 * hidden_size)
        self.neighbour = nn.Linear(wide, hidden_size)
        self.offsets = nn.Parameter(0.5 * torch.randn(2 * reach + 1, hidden_size))
        self.places = nn.Parameter(0.5 * torch.randn(PLACE_COUNT, hidden_size))
        self.context = nn.LSTM(hidden_size, hidden_size // 2, bidirectional=True)
        self.dropout = nn.Dropout(dropout)
        self.roles = nn.Linear(hidden_size, len(CLAUSE_ROLES))
        self.steps = nn.Linear(2 * hidden_size, len(STATES) * len(CLAUSE_ROLES))
        self.relation = nn.Sequential(
            nn.Linear(2 * wide + 4 * hidden_size, wide), nn.ReLU(), nn.Dropout(dropout)
        )
        self.presence = nn.Linear(wide, 2)
        self.senses = nn.Linear(wide, senses)
        self.types = nn.Linear(wide, types)

    def forward(
        self,
        words: Tensor,
        clauses: Tensor,
        anchors: Tensor,
        cues: Tensor,
        kinds: Tensor,
        places: Tensor,
    ) -> tuple[Tensor, ...]:
        """Each candidate's logits: is it a relation, its neighbours' roles, its sense, its type."""
        return self.logits(self.states(words, clauses, anchors, cues, kinds, places))

    def logits(self, states: CandidateStates) -> tuple[Tensor, ...]:
        vectors = states.relations
        before = nn.functional.pad(states.neighbours, (0, 0, 1, 0))[:, :-1]
        steps = self.steps(torch.cat([before, states.neighbours], dim=2))
        # shape: (candidates, 2 * reach + 1, states, roles)
        steps = steps.reshape(-1, len(self.offsets), len(STATES), len(CLAUSE_ROLES))
        roles = steps + states.role_logits.unsqueeze(2)
        return self.presence(vectors), roles, self.senses(vectors), self.types(vectors)

    def states(self, words: Tensor, *inputs: Tensor) -> CandidateStates:
        clauses, anchors, cues, kinds, places = inputs
        lookup = nn.functional.embedding
        vectors = self.clause(summarise_ranges(words, clauses))
        cue_edges = torch.cat([lookup(cues[:, 0], words), lookup(cues[:, 1] - 1, words)], dim=1)
        cue_vectors = self.cue(cue_edges) + lookup(kinds, self.kinds)
        own = torch.cat([lookup(anchors, vectors), cue_vectors], dim=1)

        padded = nn.functional.pad(self.neighbour(vectors), (0, 0, self._reach, self._reach))
        band = anchors.unsqueeze(1) + torch.arange(len(self.offsets), device=words.device)
        mask = (places > 0).unsqueeze(-1).to(words.dtype)
        # shape: (candidates, 2 * reach + 1, hidden)
        neighbours = lookup(band, padded)
        shift, scale = self.anchor(own).unsqueeze(1).chunk(2, dim=2)
        # The product lets a pair show how alike its two clauses are, which a sum cannot.
        pairs = shift + neighbours * (1 + scale.tanh()) + self.offsets + lookup(places, self.places)
        pairs = nn.functional.gelu(pairs, approximate="tanh") * mask
        pairs = self.dropout(pairs + self.context(pairs.transpose(0, 1))[0].transpose(0, 1))

        role_logits = self.roles(pairs)
        weights = (role_logits.softmax(-1) * mask)[..., ARG1:].transpose(1, 2)
        # shape: (candidates, 2, hidden)
        arguments = weights @ pairs / (weights.sum(-1, keepdim=True) + 0.1)
        # The clause before the anchor, and the anchor.
        middle = pairs[:, self._reach - 1 : self._reach + 1]
        relations = self.relation(torch.cat([own, middle.flatten(1), arguments.flatten(1)], dim=1))
        return CandidateStates(pairs, role_logits, relations)
