"""Parts of speech and the like, as training targets that teach a small encoder syntax."""

import numpy as np
from allennlp.data import Vocabulary
from torch import Tensor, nn

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.modules.heads.head import (
    IGNORED,
    DocumentHead,
    LabelRows,
    cross_entropy,
    label_ids,
    vocabulary_labels,
)
from discourse_plugins.structures.layers.syntax import word_tag_namespace


@DocumentHead.register("word_tags")
class WordTagHead(DocumentHead):
    """Learns to tag words from a corpus's `word_tags`. It trains the encoder, and has no output.

    # Parameters

    names : `list[str]`
        The kinds of tag to learn, such as `xpos`. Any that the training data lacks is skipped.
    """

    def __init__(self, vocab: Vocabulary, input_dim: int, names: list[str]) -> None:
        super().__init__()
        tags = {name: vocabulary_labels(vocab, word_tag_namespace(name)) for name in names}
        self._tags = {name: known for name, known in tags.items() if known}
        self.scorers = nn.ModuleDict(
            {name: nn.Linear(input_dim, len(known)) for name, known in self._tags.items()}
        )

    @property
    def target_layers(self) -> tuple[str, ...]:
        return ("word_tags",)

    def loss(self, vectors: Tensor, example: Example) -> Tensor | None:
        targets = self.cached(example, self._targets)
        losses = [cross_entropy(self.scorers[name](vectors), targets[name]) for name in targets]
        return sum(losses[1:], losses[0]) / len(losses) if losses else None

    def label_rows(self) -> LabelRows:
        return {f"scorers.{name}": {"tags": known} for name, known in self._tags.items()}

    def _targets(self, example: Example) -> dict[str, np.ndarray]:
        """A corpus token's tag goes to the first of our words that it touches."""
        document, targets = example.document, {}
        places, tokens = np.unique(example.words.covering(document.words)[:, 0], return_index=True)
        for name, known in self._tags.items():
            if name in document.word_tags:
                targets[name] = np.full(len(example.words), IGNORED)
                targets[name][places] = label_ids(known, document.word_tags[name])[tokens]
        return targets
