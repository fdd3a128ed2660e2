"""Relations inside sentences, from scores on clauses.

Each EDU is asked whether an Arg2 starts at it. If so, every EDU near it in the sentence is
tagged Arg1, Arg2 or neither. So a sentence can hold several relations, and an argument can
have gaps.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

import numpy as np

from discourse_plugins.decoding.decoder import Decoder, register_decoder
from discourse_plugins.decoding.passages import Passage, TrainedLayer, softmax
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.span import Offsets, Span

OUTSIDE, ARG1, ARG2 = CLAUSE_ROLES = range(3)


def same_sentence_mask(edu_sentences: np.ndarray, reach: int) -> np.ndarray:
    """For each EDU, which of those from `reach` before to `reach` after it are in its sentence."""
    padded = np.pad(edu_sentences, reach, constant_values=-1)
    return np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1) == edu_sentences[:, None]


def best_roles(scores: np.ndarray, in_sentence: np.ndarray) -> tuple[np.ndarray, float]:
    """The likeliest role of each EDU around an anchor, and the probability of all of them.

    The anchor is the middle row, and starts Arg2. At least one EDU is given to Arg1.
    """
    middle = len(scores) // 2
    probabilities = softmax(scores.astype(np.float64))
    probabilities[:middle, ARG2] = -1
    probabilities[~in_sentence] = 1, -1, -1
    probabilities[middle] = -1, -1, 1
    roles = probabilities.argmax(axis=1)
    if ARG1 not in roles:
        roles[np.argmax(probabilities[:, ARG1] / probabilities.max(axis=1))] = ARG1
    return roles, float(probabilities[np.arange(len(roles)), roles].prod())


@register_decoder
class RelationDecoder(Decoder):
    """Keeps a relation when the probability that both its arguments are right is high enough."""

    type = "clause_anchors"
    provides = ("relations",)
    requires = ("sentences", "edus")

    def __init__(self, trained: TrainedLayer, words: Words, document: Document) -> None:
        super().__init__(trained, words, document)
        self._relations: list[Relation] = []

    @classmethod
    def labels(cls, settings: Mapping[str, Any]) -> dict[str, list[str]]:
        return {kind: list(settings[kind]) for kind in ("types", "senses")}

    def read(self, passage: Passage) -> None:
        if not len(passage.edus):
            return
        settings = self.trained.settings
        in_sentence = same_sentence_mask(passage.edu_sentences, settings["reach"])
        anchors = np.flatnonzero(in_sentence.sum(axis=1) > 1)
        if not len(anchors):
            return
        presence, role_scores, sense_scores, type_scores = self.trained.networks["clauses"](
            passage.vectors, passage.edus, anchors, in_sentence[anchors]
        )
        likelihoods = softmax(np.stack([presence[:, 0], np.zeros(len(presence))], axis=1))[:, 0]
        for row in np.flatnonzero(likelihoods >= settings["threshold"]).tolist():
            roles, probability = best_roles(role_scores[row], in_sentence[anchors[row]])
            probability *= float(likelihoods[row])
            if probability >= settings["threshold"]:
                senses = softmax(sense_scores[row])
                first = int(anchors[row]) - settings["reach"]
                relation = Relation(
                    type=settings["types"][type_scores[row].argmax()],
                    arg1=_argument(roles == ARG1, first, passage.edu_offsets),
                    arg2=_argument(roles == ARG2, first, passage.edu_offsets),
                    sense=settings["senses"][senses.argmax()],
                    confidence=probability * float(senses.max()),
                )
                self._relations.append(relation)

    def finish(self, analysed: Document) -> dict[str, list[Relation]]:
        return {"relations": self._relations}


def _argument(is_member: np.ndarray, first: int, edus: Sequence[Offsets]) -> tuple[Span, ...]:
    runs = groupby(range(len(is_member)), key=is_member.__getitem__)
    members = [list(run) for member, run in runs if member]
    return tuple(Span(edus[first + run[0]][0], edus[first + run[-1]][1]) for run in members)
