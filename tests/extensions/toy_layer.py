"""A layer from outside the package: the names in a text. docs/architecture.md walks through it."""

from typing import ClassVar

import numpy as np
from torch import nn

from discourse_plugins.decoding.decoder import Decoder, register_decoder
from discourse_plugins.modules.heads.head import DocumentHead, cross_entropy
from discourse_plugins.scoring.counts import Counts
from discourse_plugins.scoring.scorers import Scorer, Section, register_scorer
from discourse_plugins.structures.layers import SpanLayer, register_layer


@register_layer
class Names(SpanLayer):
    name = "names"


@register_decoder
class NameDecoder(Decoder):
    type = "names_by_word"
    provides = ("names",)

    def __init__(self, trained, words, document):
        super().__init__(trained, words, document)
        self._found = []

    def read(self, passage):
        (logits,) = self.trained.networks["words"](passage.vectors)
        self._found += (passage.start + np.flatnonzero(logits.argmax(1))).tolist()

    def finish(self, analysed):
        return {"names": self.words.offsets([(word, word + 1) for word in self._found])}


@register_scorer
class NameScorer(Scorer):
    layer = "names"
    sections: ClassVar = {"names": Section("Names", lambda counts: {"f1": counts.f1("names")})}

    def count(self, gold, predicted, options):
        counts = Counts()
        counts.add_items("names", gold=gold.names, predicted=predicted.names)
        return counts


@DocumentHead.register("names")
class NameHead(DocumentHead):
    decoder_class = NameDecoder

    def __init__(self, input_dim: int):
        super().__init__()
        self.scorer = nn.Linear(input_dim, 2)

    def loss(self, vectors, example):
        if not example.document.has("names"):
            return None
        is_name = np.zeros(len(vectors), np.int64)
        is_name[example.words.covering(example.document.names)[:, 0]] = 1
        return cross_entropy(self.scorer(vectors), is_name)

    def networks(self):
        return {"words": self.scorer}

    def sample_inputs(self, words):
        return {"words": (words,)}
