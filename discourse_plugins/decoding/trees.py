"""Greedy shift-reduce decoding."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, Protocol

import numpy as np

from discourse_plugins.decoding.blocks import tree_constraints
from discourse_plugins.decoding.decoder import Decoder, register_decoder
from discourse_plugins.decoding.passages import Passage, TrainedLayer, softmax
from discourse_plugins.decoding.state_features import ROLES, StateFeatures, role_edus
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.transitions import ACTIONS, REDUCES, SHIFT, Constraints, State
from discourse_plugins.structures.tree import NUCLEARITIES, RstNode

_EDUS_A_BLOCK = 64
_BLOCKS_KEPT = 32
# What GUM calls the relation of a heading to its section, as a class and in full.
_HEADING_LABELS = ("organization", "organization-heading")


class StateScores(Protocol):
    def __call__(self, state: State) -> np.ndarray:
        """The four action scores, then a score for each relation, then one for each fine label."""


class TableScores:
    """The parser's classifiers, computed in NumPy.

    Their first layer is linear, so each EDU's contribution to it is computed once and then reused
    in every state that has this EDU.
    """

    def __init__(self, layer: TrainedLayer, edus: np.ndarray, features: StateFeatures) -> None:
        self._output, self._output_bias = _output_layer(layer.weights)
        self._features = features
        self._roles = [ROLES.index(role) for role in layer.settings["roles"]]
        count, values, _ = layer.weights["features"].shape
        self._feature_rows = layer.weights["features"].reshape(count * values, -1)
        self._first_rows = np.arange(count) * values
        self._block = lru_cache(_BLOCKS_KEPT)(partial(_project_block, edus, layer.weights["edus"]))

    def __call__(self, state: State) -> np.ndarray:
        hidden = self._feature_rows.take(self._first_rows + self._features(state), axis=0).sum(0)
        for place, edu in enumerate(role_edus(state, self._roles)):
            if edu >= 0:
                hidden += self._block(edu // _EDUS_A_BLOCK)[edu % _EDUS_A_BLOCK, place]
        hidden *= 0.5 + 0.5 * np.tanh(hidden * (0.7978845608 + 0.0356774081 * hidden * hidden))
        return self._output @ hidden + self._output_bias


def _output_layer(weights: Mapping[str, np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    matrix, bias = weights["output"], weights["output_bias"]
    if "fine_output" not in weights:
        return matrix, bias
    # Fine labels are scored from the second half of the hidden layer, as relations are.
    fine = np.hstack([np.zeros_like(weights["fine_output"]), weights["fine_output"]])
    return np.vstack([matrix, fine]), np.append(bias, weights["fine_output_bias"])


def _project_block(edus: np.ndarray, weights: np.ndarray, number: int) -> np.ndarray:
    block = edus[number * _EDUS_A_BLOCK : (number + 1) * _EDUS_A_BLOCK]
    # shape: (edus, places, hidden)
    return (block @ weights.reshape(len(weights), -1)).reshape(len(block), *weights.shape[1:])


def walk(
    edu_count: int,
    score: StateScores,
    choose: Callable[[list[float]], int],
    constraints: Constraints | None = None,
) -> Iterator[tuple[State, int, float, np.ndarray]]:
    """Run the parser to the end, and yield each state in which a reduce is legal.

    With the state come the chosen action, its probability and the relation scores. `choose` picks
    the action, given a probability for each one, which is zero for those that are illegal.
    """
    state = State(edu_count, constraints=constraints)
    while legal := state.legal_actions():
        action = SHIFT
        if legal != (SHIFT,):
            scores = score(state)
            logits = scores[: len(ACTIONS)].tolist()
            best = max(logits[a] for a in legal)
            weights = [math.exp(logits[a] - best) if a in legal else 0.0 for a in ACTIONS]
            total = sum(weights)
            action = choose([weight / total for weight in weights])
            yield state, action, weights[action] / total, scores[len(ACTIONS) :]
        state = state.after(action)


def parse(
    edu_count: int,
    score: StateScores,
    settings: Mapping[str, Any],
    constraints: Constraints | None = None,
) -> list[RstNode]:
    """The nodes of the tree that the parser builds by taking the best action in each state.

    A node gets the best of the relations that occurred with its nuclearity in training, and the
    best fine label in that relation's class. If the model has a relation for headings, a heading
    always gets it, with a confidence of 1.
    """
    labels = settings["labels"]
    heading_label = next((label for label in labels if label.lower() in _HEADING_LABELS), None)
    fine_labels = [label.lower() for label in settings.get("fine_labels", ())]
    fine_heading_label = _HEADING_LABELS[1] if _HEADING_LABELS[1] in fine_labels else None
    allowed = [np.array(ids or range(len(labels))) for ids in settings["labels_by_nuclearity"]]
    choose = _shift_or_best_reduce if settings["pool_reduces"] else _best_action
    nodes = []
    for state, action, probability, scores in walk(edu_count, score, choose, constraints):
        if action != SHIFT and heading_label and state.joins_heading():
            node = state.node(action, heading_label, 1.0)
            nodes.append(replace(node, fine_relation=fine_heading_label))
        elif action != SHIFT:
            relation_scores, fine_scores = scores[: len(labels)], scores[len(labels) :]
            choices = allowed[action - 1]
            label = choices[relation_scores[choices].argmax()]
            confidence = probability * float(softmax(relation_scores)[label])
            node = state.node(action, labels[label], confidence)
            if fine_labels and (in_class := settings["fine_labels_by_class"][label]):
                best = max(in_class, key=fine_scores.__getitem__)
                node = replace(node, fine_relation=fine_labels[best])
            nodes.append(node)
    return nodes


def _best_action(probabilities: list[float]) -> int:
    return max(ACTIONS, key=probabilities.__getitem__)


def _shift_or_best_reduce(probabilities: list[float]) -> int:
    return SHIFT if probabilities[SHIFT] > 0.5 else max(REDUCES, key=probabilities.__getitem__)


@register_decoder
class TreeDecoder(Decoder):
    """Keeps a vector for each EDU, and builds one tree over them all at the end."""

    type = "shift_reduce"
    provides = ("rst",)
    requires = ("sentences", "edus")

    def __init__(self, trained: TrainedLayer, words: Words, document: Document) -> None:
        super().__init__(trained, words, document)
        self._edus: list[np.ndarray] = []
        self._edu_words: list[np.ndarray] = []
        self._sentences: list[int] = []
        self._paragraphs: list[int] = []

    @classmethod
    def labels(cls, settings: Mapping[str, Any]) -> dict[str, list[str]]:
        """The relations that each nuclearity may have."""
        labels, allowed = settings["labels"], settings["labels_by_nuclearity"]
        return {
            nuclearity: [labels[id] for id in ids] or list(labels)
            for nuclearity, ids in zip(NUCLEARITIES, allowed, strict=True)
        }

    def read(self, passage: Passage) -> None:
        if len(passage.edus):
            (edus,) = self.trained.networks["edus"](passage.vectors, passage.edus)
            # Half precision saves memory, since every EDU's vector is kept until the end.
            self._edus.append(edus.astype(np.float16))
            self._sentences += passage.edu_sentences.tolist()
            self._edu_words.append(passage.start + passage.edus)
            self._paragraphs += self.words.paragraph_numbers[self._edu_words[-1][:, 0]].tolist()

    def finish(self, analysed: Document) -> dict[str, list[RstNode]]:
        if not self._edus:
            return {"rst": []}
        settings = self.trained.settings
        features = StateFeatures(self._sentences, self._paragraphs, settings["size_features"])
        edus, self._edus = np.concatenate(self._edus), []
        constraints = tree_constraints(self.words, self.document, np.concatenate(self._edu_words))
        return {"rst": parse(len(edus), self.scores(edus, features), settings, constraints)}

    def scores(self, edus: np.ndarray, features: StateFeatures) -> StateScores:
        return TableScores(self.trained, edus, features)
