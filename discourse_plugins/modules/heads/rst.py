"""The shift-reduce parser's head."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any

import numpy as np
import torch
from allennlp.common import Lazy
from allennlp.data import Vocabulary
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.segments import given_labels, passage_starts
from discourse_plugins.decoding.state_features import (
    ORGANISATIONAL_FEATURES,
    ROLES,
    SIZE_FEATURES,
    SLOTS,
    StateFeatures,
    role_edus,
)
from discourse_plugins.decoding.trees import TableScores, TreeDecoder, walk
from discourse_plugins.errors import ModelError
from discourse_plugins.metrics.layers import ParsevalMetric
from discourse_plugins.modules.heads.head import (
    IGNORED,
    DocumentHead,
    LabelRows,
    cross_entropy,
    label_ids,
    new_tensor,
    vocabulary_labels,
)
from discourse_plugins.modules.imitation import Choices
from discourse_plugins.modules.node_encoders import NodeEncoder, NuclearEduEncoder
from discourse_plugins.modules.span_ranking import IMPOSSIBLE
from discourse_plugins.modules.state_scorer import StateScorer
from discourse_plugins.structures.fine_labels import finest_labels
from discourse_plugins.structures.layers.trees import RST_FINE_LABELS, RST_LABELS, RST_PAIR_LABELS
from discourse_plugins.structures.oracle import Oracle
from discourse_plugins.structures.relation_classes import is_in_class
from discourse_plugins.structures.transitions import ACTIONS, State
from discourse_plugins.structures.tree import NUCLEARITIES


@dataclass(frozen=True)
class StateTargets:
    """Parser states with their features and the oracle's targets. Each state has one row."""

    states: Sequence[State]
    features: np.ndarray
    legal: np.ndarray
    best: np.ndarray
    labels: np.ndarray
    fine_labels: np.ndarray


