"""Which pronouns are possessive, by a model's parts of speech."""

from __future__ import annotations

import numpy as np

from discourse_plugins.decoding.decoder import Decoder, register_decoder
from discourse_plugins.decoding.passages import Passage, TrainedLayer
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

# The Penn Treebank's tag for the "her" of "her van".
POSSESSIVE_TAG = "PRP$"


@register_decoder
class PossessiveDecoder(Decoder):
    """Tags every word with one matrix product, and keeps the possessive pronouns."""

    type = "possessive_tags"
    provides = ("possessives",)

    def __init__(self, trained: TrainedLayer, words: Words, document: Document) -> None:
        super().__init__(trained, words, document)
        self._found: list[Offsets] = []

    def read(self, passage: Passage) -> None:
        (scores,) = self.trained.networks["tags"](passage.vectors)
        tag = self.trained.settings["tags"].index(POSSESSIVE_TAG)
        found = passage.start + np.flatnonzero(scores.argmax(1) == tag)
        self._found += self.words.offsets(np.stack([found, found + 1], axis=1))

    def finish(self, analysed: Document) -> dict[str, list[Offsets]]:
        return {"possessives": self._found}
