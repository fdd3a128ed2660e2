"""The base class of heads, which are the parts of a model that sit on its encoder."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np
import torch
from allennlp.common import Registrable
from allennlp.data import Vocabulary
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.decoder import Decoder
from discourse_plugins.decoding.passages import Network, TrainedLayer, network_input
from discourse_plugins.inputs.words import Words
from discourse_plugins.metrics.layers import DocumentMetric
from discourse_plugins.structures.document import Document

IGNORED = -100  # cross_entropy skips this target
Targets = TypeVar("Targets")
LabelRows = dict[str, dict[str, list[str]]]


class DocumentHead(nn.Module, Registrable):
    """Learns one task from a document's word vectors.

    `decoder_class` turns the head's scores into layers. It is None for an auxiliary head, which
    only helps to train the encoder. The decoder can use only the head's `networks`, `settings`
    and `weights`, and those are what an export holds.
    """

    decoder_class: type[Decoder] | None = None
    metric: DocumentMetric | None = None
    needs_clusters = False
    # Whether a run that starts from this model's export gets this head too.
    is_inherited = True

    @property
    def layer(self) -> str | None:
        """The main layer that it predicts."""
        return self.decoder_class.provides[0] if self.decoder_class else None

    @property
    def target_layers(self) -> tuple[str, ...] | None:
        """The layers that it learns from, or None if it may learn from any document."""
        return self.decoder_class.provides if self.decoder_class else None

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        """The loss on one document, or None if it does not annotate what this head learns."""
        raise NotImplementedError

    def networks(self) -> dict[str, nn.Module]:
        """The modules that the decoder calls, by name. Each is exported as an ONNX graph."""
        return {}

    def sample_inputs(self, words: Tensor) -> dict[str, tuple[Tensor, ...]]:
        """Arguments to trace each network with, given vectors for a few dozen words."""
        return {}

    def settings(self) -> dict[str, Any]:
        """The JSON values that the decoder needs, such as the labels."""
        return {}

    def weights(self) -> dict[str, np.ndarray]:
        """The arrays that the decoder computes with itself, in NumPy."""
        return {}

    def label_rows(self) -> LabelRows:
        """The modules or parameters that have a row for each label, so that fine-tuning can add
        rows. For each one's name: the kinds of label in it, and each kind's labels, in row order.

        For example, `{"scorer.output": {"senses": ["Cause", "Contrast"], "types": ["Implicit"]}}`.
        """
        return {}

    def trained_layer(self) -> TrainedLayer:
        device = next(self.parameters()).device
        networks = {name: _on_arrays(module, device) for name, module in self.networks().items()}
        return TrainedLayer(networks, self.settings(), self.weights())

    def decoder(self, vectors: Tensor, words: Words, document: Document) -> Decoder:
        assert self.decoder_class
        return self.decoder_class(self.trained_layer(), words, document)

    def score(self, example: Example, predicted: Document) -> None:
        """Add a gold example to the metric, if it has this head's layer."""
        if self.metric and self.layer and example.document.has(self.layer):
            self.metric([example.document], [predicted])

    def cached(self, example: Example, work_out: Callable[[Example], Targets]) -> Targets:
        """The result of `work_out`, which is computed once for an example and not every epoch."""
        if self not in example.cache:
            example.cache[self] = work_out(example)
        return example.cache[self]


def _on_arrays(module: nn.Module, device: torch.device) -> Network:
    @torch.no_grad()
    def network(*arrays: np.ndarray) -> Sequence[np.ndarray]:
        outputs = module(*(torch.tensor(network_input(array), device=device) for array in arrays))
        outputs = outputs if isinstance(outputs, tuple) else (outputs,)
        return [output.cpu().numpy() for output in outputs]

    return network


def new_tensor(vectors: Tensor, values: Any) -> Tensor:
    """The values as a tensor on the vectors' device."""
    return torch.tensor(network_input(np.asarray(values))).to(vectors.device, non_blocking=True)


def vocabulary_labels(vocab: Vocabulary, namespace: str) -> list[str]:
    if namespace not in vocab.get_namespaces():
        return []
    return [
        vocab.get_token_from_index(i, namespace) for i in range(vocab.get_vocab_size(namespace))
    ]


def label_ids(labels: Sequence[str], wanted: Sequence[str | None]) -> np.ndarray:
    """The index of each wanted label, or IGNORED for one that is not among `labels`."""
    ids: dict[str | None, int] = {label: number for number, label in enumerate(labels)}
    return np.array([ids.get(label, IGNORED) for label in wanted], np.int64)


def cross_entropy(scores: Tensor, targets: np.ndarray, smoothing: float = 0.0) -> Tensor:
    """The mean over targets that are not IGNORED, and zero if all are."""
    total = nn.functional.cross_entropy(
        scores.flatten(0, -2),
        new_tensor(scores, targets.ravel()),
        reduction="sum",
        label_smoothing=smoothing,
    )
    return total / max(1, int((targets != IGNORED).sum()))
