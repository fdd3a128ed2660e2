"""What the layers' decoders share: the passage they read, and the networks they call."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from discourse_plugins.structures.span import Offsets

# A function of arrays. It runs a torch module in an archive, and an ONNX graph in the runtime.
Network = Callable[..., Sequence[np.ndarray]]


@dataclass(frozen=True)
class TrainedLayer:
    """All that decoding one layer needs. `settings` is plain JSON."""

    networks: Mapping[str, Network]
    settings: Mapping[str, Any] = field(default_factory=dict)
    weights: Mapping[str, np.ndarray] = field(default_factory=dict)


@dataclass(frozen=True)
class Passage:
    """Whole sentences from word `start` on. A text is decoded a passage at a time."""

    start: int
    vectors: np.ndarray  # shape: (words, dim)
    edus: np.ndarray  # shape: (edus, 2); ranges of rows of `vectors`
    edu_offsets: Sequence[Offsets]
    edu_sentences: np.ndarray  # shape: (edus,); the number of each EDU's sentence in the text


def softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
