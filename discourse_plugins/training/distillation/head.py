"""The head that teaches a student's encoder to imitate its teacher's."""

from functools import cached_property
from pathlib import Path

import numpy as np
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.errors import ModelError
from discourse_plugins.modules.heads.head import DocumentHead, new_tensor
from discourse_plugins.training.distillation.labelling import VECTORS, vectors_file

_TEXTS_FOR_STATISTICS = 50


@DocumentHead.register("teacher_vectors")
class TeacherVectorHead(DocumentHead):
    """Learns to predict a teacher's vector for each word from the student's.

    A label says only what the teacher chose. Its vectors also hold what it nearly chose, and they
    give a target at every word. A text that the teacher has not read gives no loss.

    # Parameters

    labelled : `str`
        The folder that `python -m discourse_plugins.training.distillation` filled.
    teacher_dim : `int`, optional (default = `768`)
        The size of the teacher's vectors.
    """

    is_inherited = False

    def __init__(self, input_dim: int, labelled: str, teacher_dim: int = 768) -> None:
        super().__init__()
        self.projection = nn.Linear(input_dim, teacher_dim)
        self._folder = Path(labelled)

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        if not self.training:
            return None
        mean, deviation = self._statistics
        file = vectors_file(self._folder, example.document.text)
        if not file.exists():
            return None
        targets = new_tensor(vectors, (np.load(file) - mean) / deviation)
        return nn.functional.mse_loss(self.projection(vectors), targets)

    @cached_property
    def _statistics(self) -> tuple[np.ndarray, np.ndarray]:
        """Each channel's mean and deviation. Unscaled, a few large ones would be all the loss."""
        files = sorted((self._folder / VECTORS).glob("*.npy"))[:_TEXTS_FOR_STATISTICS]
        if not files:
            raise ModelError("there are no vectors of a teacher here", file=self._folder)
        sample = np.concatenate([np.load(file) for file in files]).astype(np.float32)
        if sample.shape[1] != self.projection.out_features:
            raise ModelError(
                f"the teacher's vectors have {sample.shape[1]} channels",
                remedy="Give that number as the head's `teacher_dim`.",
                file=self._folder,
            )
        return sample.mean(axis=0), sample.std(axis=0) + np.float32(1e-3)
