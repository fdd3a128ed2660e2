"""Parts of speech and the like, as training targets that teach a small encoder syntax."""

from typing import Any

import numpy as np
from allennlp.data import Vocabulary
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.possessives import POSSESSIVE_TAG, PossessiveDecoder
from discourse_plugins.modules.heads.head import (
    IGNORED,
    DocumentHead,
    LabelRows,
    cross_entropy,
    label_ids,
    vocabulary_labels,
)
from discourse_plugins.modules.imitation import Choices
from discourse_plugins.structures.layers.syntax import word_tag_namespace


@DocumentHead.register("word_tags")
class WordTagHead(DocumentHead):
    """Learns to tag words from a corpus's `word_tags`. That teaches the encoder syntax.

    # Parameters

    names : `list[str]`
        The kinds of tag to learn, such as `xpos`. Any that the training data lacks is skipped.
    possessives : `bool`, optional (default = `False`)
        Give the layer `possessives`, if the data's `xpos` has the Penn Treebank's tags. Otherwise
        the head has no output, and the runtime does not hold it.
    """

    def __init__(
        self, vocab: Vocabulary, input_dim: int, names: list[str], possessives: bool = False
    ) -> None:
        super().__init__()
        tags = {name: vocabulary_labels(vocab, word_tag_namespace(name)) for name in names}
        self._tags = {name: known for name, known in tags.items() if known}
        self.scorers = nn.ModuleDict(
            {name: nn.Linear(input_dim, len(known)) for name, known in self._tags.items()}
        )
        if possessives and POSSESSIVE_TAG in self._tags.get("xpos", ()):
            self.decoder_class = PossessiveDecoder

    @property
    def target_layers(self) -> tuple[str, ...]:
        return ("word_tags",)

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        if self._tags and (lesson := example.lessons.get(self)):
            return lesson.loss(self._choices(vectors), WordTagHead._choices)
        targets = self.cached(example, self._targets)
        losses = [cross_entropy(self.scorers[name](vectors), targets[name]) for name in targets]
        return sum(losses[1:], losses[0]) / len(losses) if losses else None

    def networks(self) -> dict[str, nn.Module]:
        return {"tags": self.scorers["xpos"]}

    def sample_inputs(self, words: Tensor) -> dict[str, tuple[Tensor, ...]]:
        return {"tags": (words,)}

    def settings(self) -> dict[str, Any]:
        return {"tags": self._tags["xpos"]} if self.decoder_class else {}

    def label_rows(self) -> LabelRows:
        return {f"scorers.{name}": {"tags": known} for name, known in self._tags.items()}

    def _choices(self, vectors: Tensor) -> Choices:
        return [(1 / len(self.scorers), scorer(vectors)) for scorer in self.scorers.values()]

    def _targets(self, example: Example) -> dict[str, np.ndarray]:
        """A corpus token's tag goes to the first of our words that it touches."""
        document, targets = example.document, {}
        places, tokens = np.unique(example.words.covering(document.words)[:, 0], return_index=True)
        for name, known in self._tags.items():
            if name in document.word_tags:
                targets[name] = np.full(len(example.words), IGNORED)
                targets[name][places] = label_ids(known, document.word_tags[name])[tokens]
        return targets
