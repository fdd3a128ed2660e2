"""Relations between the clauses of a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.clause_relations import (
    ARG1,
    ARG2,
    CLAUSE_ROLES,
    OUTSIDE,
    RelationDecoder,
    same_sentence_mask,
)
from discourse_plugins.errors import ModelError
from discourse_plugins.metrics.layers import RelationMetric
from discourse_plugins.modules.heads.head import (
    IGNORED,
    DocumentHead,
    LabelRows,
    cross_entropy,
    label_ids,
    new_tensor,
    vocabulary_labels,
)
from discourse_plugins.modules.node_encoders import summarise_ranges
from discourse_plugins.structures.layers.relations import SENSE_LABELS, TYPE_LABELS
from discourse_plugins.structures.relation import level2
from discourse_plugins.structures.relation_subsets import (
    ALL,
    IMPLICIT_IN_SENTENCE,
    RelationSubset,
    sentence_index,
)
from discourse_plugins.structures.span import Offsets

_IN_SUBSET, _EXPLICIT = range(2)


class ClauseScorer(nn.Module):
    """Reads an anchor EDU's neighbours in its sentence, each paired with the anchor."""

    def __init__(
        self, input_dim: int, hidden_size: int, reach: int, senses: int, types: int, dropout: float
    ) -> None:
        super().__init__()
        self._reach = reach
        self._sizes = [2, senses, types]
        self.clause = nn.Sequential(
            nn.Linear(3 * input_dim, 2 * hidden_size),
            nn.LayerNorm(2 * hidden_size),
            nn.Dropout(dropout),
        )
        self.anchor = nn.Linear(2 * hidden_size, hidden_size)
        self.neighbour = nn.Linear(2 * hidden_size, hidden_size)
        self.offsets = nn.Parameter(0.5 * torch.randn(2 * reach + 1, hidden_size))
        self.context = nn.LSTM(hidden_size, hidden_size // 2, bidirectional=True)
        self.dropout = nn.Dropout(dropout)
        self.roles = nn.Linear(hidden_size, len(CLAUSE_ROLES))
        self.labels = nn.Sequential(
            nn.Linear(5 * hidden_size, 2 * hidden_size),
            nn.ReLU(),
            nn.Dropout(dropout),
            nn.Linear(2 * hidden_size, sum(self._sizes)),
        )

    def forward(
        self, words: Tensor, edus: Tensor, anchors: Tensor, in_sentence: Tensor
    ) -> tuple[Tensor, ...]:
        """Four sets of logits for each anchor.

        The first says whether the Arg2 of an implicit relation, and of an explicit one, starts at
        it. The others are for its neighbours' roles, the relation's sense and its type.
        """
        clauses = self.clause(summarise_ranges(words, edus))
        own = clauses.index_select(0, anchors)
        padded = nn.functional.pad(self.neighbour(clauses), (0, 0, self._reach, self._reach))
        band = anchors.unsqueeze(1) + torch.arange(len(self.offsets), device=words.device)
        mask = in_sentence.unsqueeze(-1).to(words.dtype)
        # shape: (anchors, 2 * reach + 1, hidden)
        pairs = self.anchor(own).unsqueeze(1) + nn.functional.embedding(band, padded) + self.offsets
        pairs = nn.functional.gelu(pairs, approximate="tanh") * mask
        pairs = self.dropout(pairs + self.context(pairs.transpose(0, 1))[0].transpose(0, 1))
        roles = self.roles(pairs)
        weights = (roles.softmax(-1) * mask)[..., ARG1:].transpose(1, 2)
        # shape: (anchors, 2, hidden)
        arguments = weights @ pairs / (weights.sum(-1, keepdim=True) + 0.1)
        labels = self.labels(torch.cat([own, pairs[:, self._reach], arguments.flatten(1)], dim=1))
        presence, senses, types = labels.split(self._sizes, dim=1)
        return presence, roles, senses, types


@dataclass(frozen=True)
class GoldClauses:
    """A row for each EDU that shares its sentence with another."""

    anchors: np.ndarray
    in_sentence: np.ndarray
    presence: np.ndarray
    roles: np.ndarray
    senses: np.ndarray
    types: np.ndarray


@DocumentHead.register("clause_relations")
class ClauseRelationHead(DocumentHead):
    """Finds any number of relations in a sentence, with arguments that may have gaps.

    # Parameters

    reach : `int`, optional (default = `8`)
        How many EDUs from the start of Arg2 an argument can extend, each way.
    threshold : `float`, optional (default = `0.3`)
        A relation is kept when both its arguments are right with this probability.
    hidden_size : `int`, optional (default = `128`)
    dropout : `float`, optional (default = `0.2`)
    keep_linked : `bool`, optional (default = `False`)
        Also learn and score implicit relations that are linked to an explicit one.
    learn_explicit : `bool`, optional (default = `True`)
        Learn arguments and senses from explicit relations too. They are predicted only if they
        are in the `subset`.
    subset : `str`, optional (default = `"implicit-in-sentence"`)
        Which relations are predicted and scored: these, or `in-sentence`.
    """

    decoder_class = RelationDecoder

    def __init__(
        self,
        vocab: Vocabulary,
        input_dim: int,
        reach: int = 8,
        threshold: float = 0.3,
        hidden_size: int = 128,
        dropout: float = 0.2,
        keep_linked: bool = False,
        learn_explicit: bool = True,
        subset: str = IMPLICIT_IN_SENTENCE,
    ) -> None:
        super().__init__()
        if subset == ALL:
            raise ConfigurationError("clause_relations finds relations only inside sentences")
        self._subset = RelationSubset(subset, keep_linked)
        self._senses = vocabulary_labels(vocab, self._subset.namespace(SENSE_LABELS))
        self._types = vocabulary_labels(vocab, self._subset.namespace(TYPE_LABELS))
        if not self._senses:
            raise ModelError(f"the training data has no {self._subset.noun}")
        self.clauses = ClauseScorer(
            input_dim, hidden_size, reach, len(self._senses), len(self._types), dropout
        )
        self._reach = reach
        self._threshold = threshold
        self._learn_explicit = learn_explicit
        self.metric = RelationMetric(keep_linked, subset)

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        if not (example.document.has("relations") and example.document.edus):
            return None
        gold = self.cached(example, self._gold_clauses)
        if not len(gold.anchors):
            return None
        inputs = (
            new_tensor(vectors, array) for array in (example.edus, gold.anchors, gold.in_sentence)
        )
        presence, roles, senses, types = self.clauses(vectors, *inputs)
        # Every relation weighs the same, however few its document has.
        share = (gold.presence.any(axis=1).sum() / len(gold.anchors)).item()
        return 2 * nn.functional.binary_cross_entropy_with_logits(
            presence, new_tensor(vectors, gold.presence)
        ) + share * (
            3 * cross_entropy(roles, gold.roles)
            + cross_entropy(senses, gold.senses)
            + 0.2 * cross_entropy(types, gold.types)
        )

    def networks(self) -> dict[str, nn.Module]:
        return {"clauses": self.clauses}

    def sample_inputs(self, words: Tensor) -> dict[str, tuple[Tensor, ...]]:
        edus, in_sentence = [[0, 3], [3, 7], [7, 9]], same_sentence_mask(np.zeros(3), self._reach)
        return {
            "clauses": (
                words,
                new_tensor(words, edus),
                new_tensor(words, [1, 2]),
                new_tensor(words, in_sentence[1:]),
            )
        }

    def settings(self) -> dict[str, Any]:
        return {
            "senses": self._senses,
            "types": self._types,
            "reach": self._reach,
            "threshold": self._threshold,
        }

    def label_rows(self) -> LabelRows:
        kinds = {
            "presence": ["in subset", "explicit"],
            "senses": self._senses,
            "types": self._types,
        }
        return {"clauses.labels.3": kinds}

    def _gold_clauses(self, example: Example) -> GoldClauses:
        document, reach, count = example.document, self._reach, len(example.edus)
        in_sentence = same_sentence_mask(example.edu_sentences, reach)
        presence, roles = np.zeros((count, 2), np.float32), np.full(in_sentence.shape, IGNORED)
        senses: list[str | None] = [None] * count
        types: list[str | None] = [None] * count
        explicit = [
            (_EXPLICIT, relation)
            for relation in document.relations
            if self._learn_explicit
            and relation.type == "Explicit"
            and sentence_index(document.sentences, relation) is not None
        ]
        wanted = [(_IN_SUBSET, r) for r in self._subset(document)]
        edus = np.array(document.edus)
        for kind, relation in explicit + wanted:  # where two share an anchor, the later stays
            tags = np.select(
                [_mostly_in(edus, relation.arg2), _mostly_in(edus, relation.arg1)],
                [ARG2, ARG1],
                OUTSIDE,
            )
            if ARG1 in tags and ARG2 in tags:
                anchor = int(np.argmax(tags == ARG2))
                presence[anchor, kind] = 1
                near = np.pad(tags, reach)[anchor : anchor + 2 * reach + 1]
                roles[anchor] = np.where(in_sentence[anchor], near, IGNORED)
                senses[anchor], types[anchor] = (
                    relation.sense and level2(relation.sense),
                    relation.type,
                )
        roles[:, reach] = IGNORED
        rows = np.flatnonzero(in_sentence.sum(axis=1) > 1)
        sense_ids, type_ids = label_ids(self._senses, senses), label_ids(self._types, types)
        return GoldClauses(
            rows, in_sentence[rows], presence[rows], roles[rows], sense_ids[rows], type_ids[rows]
        )


def _mostly_in(edus: np.ndarray, argument: Sequence[Offsets]) -> np.ndarray:
    starts, ends = np.array(argument, np.int64).reshape(-1, 2).T
    overlaps = np.minimum(edus[:, 1:], ends) - np.maximum(edus[:, :1], starts)
    return 2 * overlaps.clip(0).sum(axis=1) > edus[:, 1] - edus[:, 0]
