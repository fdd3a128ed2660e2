"""The head that learns every PDTB relation."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from allennlp.data import Vocabulary
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.clause_relations import CLAUSE_ROLES
from discourse_plugins.decoding.connectives import connective_tags
from discourse_plugins.decoding.relation_candidates import EXPLICIT, Candidates
from discourse_plugins.decoding.relations import AllRelationsDecoder
from discourse_plugins.errors import ModelError
from discourse_plugins.inputs.words import Words
from discourse_plugins.metrics.layers import AllRelationsMetric
from discourse_plugins.modules.heads.head import (
    IGNORED,
    DocumentHead,
    LabelRows,
    cross_entropy,
    new_tensor,
    vocabulary_labels,
)
from discourse_plugins.modules.heads.relation_targets import (
    RelationTargets,
    relation_targets,
    tree_targets,
)
from discourse_plugins.modules.imitation import Choices
from discourse_plugins.modules.relation_scorers import (
    CandidateScorer,
    CandidateStates,
    ConnectiveScorer,
)
from discourse_plugins.modules.role_crf import role_losses
from discourse_plugins.structures.layers.relations import FINE_SENSE_LABELS, TYPE_LABELS
from discourse_plugins.structures.layers.trees import RST_FINE_LABELS
from discourse_plugins.structures.relation import is_explicit
from discourse_plugins.structures.relation_subsets import ALL_RELATIONS

# Few words are in a connective, so the mean loss over words is small beside the other losses.
_CONNECTIVE_WEIGHT = 10.0
_PRESENCE_WEIGHT = 2.0
_ROLE_WEIGHT = 2.0
# Implicit senses are few and hard, so at full weight the encoder learns them by heart.
_IMPLICIT_SENSE_WEIGHT = 0.4
_TYPE_WEIGHT = 0.2


@DocumentHead.register("relations")
class RelationHead(DocumentHead):
    """Finds Explicit, Implicit, AltLex and AltLexC relations, inside sentences and between them.

    # Parameters

    reach : `int`, optional (default = `12`)
        How many clauses an argument can lie from the connective or the start of Arg2, each way.
    threshold : `float`, optional (default = `0.2`)
        The confidence that an implicit relation inside a sentence must pass.
    between_threshold : `float`, optional (default = `0.15`)
        The same between sentences. Every connective gets a relation, whatever its confidence.
    hidden_size : `int`, optional (default = `128`)
    dropout : `float`, optional (default = `0.2`)
    tree_weight : `float`, optional (default = `0.5`)
        The weight of a further loss, on documents that have an RST tree: to tell the extent and
        label of the node that splits at each candidate. Every EDU teaches that, and few open a
        PDTB relation.
    learn_explicit : `bool`, optional (default = `True`)
        If false, connectives and their relations are neither learnt nor predicted.
    keep_linked : `bool`, optional (default = `False`)
        The figures for implicit relations inside sentences also count those that are linked to an
        explicit one.
    """

    decoder_class = AllRelationsDecoder

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        reach: int = 12,
        threshold: float = 0.2,
        between_threshold: float = 0.15,
        hidden_size: int = 128,
        dropout: float = 0.2,
        tree_weight: float = 0.5,
        learn_explicit: bool = True,
        keep_linked: bool = False,
    ) -> None:
        super().__init__()
        self._senses = vocabulary_labels(vocab, FINE_SENSE_LABELS)
        self._types = vocabulary_labels(vocab, ALL_RELATIONS.namespace(TYPE_LABELS))
        if not (self._senses and self._types):
            raise ModelError("the training data has no PDTB relation with a sense")
        self._tree_labels = vocabulary_labels(vocab, RST_FINE_LABELS) if tree_weight else []
        self._reach = reach
        self._thresholds = [threshold, between_threshold]
        self._tree_weight = tree_weight
        self._has_explicit = learn_explicit and any(map(is_explicit, self._types))
        self.connectives = ConnectiveScorer(input_dim, hidden_size, dropout)
        self.candidates = CandidateScorer(
            input_dim, hidden_size, reach, len(self._senses), len(self._types), dropout
        )
        self.tree_sides = nn.Linear(hidden_size, len(CLAUSE_ROLES))
        self.tree_labels = (
            nn.Linear(2 * hidden_size, len(self._tree_labels)) if self._tree_labels else None
        )
        self.metric = AllRelationsMetric(keep_linked)

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        if not (example.document.has("relations") and example.document.edus):
            return None
        targets, sides, labels = self.cached(example, self._targets)
        candidates = targets.candidates
        tags = connective_tags(candidates.connectives, len(vectors))
        connectives = self.connectives(vectors)
        loss = _CONNECTIVE_WEIGHT * cross_entropy(connectives, tags)
        if not len(candidates):
            return loss
        inputs = [new_tensor(vectors, array) for array in candidates.inputs]
        states = self.candidates.states(vectors, *inputs)
        logits = self.candidates.logits(states)
        loss = loss + self._candidate_loss(states, logits, targets)
        if lesson := example.lessons.get(self):
            loss = loss + lesson.loss(
                _choices(connectives, logits, targets),
                lambda head, own: _choices(
                    head.connectives(own), head.candidates(own, *inputs), targets
                ),
            )
        if self.tree_labels is not None:
            tree_loss = 2 * cross_entropy(self.tree_sides(states.neighbours), sides)
            tree_loss = tree_loss + cross_entropy(self.tree_labels(states.relations), labels)
            loss = loss + self._tree_weight * tree_loss
        return loss

    def networks(self) -> dict[str, nn.Module]:
        networks: dict[str, nn.Module] = {"candidates": self.candidates}
        return networks | ({"connectives": self.connectives} if self._has_explicit else {})

    def sample_inputs(self, words: Tensor) -> dict[str, tuple[Tensor, ...]]:
        edus, sentences = np.array([[0, 3], [3, 7], [7, 9]]), np.array([1, 1, 2])
        sample = Candidates(Words("word " * 9), 0, edus, sentences, [((3, 4),)], self._reach)
        return {
            "connectives": (words,),
            "candidates": (words, *(new_tensor(words, array) for array in sample.inputs)),
        }

    def settings(self) -> dict[str, Any]:
        return {
            "senses": self._senses,
            "types": self._types,
            "reach": self._reach,
            "thresholds": self._thresholds,
        }

    def label_rows(self) -> LabelRows:
        return {
            "candidates.senses": {"senses": self._senses},
            "candidates.types": {"types": self._types},
            "tree_labels": {"relations": self._tree_labels},
        }

    def _candidate_loss(
        self, states: CandidateStates, logits: Sequence[Tensor], targets: RelationTargets
    ) -> Tensor:
        presence, roles, senses, types = logits
        is_relation = targets.presence != 0
        legal, gold = (
            targets.candidates.legal_roles[is_relation],
            targets.roles[is_relation, :, None],
        )
        right_roles = legal & ((gold == np.array(CLAUSE_ROLES)) | (gold == IGNORED))
        of_roles = role_losses(roles[new_tensor(roles, is_relation)], legal, right_roles)

        has_sense = targets.senses.any(axis=1)
        senses = senses[new_tensor(senses, has_sense)].log_softmax(1)
        right = senses.masked_fill(new_tensor(senses, ~targets.senses[has_sense]), -torch.inf)
        weights = np.where(targets.candidates.kinds == EXPLICIT, 1, _IMPLICIT_SENSE_WEIGHT)
        of_senses = -new_tensor(senses, weights[has_sense]).float() * right.logsumexp(1)
        return (
            _PRESENCE_WEIGHT * cross_entropy(presence, targets.presence)
            + _ROLE_WEIGHT * cross_entropy(states.role_logits, targets.roles)
            + (of_roles.sum() + of_senses.sum()) / max(1, len(of_roles))
            + _TYPE_WEIGHT * cross_entropy(types, targets.types)
        )

    def _targets(self, example: Example) -> tuple[RelationTargets, np.ndarray, np.ndarray]:
        targets = relation_targets(
            example, self._reach, self._senses, self._types, self._has_explicit
        )
        return targets, *tree_targets(example, targets.candidates, self._tree_labels)


def _choices(connectives: Tensor, logits: Sequence[Tensor], targets: RelationTargets) -> Choices:
    """Every candidate's senses count, since the teacher's labels leave out doubtful relations.

    Roles are left to the labels: their scores mean something only along a whole path.
    """
    presence, _, senses, _ = logits
    is_implicit = new_tensor(presence, targets.presence != IGNORED)
    return [
        (_CONNECTIVE_WEIGHT, connectives),
        (_PRESENCE_WEIGHT, presence[is_implicit]),
        (_IMPLICIT_SENSE_WEIGHT, senses[is_implicit]),
        (_IMPLICIT_SENSE_WEIGHT, senses[~is_implicit]),
    ]
