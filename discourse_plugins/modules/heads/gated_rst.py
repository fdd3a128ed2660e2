"""The MultiTask parser's head."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from allennlp.data import Vocabulary
from torch import Tensor

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.decoder import Decoder
from discourse_plugins.decoding.state_features import StateFeatures
from discourse_plugins.decoding.trees import StateScores, TreeDecoder
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.gates import NodeGate
from discourse_plugins.modules.heads.head import DocumentHead, new_tensor
from discourse_plugins.modules.heads.rst import RstHead
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.transitions import State


@DocumentHead.register("gated_rst")
class GatedRstHead(RstHead):
    """The `rst` head, with S2, S1 and Q1 gated by the clusters that they share."""

    needs_clusters = True

    def __init__(self, vocab: Vocabulary, input_dim: int, **kwargs: Any) -> None:
        super().__init__(vocab, input_dim, **kwargs)
        self.node_gate = NodeGate(input_dim, self.node_dim)

    def gated(
        self, nodes: Tensor, states: Sequence[State], vectors: Tensor, example: Example
    ) -> Tensor:
        mentions = _mention_words(vectors, example.words, example.given)
        return _apply(self.node_gate, nodes, states, mentions)

    def decoder(self, vectors: Tensor, words: Words, document: Document) -> Decoder:
        # States come one at a time, which a CPU scores faster than a GPU.
        head = copy.deepcopy(self).cpu() if vectors.is_cuda else self
        mentions = _mention_words(vectors.cpu(), words, document)

        class GatedTreeDecoder(TreeDecoder):
            def scores(self, edus: np.ndarray, features: StateFeatures) -> StateScores:
                edu_vectors = torch.from_numpy(edus).float()

                def score(state: State) -> np.ndarray:
                    nodes = head.node_vectors(edu_vectors, [state])
                    nodes = _apply(head.node_gate, nodes, [state], mentions)
                    *logits, hidden = head.scorer(nodes, torch.tensor([features(state)]))
                    if head.fine_scorer is not None:
                        logits.append(head.fine_scorer(hidden))
                    return torch.cat(logits, dim=1)[0].numpy()

                return score

        return GatedTreeDecoder(self.trained_layer(), words, document)


def _mention_words(vectors: Tensor, words: Words, document: Document) -> tuple[Tensor, ...]:
    """The vector, the EDU and the cluster of each word in a mention."""
    members = {
        (word, number)
        for number, cluster in enumerate(document.clusters)
        for first, end in words.covering(cluster).tolist()
        for word in range(first, end)
    }
    if not members:
        return ()
    places, clusters = np.array(sorted(members)).T
    edus = np.searchsorted(words.covering(document.edus)[:, 0], places, "right") - 1
    return (
        vectors[new_tensor(vectors, places)],
        new_tensor(vectors, edus),
        new_tensor(vectors, np.unique(clusters, return_inverse=True)[1]),
    )


def _apply(
    gate: NodeGate, nodes: Tensor, states: Sequence[State], mentions: tuple[Tensor, ...]
) -> Tensor:
    if not mentions:
        return nodes
    spans = [[(node.start, node.end) if node else (0, 0) for node in s.window()] for s in states]
    return gate(nodes, new_tensor(nodes, spans), *mentions)
