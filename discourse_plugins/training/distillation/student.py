"""A joint model whose heads also learn the probabilities of a teacher's heads."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError
from allennlp.models import Model
from torch import Tensor

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.models.joint import JointModel
from discourse_plugins.modules.heads.head import DocumentHead, new_tensor
from discourse_plugins.modules.imitation import Lesson
from discourse_plugins.training.distillation.labelling import check_teacher, vectors_file
from discourse_plugins.training.fine_tuning.label_rows import load_head
from discourse_plugins.training.fine_tuning.source import Source


@Model.register("student")
class StudentModel(JointModel):
    """On a text that the teacher labelled, each head imitates the teacher's head of its name.

    The teacher's heads run on its stored vectors, so its encoder is never run again. Only
    training needs the teacher. The other arguments are `joint`'s.

    # Parameters

    labelled : `str`
        The folder that `python -m discourse_plugins.training.distillation` filled.
    teacher : `str`, optional (default = `"large"`)
        The exported model that filled it. Its heads must have the sizes of the student's.
    imitation_weight : `float`, optional (default = `1.0`)
        The weight of the teacher's probabilities beside its labels.
    temperature : `float`, optional (default = `2.0`)
        Above 1, the labels that the teacher thought unlikely count for more.
    """

    def __init__(
        self,
        labelled: str,
        teacher: str = "large",
        imitation_weight: float = 1.0,
        temperature: float = 2.0,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if imitation_weight < 0 or temperature <= 0:
            raise ConfigurationError("imitation_weight must be 0 or more, and temperature above 0")
        self._folder = Path(labelled)
        self._teacher = teacher
        self._imitation_weight = imitation_weight
        self._temperature = temperature

    def _loss(
        self, vectors: Sequence[Tensor], examples: Sequence[Example], tasks: Sequence[str] | None
    ) -> Tensor:
        for own, example in zip(vectors, examples, strict=True):
            file = vectors_file(self._folder, example.document.text)
            if self.training and self._imitation_weight and file.exists():
                taught = new_tensor(own, np.load(file).astype(np.float32))
                example.lessons = {
                    self.heads[name]: Lesson(
                        head.to(own.device), taught, self._imitation_weight, self._temperature
                    )
                    for name, head in self._teacher_heads.items()
                }
        return super()._loss(vectors, examples, tasks)

    @cached_property
    def _teacher_heads(self) -> dict[str, DocumentHead]:
        """Each is built with the student's labels, so that their scores are in one order.

        A plain dict keeps them out of the student's parameters and its archive.
        """
        check_teacher(self._folder, self._teacher)
        source = Source(self._teacher, None)
        weights, heads = source.weights(), {}
        for name, config in self.head_configs.items():
            if name in source.heads:
                heads[name] = DocumentHead.from_params(
                    Params(config).duplicate(),
                    vocab=self.head_vocabularies[name],
                    input_dim=source.output_dim,
                ).eval()
                load_head(name, heads[name], weights, source.heads[name]["label_rows"])
        return heads
