"""What an Instance carries beside its tokens: the Document, and the labels in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from allennlp.data import Instance
from allennlp.data.fields import MetadataField, TextField

from discourse_plugins.decoding.segments import NEW_SENTENCE, given_labels
from discourse_plugins.inputs.languages import ENGLISH
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.imitation import Lesson
from discourse_plugins.modules.wordpiece_indexer import DocumentTokens
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers import LAYERS

# Names that end in "labels" or "tags" get no padding or unknown entry in AllenNLP's vocabulary.
LAYER_LABELS = "layer_labels"
LANGUAGE_LABELS = "language_labels"
# Among LAYER_LABELS where some document's sentences are its corpus's own, and not a rule's.
ANNOTATED_SENTENCES = "annotated sentences"


def corpus_namespace(corpus: str, namespace: str) -> str:
    """Where a vocabulary keeps the labels of one corpus among several."""
    return f"{corpus}.{namespace}"


@dataclass(eq=False)
class Example:
    """A document with what the heads need to know about it.

    A gold document is learnt from and scored against. Any other is a user's input, whose layers
    are kept. A filler is a repeat that gives distributed workers equally many documents, and no
    metric counts it. `corpus` and `weight` are set where a run has several corpora.
    """

    document: Document
    words: Words
    is_gold: bool
    is_filler: bool = False
    has_rule_sentences: bool = False
    language: str = ENGLISH
    corpus: str | None = None
    weight: float = 1.0
    cache: dict[Any, Any] = field(default_factory=dict)  # results that a module reuses
    lessons: dict[Any, Lesson] = field(default_factory=dict)  # by head, set by a student model
    given: Document = field(init=False)  # the layers that the model may see, set by the model

    @property
    def annotated(self) -> Document:
        """The document with only what its corpus annotates, which is what scores may use."""
        return self.document.replace(sentences=None) if self.has_rule_sentences else self.document

    @cached_property
    def edus(self) -> np.ndarray:
        """Each EDU's range of words."""
        return self.words.covering(self.document.edus)

    @cached_property
    def edu_sentences(self) -> np.ndarray:
        labels = given_labels(self.words, self.document)
        return np.cumsum(labels == NEW_SENTENCE)[self.edus[:, 0]]


class ExampleField(MetadataField):
    """Passes an Example to the model, and counts its labels into the vocabulary."""

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        example = self.metadata
        for namespace, label in _labels(example):
            counter[namespace][label] += 1
            if example.corpus:
                counter[corpus_namespace(example.corpus, namespace)][label] += 1

    def __len__(self) -> int:
        return 1

    def __str__(self) -> str:
        return repr(self.metadata.document)


def document_instance(document: Document, is_gold: bool, **details: Any) -> Instance:
    """`details` are the further fields of its Example."""
    words = Words(document.text)
    return Instance(
        {
            "text": TextField(DocumentTokens(words, document)),
            "examples": ExampleField(Example(document, words, is_gold, **details)),
        }
    )


def _labels(example: Example) -> Iterator[tuple[str, str]]:
    document = example.document
    yield LANGUAGE_LABELS, example.language
    yield LAYER_LABELS, "text"
    if document.sentences and not example.has_rule_sentences:
        yield LAYER_LABELS, ANNOTATED_SENTENCES
    for layer in document.layers:
        if getattr(document, layer):
            yield LAYER_LABELS, layer
            yield from LAYERS[layer].labels(document)
