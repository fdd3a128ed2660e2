"""Explicit connectives, as a tag on each word."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np

from discourse_plugins.decoding.passages import softmax
from discourse_plugins.structures.span import Offsets

# RESUME starts a later piece of a connective that has a gap, such as the "then" of "if … then".
NONE, BEGIN, CONTINUE, RESUME = CONNECTIVE_TAGS = range(4)

# The range of words of each piece.
Connective = tuple[Offsets, ...]


def connective_tags(connectives: Iterable[Connective], word_count: int) -> np.ndarray:
    tags = np.full(word_count, NONE)
    for connective in connectives:
        for number, (start, end) in enumerate(connective):
            tags[start:end] = CONTINUE
            tags[start] = RESUME if number else BEGIN
    return tags


def find_connectives(
    logits: np.ndarray, word_sentences: Sequence[int] | np.ndarray
) -> dict[Connective, float]:
    """Each connective, with the probability of its least likely word. None crosses a sentence.

    A later piece joins the last connective of its sentence that has no gap yet.
    """
    probabilities = softmax(logits)
    found: list[list[list[int]]] = []
    latest: list[int] = []
    for word in np.flatnonzero(probabilities[:, NONE] < 0.5).tolist():
        tag = BEGIN + probabilities[word, BEGIN:].argmax()
        sentence = word_sentences[word]
        if tag == CONTINUE and latest[1:] == [word] and word_sentences[word - 1] == sentence:
            latest[1] += 1
            continue
        latest = [word, word + 1]
        last = found[-1] if found else []
        if tag == RESUME and len(last) == 1 and word_sentences[last[0][0]] == sentence:
            last.append(latest)
        else:
            found.append([latest])
    return {
        tuple((start, end) for start, end in pieces): float(
            1 - max(probabilities[start:end, NONE].max() for start, end in pieces)
        )
        for pieces in found
    }