@DocumentHead.register("rst")
class RstHead(DocumentHead):
    """Scores all of a document's oracle states in one pass. The defaults are the paper's.

    # Parameters

    node_encoder : `NodeEncoder`, optional (default = `nuclear_edu`)
    hidden_size : `int`, optional (default = `512`)
        The size of the hidden layer in each of the two classifiers.
    dropout : `float`, optional (default = `0.3`)
    size_features : `bool`, optional (default = `False`)
        Add the lengths and nuclearity of S2 and S1, and the sizes of the stack and queue.
    fine_label_weight : `float`, optional (default = `0.0`)
        The weight of a further loss on the fine relation names. Above 0, each predicted node
        also gets a `fine_relation` from its class.
    exploration : `float`, optional (default = `0.0`)
        The share of updates that also learn from the states of a parse sampled from the model,
        so that it learns to recover from its own mistakes.
    exploration_temperature : `float`, optional (default = `2.0`)
        Above 1, the sampled parse makes more mistakes than the model would.
    """

    decoder_class = TreeDecoder

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        node_encoder: Lazy[NodeEncoder] = Lazy(NuclearEduEncoder),
        hidden_size: int = 512,
        dropout: float = 0.3,
        size_features: bool = False,
        fine_label_weight: float = 0.0,
        exploration: float = 0.0,
        exploration_temperature: float = 2.0,
    ) -> None:
        super().__init__()
        self._labels = vocabulary_labels(vocab, RST_LABELS)
        if not self._labels:
            raise ModelError("the training data has no RST tree with two EDUs or more")
        pairs = set(vocabulary_labels(vocab, RST_PAIR_LABELS))
        self._labels_by_nuclearity = [
            [i for i, label in enumerate(self._labels) if f"{nuclearity} {label}" in pairs]
            for nuclearity in NUCLEARITIES
        ]
        self._fine_labels = vocabulary_labels(vocab, RST_FINE_LABELS) if fine_label_weight else []
        self._fine_labels_by_class = [
            [i for i, fine in enumerate(self._fine_labels) if is_in_class(fine, label)]
            for label in self._labels
        ]
        self.node_encoder: NodeEncoder = node_encoder.construct(input_dim=input_dim)
        self._roles = [ROLES.index(role) for role in self.node_encoder.roles]
        self.node_dim = len(self._roles) * self.node_encoder.edu_dim
        feature_count = ORGANISATIONAL_FEATURES + SIZE_FEATURES * size_features
        self.scorer = StateScorer(
            self.node_dim, feature_count, hidden_size, len(self._labels), dropout
        )
        self.fine_scorer = (
            nn.Linear(hidden_size, len(self._fine_labels)) if self._fine_labels else None
        )
        self._size_features = size_features
        self._fine_label_weight = fine_label_weight
        self._exploration = exploration
        self._temperature = exploration_temperature
        self.metric = ParsevalMetric()

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        if not example.document.rst:
            return None
        edus = self._edu_vectors(vectors, example)
        targets = self.cached(example, self._gold_targets)
        if self.training and random.random() < self._exploration:
            targets = self._targets(
                example, [*targets.states, *self._sampled_states(edus, example)]
            )
        choices = self._choices(edus, vectors, example, targets)
        (_, actions), *labels = choices
        best = actions.masked_fill(new_tensor(edus, ~targets.best), -torch.inf)
        loss = (actions.logsumexp(1) - best.logsumexp(1)).mean()
        wanted = (targets.labels, targets.fine_labels)
        for (weight, logits), ids in zip(labels, wanted, strict=False):
            loss = loss + weight * cross_entropy(logits, ids[targets.labels != IGNORED])
        if lesson := example.lessons.get(self):
            loss = loss + lesson.loss(
                choices,
                lambda head, own: head._choices(
                    head._edu_vectors(own, example), own, example, targets
                ),
            )
        return loss

    def node_vectors(self, edus: Tensor, states: Sequence[State]) -> Tensor:
        """S2, S1 and Q1, with zeros for a missing one. shape: (states, 3, node dim)"""
        places = new_tensor(edus, [role_edus(state, self._roles) for state in states]) + 1
        padded = nn.functional.pad(edus, (0, 0, 1, 0))
        return padded.index_select(0, places.flatten()).view(len(states), SLOTS, -1)

    def gated(
        self, nodes: Tensor, states: Sequence[State], vectors: Tensor, example: Example
    ) -> Tensor:
        """A subclass may change the nodes' vectors state by state."""
        return nodes

    def networks(self) -> dict[str, nn.Module]:
        return {"edus": self.node_encoder}

    def sample_inputs(self, words: Tensor) -> dict[str, tuple[Tensor, ...]]:
        return {"edus": (words, new_tensor(words, [[0, 3], [3, 7], [7, 9]]))}

    def settings(self) -> dict[str, Any]:
        return {
            "labels": self._labels,
            "labels_by_nuclearity": self._labels_by_nuclearity,
            "fine_labels": self._fine_labels,
            "fine_labels_by_class": self._fine_labels_by_class,
            "roles": list(self.node_encoder.roles),
            "size_features": self._size_features,
            # After a mistake, any of the three reduces is often right. A model that learnt from its
            # mistakes divides its probability among them, so decoding weighs their sum.
            "pool_reduces": self._exploration > 0,
        }

    def weights(self) -> dict[str, np.ndarray]:
        tables = self.scorer.tables(self.node_encoder.edu_dim)
        if self.fine_scorer is not None:
            tables["fine_output"] = self.fine_scorer.weight.detach().cpu().numpy()
            tables["fine_output_bias"] = self.fine_scorer.bias.detach().cpu().numpy()
        return tables

    def label_rows(self) -> LabelRows:
        return {
            "scorer.relation": {"relations": self._labels},
            "fine_scorer": {"relations": self._fine_labels},
        }

    def _choices(
        self, edus: Tensor, vectors: Tensor, example: Example, targets: StateTargets
    ) -> Choices:
        """Each state's actions. Where a state makes a gold node, its relations and fine ones."""
        states = targets.states
        nodes = self.gated(self.node_vectors(edus, states), states, vectors, example)
        actions, relations, hidden = self.scorer(nodes, new_tensor(edus, targets.features))
        is_node = new_tensor(edus, targets.labels != IGNORED)
        choices = [
            (1.0, actions.masked_fill(new_tensor(edus, ~targets.legal), IMPOSSIBLE)),
            (1.0, relations[is_node]),
        ]
        if self.fine_scorer is not None:
            choices.append((self._fine_label_weight, self.fine_scorer(hidden[is_node])))
        return choices

    def _edu_vectors(self, vectors: Tensor, example: Example) -> Tensor:
        """Encode the EDUs a passage at a time, so that a BiLSTM sees what it sees in decoding."""
        starts = passage_starts(given_labels(example.words, example.document))
        passages = np.split(example.edus, np.searchsorted(example.edus[:, 0], starts[1:]))
        return torch.cat(
            [
                self.node_encoder(vectors, new_tensor(vectors, edus))
                for edus in passages
                if len(edus)
            ]
        )

    def _features(self, example: Example) -> StateFeatures:
        paragraphs = example.words.paragraph_numbers[example.edus[:, 0]]
        return StateFeatures(
            example.edu_sentences.tolist(), paragraphs.tolist(), self._size_features
        )

    def _gold_targets(self, example: Example) -> StateTargets:
        oracle = Oracle(example.document.rst, len(example.edus))
        return self._targets(example, [state for state, _ in oracle.path()])

    def _sampled_states(self, edus: Tensor, example: Example) -> list[State]:
        def sample(probabilities: list[float]) -> int:
            return random.choices(ACTIONS, [p ** (1 / self._temperature) for p in probabilities])[0]

        scores = TableScores(
            self.trained_layer(), edus.detach().cpu().numpy(), self._features(example)
        )
        return [state for state, *_ in walk(len(edus), scores, sample)]

    def _targets(self, example: Example, states: Sequence[State]) -> StateTargets:
        oracle, features = Oracle(example.document.rst, len(example.edus)), self._features(example)
        best = [oracle.best_actions(state) for state in states]
        states = list(compress(states, best))  # between a forest's trees, no action is right
        nodes = [oracle.gold_node(state) for state in states]
        fine = dict(zip(example.document.rst, finest_labels(example.document), strict=True))
        return StateTargets(
            states=states,
            features=np.array([features(state) for state in states]),
            legal=_action_mask([state.legal_actions() for state in states]),
            best=_action_mask([actions for actions in best if actions]),
            labels=label_ids(self._labels, [node.relation if node else None for node in nodes]),
            fine_labels=label_ids(self._fine_labels, [fine[n] if n else None for n in nodes]),
        )


def _action_mask(choices: Sequence[Sequence[int]]) -> np.ndarray:
    return np.array([[action in actions for action in ACTIONS] for actions in choices])
