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
    """Whole sentences from word `start` on, or a part of a very long one that the user gave.

    A text is decoded a passage at a time.
    """

    start: int
    vectors: np.ndarray  # shape: (words, dim)
    edus: np.ndarray  # shape: (edus, 2); ranges of rows of `vectors`
    edu_offsets: Sequence[Offsets]
    edu_sentences: np.ndarray  # shape: (edus,); the number of each EDU's sentence in the text

    def last(self, edu_count: int) -> Passage:
        """Its end, from the first of its last `edu_count` EDUs on."""
        kept = slice(-edu_count, None)
        cut = int(self.edus[kept][0, 0])
        return Passage(
            self.start + cut,
            self.vectors[cut:].copy(),
            self.edus[kept] - cut,
            self.edu_offsets[kept],
            self.edu_sentences[kept],
        )

    def after(self, earlier: Passage) -> Passage:
        """The two as one passage, or this one alone if there are words between them."""
        if earlier.start + len(earlier.vectors) != self.start:
            return self
        return Passage(
            earlier.start,
            np.concatenate([earlier.vectors, self.vectors]),
            np.concatenate([earlier.edus, self.edus + len(earlier.vectors)]),
            [*earlier.edu_offsets, *self.edu_offsets],
            np.concatenate([earlier.edu_sentences, self.edu_sentences]),
        )


def network_input(array: np.ndarray) -> np.ndarray:
    """Networks take 64-bit integers, and before NumPy 2 the default on Windows has 32 bits."""
    return array.astype(np.int64, copy=False) if array.dtype.kind == "i" else array


def softmax(scores: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return weights / weights.sum(axis=-1, keepdims=True)
