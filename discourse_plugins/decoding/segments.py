"""Sentences and EDUs, from a label on each word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from discourse_plugins.decoding.blocks import block_edges, joined_words
from discourse_plugins.decoding.decoder import Segmenter, register_decoder
from discourse_plugins.decoding.passages import Passage, TrainedLayer, softmax
from discourse_plugins.errors import InputError
from discourse_plugins.inputs.languages import is_same_language
from discourse_plugins.inputs.words import NEW_PARAGRAPH, Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

INSIDE, NEW_EDU, NEW_SENTENCE = LABELS = range(3)

# A passage ends at the first sentence boundary after this many words, which bounds memory.
PASSAGE_WORDS = 3000
# A given sentence or EDU may be of any length, and a passage ends inside it after this many.
MOST_PASSAGE_WORDS = 6000


def given_labels(words: Words, document: Document) -> np.ndarray:
    """The label of each word, as far as the document's own sentences and EDUs tell."""
    labels = np.full(len(words) + 1, INSIDE)
    labels[words.covering(document.edus)[:, 0]] = NEW_EDU
    labels[words.covering(document.sentences)] = NEW_SENTENCE
    labels[0] = NEW_SENTENCE
    return labels[:-1]


def passage_starts(labels: np.ndarray) -> list[int]:
    """The words at which decoding would start a passage, given every word's label."""
    sentences, starts = np.flatnonzero(labels == NEW_SENTENCE), [0]
    while (later := np.searchsorted(sentences, starts[-1] + PASSAGE_WORDS)) < len(sentences):
        starts.append(int(sentences[later]))
    return starts


def check_borrowed_segmenter(language: str, segmenters_language: str) -> None:
    """Raise InputError if a model with no segmenter would use one of another language."""
    if not is_same_language(language, segmenters_language):
        raise InputError(
            f"the text has no EDUs, and this model of the language {language!r} has no segmenter",
            remedy='Give "edus", or train a model that has both, as trees.jsonnet does.',
        )


@register_decoder
class Segmentation(Segmenter):
    """Labels words as their vectors arrive, and keeps the sentences and EDUs that were given.

    With no trained network, whichever of the two is not given is cut at punctuation. No new
    sentence or EDU crosses the edge of a block.
    """

    type = "word_boundaries"

    def __init__(self, trained: TrainedLayer, words: Words, document: Document) -> None:
        super().__init__(trained, words, document)
        self._labels = given_labels(words, document)
        self._given_edus = words.covering(document.edus)
        self._is_block_edge = block_edges(words, document)
        self._is_joined = joined_words(words, document)
        self._sentences_passed = 0

    def passages(self, chunks: Iterable[np.ndarray]) -> Iterator[Passage]:
        held: list[np.ndarray] = []
        start = end = 0
        for chunk in chunks:
            self._label(end, chunk, held[-1][-1:] if held else chunk[:1])
            held.append(chunk)
            end += len(chunk)
            while cut := self._passage_end(start, end):
                vectors = np.concatenate(held)
                yield self._passage(start, vectors[: cut - start])
                held, start = [vectors[cut - start :]], cut
        if held:
            yield self._passage(start, np.concatenate(held))

    def finish(self, analysed: Document) -> dict[str, list[Offsets]]:
        document = self.document
        edus = self.words.offsets(_ranges(self._labels != INSIDE))
        sentences = self.words.offsets(_ranges(self._labels == NEW_SENTENCE))
        if document.edus:
            edus = list(document.edus)
            # A given EDU may start inside a word, so sentences take their edges from the EDUs.
            numbers = np.cumsum(self._labels == NEW_SENTENCE)[self._given_edus[:, 0]]
            groups = _ranges(np.diff(numbers, prepend=0) > 0)
            sentences = [(edus[first][0], edus[end - 1][1]) for first, end in groups.tolist()]
        return {"sentences": sentences, "edus": edus}

    def _label(self, start: int, vectors: np.ndarray, previous: np.ndarray) -> None:
        document, here = self.document, slice(start, start + len(vectors))
        if document.has("sentences", "edus"):
            return
        if not self.trained.networks:
            new_edu = new_sentence = self.words.after_full_stop[here]
        else:
            (scores,) = self.trained.networks["boundaries"](np.concatenate([previous, vectors]))
            is_certain = self.words.gaps[here] == NEW_PARAGRAPH
            is_certain |= self.words.after_ideographic_full_stop[here]
            new_edu = (softmax(scores)[:, INSIDE] < 0.5) | is_certain
            new_sentence = (scores[:, NEW_SENTENCE] > scores[:, NEW_EDU]) | is_certain
        is_edge, is_free = self._is_block_edge[here], ~self._is_joined[here]
        new_edu, new_sentence = new_edu & is_free | is_edge, new_sentence & is_free | is_edge
        labels = self._labels[here]
        if not document.has("edus"):
            labels[new_edu & (labels == INSIDE)] = NEW_EDU
        if not document.has("sentences"):
            labels[new_sentence & (labels != INSIDE)] = NEW_SENTENCE

    def _passage_end(self, start: int, end: int) -> int | None:
        earliest, latest = start + PASSAGE_WORDS, start + 2 * PASSAGE_WORDS
        is_free = not (self.document.has("sentences") or self.document.has("edus"))
        if is_free and latest < end and NEW_SENTENCE not in self._labels[earliest:latest]:
            self._labels[latest] = NEW_SENTENCE  # text with no sentences must not fill memory
        limit = start + MOST_PASSAGE_WORDS
        labels = self._labels[earliest : min(end, limit + 1)]
        boundaries = np.flatnonzero(labels == NEW_SENTENCE)
        if limit < end and not len(boundaries):
            boundaries = np.flatnonzero(labels != INSIDE)
            if not len(boundaries):
                if not self.document.has("edus"):
                    self._labels[limit] = NEW_EDU
                return limit
        return earliest + int(boundaries[0]) if len(boundaries) else None

    def _passage(self, start: int, vectors: np.ndarray) -> Passage:
        labels = self._labels[start : start + len(vectors)]
        if self.document.has("edus"):
            first, end = np.searchsorted(self._given_edus[:, 0], [start, start + len(vectors)])
            edus = np.minimum(self._given_edus[first:end] - start, len(vectors))
            offsets: list[Offsets] = list(self.document.edus[first:end])
        else:
            edus = _ranges(labels != INSIDE)
            offsets = self.words.offsets(edus + start)
        sentences = self._sentences_passed + np.cumsum(labels == NEW_SENTENCE)
        self._sentences_passed = sentences[-1]
        return Passage(start, vectors, edus, offsets, sentences[edus[:, 0]])


def _ranges(is_start: np.ndarray) -> np.ndarray:
    bounds = np.append(np.flatnonzero(is_start), len(is_start))
    return np.stack([bounds[:-1], bounds[1:]], axis=1)
