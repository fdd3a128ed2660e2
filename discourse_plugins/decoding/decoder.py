"""What every decoder declares, and the registry in which a manifest's type is looked up."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeVar

import numpy as np

from discourse_plugins.decoding.passages import Passage, TrainedLayer
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document


class Decoder:
    """Turns a head's scores into layers of one text. A layer may have several decoders.

    `type` is its name in an exported model's manifest. `provides` names the layers that
    `finish` gives, the main one first, and `requires` the layers that it reads. `document` holds
    the layers that were given.
    """

    type: ClassVar[str]
    provides: ClassVar[tuple[str, ...]]
    requires: ClassVar[tuple[str, ...]] = ()

    def __init__(self, trained: TrainedLayer, words: Words, document: Document) -> None:
        self.trained = trained
        self.words = words
        self.document = document

    @classmethod
    def labels(cls, settings: Mapping[str, Any]) -> dict[str, list[str]]:
        """Each kind of label that it can give with these settings, and the labels of that kind."""
        return {}

    def read(self, passage: Passage) -> None:
        """Called on each passage in turn. It should keep only what `finish` needs."""

    def finish(self, analysed: Document) -> dict[str, Any]:
        """Its layers by name. `analysed` has the given layers, and those that it requires."""
        raise NotImplementedError


class Segmenter(Decoder):
    """A decoder of sentences and EDUs. It runs first, and makes the passages that others read."""

    provides = ("edus", "sentences")

    def passages(self, chunks: Iterable[np.ndarray]) -> Iterator[Passage]:
        """Regroup chunks of word vectors into passages, which must not depend on the chunking."""
        raise NotImplementedError


DECODERS: dict[str, type[Decoder]] = {}
DecoderType = TypeVar("DecoderType", bound=type[Decoder])


def register_decoder(decoder: DecoderType) -> DecoderType:
    """A class decorator, after which an exported model can name the decoder."""
    if decoder.type in DECODERS:
        raise ValueError(f"there is a decoder of the type {decoder.type!r} already")
    DECODERS[decoder.type] = decoder
    return decoder
