"""One pass over a text's word vectors that decodes every layer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import numpy as np

from discourse_plugins.decoding.clause_relations import RelationDecoder
from discourse_plugins.decoding.clusters import ClusterDecoder
from discourse_plugins.decoding.passages import LayerDecoder, TrainedLayer
from discourse_plugins.decoding.segments import Segmentation
from discourse_plugins.decoding.trees import TreeDecoder
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document

DECODERS: dict[str, type[LayerDecoder]] = {
    "rst": TreeDecoder,
    "relations": RelationDecoder,
    "clusters": ClusterDecoder,
}


def analyse(
    document: Document,
    words: Words,
    vectors: Iterable[np.ndarray],
    segmenter: TrainedLayer | None,
    decoders: Mapping[str, LayerDecoder],
) -> Document:
    """The document with the decoders' layers added, and the segmenter's where it lacks them."""
    segmentation = Segmentation(segmenter, words, document)
    for passage in segmentation.passages(vectors):
        for decoder in decoders.values():
            decoder.read(passage)
    layers = {name: decoder.finish() for name, decoder in decoders.items()}
    if segmenter:
        layers |= segmentation.layers()
    return document.replace(**{name: layers[name] for name in layers if not document.has(name)})
