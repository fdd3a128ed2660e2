"""Sentences for documents that come without them, the same in training and prediction."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

import numpy as np
import spacy

from discourse_plugins.inputs.languages import ENGLISH, is_same_language
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.document import Document


@cache
def _sentencizer() -> spacy.Language:
    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    pipeline.max_length = 10**9  # spaCy's limit guards its parser, which is not loaded
    return pipeline


def with_sentences(document: Document, language: str = ENGLISH) -> Document:
    """The document with sentences found by rule, unless it has sentences already.

    English is cut by spaCy's rules, and any other language after the marks that end a sentence.
    Each paragraph starts a new sentence, and no sentence starts inside an EDU.
    """
    if document.has("sentences"):
        return document
    words = Words(document.text)
    units = list(document.edus) or words.offsets([(i, i + 1) for i in range(len(words))])
    if is_same_language(language, ENGLISH):
        first_words = words.covering([(start, start + 1) for start in _english_starts(document)])
        is_start = np.isin(words.covering(units)[:, 0], first_words[:, 0])
    else:
        is_start = words.after_full_stop[words.covering(units)[:, 0]]
    is_start[:1] = True
    bounds = [*np.flatnonzero(is_start).tolist(), len(units)]
    return document.replace(sentences=[(units[a][0], units[b - 1][1]) for a, b in pairwise(bounds)])


def _english_starts(document: Document) -> Iterator[int]:
    for paragraph in document.paragraphs:
        yield paragraph.start
        # Line breaks become spaces, so that wrapping changes neither the sentences nor the offsets.
        text = "".join(" " if character.isspace() else character for character in paragraph.text)
        text = text.encode(errors="replace").decode()
        yield from (paragraph.start + found.start_char for found in _sentencizer()(text).sents)
