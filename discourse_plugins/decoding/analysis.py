"""One pass over a text's word vectors that decodes every layer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from graphlib import TopologicalSorter
from typing import Any

import numpy as np

# Importing a decoder's module registers it.
from discourse_plugins.decoding import (  # noqa: F401
    clause_relations,
    clusters,
    possessives,
    relations,
    trees,
)
from discourse_plugins.decoding.decoder import Decoder, Segmenter
from discourse_plugins.decoding.passages import TrainedLayer
from discourse_plugins.decoding.segments import Segmentation
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers import LAYERS
from discourse_plugins.structures.span import VISIBLE


def without_empty_layers(document: Document) -> Document:
    """A user's document without the empty layers that can only mean "not analysed yet".

    A text with words always has sentences and EDUs, and several EDUs always have a tree. An empty
    list for one of these is dropped, so that the model predicts the layer.
    """
    empty = [name for name in ("sentences", "edus") if not getattr(document, name)]
    if not document.rst and len(document.edus) != 1:
        empty += "rst", "annotated_rst"
    absent = {name: None for name in empty if document.has(name)}
    return document.replace(**absent) if absent and VISIBLE.search(document.text) else document


def analyse(
    document: Document, words: Words, vectors: Iterable[np.ndarray], decoders: Sequence[Decoder]
) -> Document:
    """The document with the decoders' layers added. A layer that it has already is kept."""
    segmenters = [decoder for decoder in decoders if isinstance(decoder, Segmenter)]
    segmenter = segmenters[0] if segmenters else Segmentation(TrainedLayer({}), words, document)
    for passage in segmenter.passages(vectors):
        for decoder in decoders:
            decoder.read(passage)
    # A new Document checks all its layers again, so layers wait until a decoder requires them.
    added: dict[str, Any] = {}
    for decoder in _requirements_first(decoders):
        if not added.keys().isdisjoint(decoder.requires):
            document, added = document.replace(**added), {}
        layers = decoder.finish(document)
        # The decoder's confidences say nothing about a layer that the user gave.
        present = {*document.layers, *added}
        added |= {
            name: layers[name] for name in layers if not {name, LAYERS[name].describes} & present
        }
    return document.replace(**added) if added else document


def _requirements_first(decoders: Sequence[Decoder]) -> Iterable[Decoder]:
    providers = {layer: decoder for decoder in decoders for layer in decoder.provides}
    needs = {
        decoder: [providers[layer] for layer in decoder.requires if layer in providers]
        for decoder in decoders
    }
    return TopologicalSorter(needs).static_order()
