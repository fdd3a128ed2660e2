"""The loss that teaches a head its teacher's probabilities (Hinton et al., 2015)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import torch
from torch import Tensor, nn

Head = TypeVar("Head")
# Logits over the labels in their last dimension, with their weight in the head's loss.
Choices = Sequence[tuple[float, Tensor]]


@dataclass(frozen=True)
class Lesson(Generic[Head]):
    """A teacher's head, and the teacher's word vectors for one document."""

    head: Head
    vectors: Tensor
    weight: float
    temperature: float

    def loss(self, own: Choices, ask: Callable[[Head, Tensor], Choices]) -> Tensor:
        """How far a student's choices are from those that `ask` gets from the teacher."""
        with torch.no_grad():
            taught = ask(self.head, self.vectors)
        losses = [
            weight * self._divergence(logits, wanted)
            for (weight, logits), (_, wanted) in zip(own, taught, strict=True)
        ]
        return self.weight * torch.stack(losses).sum()

    def _divergence(self, logits: Tensor, wanted: Tensor) -> Tensor:
        own, taught = ((each / self.temperature).log_softmax(-1) for each in (logits, wanted))
        total = nn.functional.kl_div(own, taught, reduction="sum", log_target=True)
        # The square keeps the gradient's size the same at any temperature.
        return self.temperature**2 * total / max(1, logits.shape[:-1].numel())
