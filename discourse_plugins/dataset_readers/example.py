"""What an Instance carries beside its tokens: the Document, and the labels in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from allennlp.data import Instance
from allennlp.data.fields import MetadataField, TextField

from discourse_plugins.decoding.segments import NEW_SENTENCE, given_labels
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.wordpiece_indexer import DocumentTokens
from discourse_plugins.structures.annotated_tree import binarise
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.intra_sentential import intra_sentential
from discourse_plugins.structures.relation import level2

# Names that end in "labels" or "tags" get no padding or unknown entry in AllenNLP's vocabulary.
LAYER_LABELS = "layer_labels"
RST_LABELS = "rst_labels"
RST_PAIR_LABELS = "rst_nuclearity_labels"
RST_FINE_LABELS = "rst_fine_labels"
SENSE_LABELS = "sense_labels"
TYPE_LABELS = "relation_type_labels"


def word_tag_namespace(name: str) -> str:
    return f"{name}_tags"


@dataclass(eq=False)
class Example:
    """A gold document is scored and learnt from; any other is a user's input, and is kept.

    A filler only evens out the workers' shards, and counts in no metric.
    """

    document: Document
    words: Words
    is_gold: bool
    is_filler: bool = False
    cache: dict[Any, Any] = field(default_factory=dict)  # what a module works out once
    given: Document = field(init=False)  # what the model may see; it sets this itself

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
        for namespace, label in _labels(self.metadata.document):
            counter[namespace][label] += 1

    def __len__(self) -> int:
        return 1

    def __str__(self) -> str:
        return repr(self.metadata.document)


def document_instance(document: Document, is_gold: bool, is_filler: bool = False) -> Instance:
    words = Words(document.text)
    return Instance(
        {
            "text": TextField(DocumentTokens(words, document)),
            "examples": ExampleField(Example(document, words, is_gold, is_filler)),
        }
    )


def _labels(document: Document) -> Iterator[tuple[str, str]]:
    for layer in ("text", *document.layers):
        if getattr(document, layer):
            yield LAYER_LABELS, layer
    for node in document.rst:
        yield RST_LABELS, node.relation
        yield RST_PAIR_LABELS, f"{node.nuclearity} {node.relation}"
    for node in binarise(document.annotated_rst):
        yield RST_FINE_LABELS, node.relation
    if document.has("relations", "sentences"):
        for relation in intra_sentential(document, keep_linked=True):
            yield TYPE_LABELS, relation.type
            if relation.sense:
                yield SENSE_LABELS, level2(relation.sense)
    for name, tags in document.word_tags.items():
        for tag in set(tags):
            yield word_tag_namespace(name), tag
