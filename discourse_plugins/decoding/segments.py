"""Sentences and EDUs, from a label on each word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import numpy as np

from discourse_plugins.decoding.passages import Passage, TrainedLayer, softmax
from discourse_plugins.inputs.words import NEW_PARAGRAPH, Words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

INSIDE, NEW_EDU, NEW_SENTENCE = LABELS = range(3)

# A passage ends at the first sentence boundary after this many words, which bounds memory.
PASSAGE_WORDS = 3000


def given_labels(words: Words, document: Document) -> np.ndarray:
    """The label of each word, as far as the document's own sentences and EDUs tell."""
    labels = np.full(len(words) + 1, INSIDE)
    labels[words.covering(document.edus)[:, 0]] = NEW_EDU
    labels[words.covering(document.sentences)] = NEW_SENTENCE
    labels[0] = NEW_SENTENCE
    return labels[:-1]


class Segmentation:
    """Labels words as their vectors arrive, and keeps the sentences and EDUs that were given.

    With no segmenter, punctuation stands in for whichever of the two is not given.
    """

    def __init__(self, segmenter: TrainedLayer | None, words: Words, document: Document) -> None:
        self._segmenter = segmenter
        self._words = words
        self._document = document
        self._labels = given_labels(words, document)
        self._given_edus = words.covering(document.edus)
        self._sentences_passed = 0

    def passages(self, chunks: Iterable[np.ndarray]) -> Iterator[Passage]:
        """Regroup word vectors into passages, the same however the chunks were cut."""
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

    def layers(self) -> dict[str, list[Offsets]]:
        """The sentences and EDUs, once every passage has been read."""
        document = self._document
        edus = self._words.offsets(_ranges(self._labels != INSIDE))
        sentences = self._words.offsets(_ranges(self._labels == NEW_SENTENCE))
        if document.edus:
            edus = list(document.edus)
            # A given EDU may start inside a word, so sentences take their edges from the EDUs.
            numbers = np.cumsum(self._labels == NEW_SENTENCE)[self._given_edus[:, 0]]
            groups = _ranges(np.diff(numbers, prepend=0) > 0)
            sentences = [(edus[first][0], edus[end - 1][1]) for first, end in groups.tolist()]
        return {"sentences": sentences, "edus": edus}

    def _label(self, start: int, vectors: np.ndarray, previous: np.ndarray) -> None:
        document, here = self._document, slice(start, start + len(vectors))
        if document.has("sentences", "edus"):
            return
        if self._segmenter is None:
            new_edu = new_sentence = self._words.after_full_stop[here]
        else:
            (scores,) = self._segmenter.networks["boundaries"](np.concatenate([previous, vectors]))
            new_paragraph = self._words.gaps[here] == NEW_PARAGRAPH
            new_edu = (softmax(scores)[:, INSIDE] < 0.5) | new_paragraph
            new_sentence = (scores[:, NEW_SENTENCE] > scores[:, NEW_EDU]) | new_paragraph
        labels = self._labels[here]
        if not document.has("edus"):
            labels[new_edu & (labels == INSIDE)] = NEW_EDU
        if not document.has("sentences"):
            labels[new_sentence & (labels != INSIDE)] = NEW_SENTENCE

    def _passage_end(self, start: int, end: int) -> int | None:
        earliest, latest = start + PASSAGE_WORDS, start + 2 * PASSAGE_WORDS
        is_free = not (self._document.has("sentences") or self._document.has("edus"))
        if is_free and latest < end and NEW_SENTENCE not in self._labels[earliest:latest]:
            self._labels[latest] = NEW_SENTENCE  # text with no sentences must not fill memory
        boundaries = np.flatnonzero(self._labels[earliest:end] == NEW_SENTENCE)
        return earliest + int(boundaries[0]) if len(boundaries) else None

    def _passage(self, start: int, vectors: np.ndarray) -> Passage:
        labels = self._labels[start : start + len(vectors)]
        if self._document.has("edus"):
            first, end = np.searchsorted(self._given_edus[:, 0], [start, start + len(vectors)])
            edus = np.minimum(self._given_edus[first:end] - start, len(vectors))
            offsets: list[Offsets] = list(self._document.edus[first:end])
        else:
            edus = _ranges(labels != INSIDE)
            offsets = self._words.offsets(edus + start)
        sentences = self._sentences_passed + np.cumsum(labels == NEW_SENTENCE)
        self._sentences_passed = sentences[-1]
        return Passage(start, vectors, edus, offsets, sentences[edus[:, 0]])


def _ranges(is_start: np.ndarray) -> np.ndarray:
    bounds = np.append(np.flatnonzero(is_start), len(is_start))
    return np.stack([bounds[:-1], bounds[1:]], axis=1)
