"""Sentences for documents that come without them, the same in training and prediction."""

from functools import cache
from itertools import pairwise

import numpy as np
import spacy

from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document


@cache
def _sentencizer() -> spacy.Language:
    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    pipeline.max_length = 10**9  # spaCy's limit guards its parser, which is not loaded
    return pipeline


def with_sentences(document: Document) -> Document:
    """Cut by spaCy's rules and at paragraphs, and only between EDUs where there are EDUs."""
    if document.has("sentences"):
        return document
    words = Words(document.text)
    units = list(document.edus) or words.offsets([(i, i + 1) for i in range(len(words))])
    starts = [paragraph.start for paragraph in document.paragraphs]
    for paragraph in document.paragraphs:
        # One space for each blank keeps the offsets, and hides where lines were wrapped.
        text = "".join(" " if character.isspace() else character for character in paragraph.text)
        text = text.encode(errors="replace").decode()
        starts += [paragraph.start + found.start_char for found in _sentencizer()(text).sents]
    is_start = np.isin(
        words.covering(units)[:, 0], words.covering([(start, start + 1) for start in starts])[:, 0]
    )
    is_start[:1] = True
    bounds = [*np.flatnonzero(is_start).tolist(), len(units)]
    return document.replace(sentences=[(units[a][0], units[b - 1][1]) for a, b in pairwise(bounds)])
