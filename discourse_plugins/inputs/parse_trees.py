"""Each sentence's constituency tree as tokens, and where its leaves lie in the text."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from discourse_plugins.errors import DiscourseError, DocumentError, FormatError
from discourse_plugins.formats.corpora.treebank import with_trees
from discourse_plugins.structures.constituency import Parse, check_parse, read_parse
from discourse_plugins.structures.document import Document


@dataclass(frozen=True)
class LinearTree:
    """A tree as a sequence of brackets and labels.

    For each leaf, `preterminals` has the index of its part of speech in `tokens`, and
    `leaf_starts` its offset in the text.
    """

    tokens: list[str]
    preterminals: list[int]
    leaf_starts: list[int]

    def preterminals_at(self, offsets: np.ndarray) -> np.ndarray:
        """The preterminal over each of these characters, however the tree cuts its words."""
        leaves = np.searchsorted(self.leaf_starts, offsets, "right") - 1
        return np.array(self.preterminals)[leaves.clip(0)]


def linear_trees(document: Document) -> list[LinearTree]:
    """Each sentence's tree. It is an error if they are missing or do not match the sentences."""
    if document.sentences and not document.has("parses"):
        raise DocumentError(
            "this model reads parse trees, and the document has none",
            remedy='Give "sentences" and "parses", one bracketed tree a sentence; for PDTB-3, '
            "set the reader's treebank. Or use a model without trees.",
        )
    parses, words = _parses(document), document.words
    if not document.has("words"):
        found = with_trees(_sentences_alone(document), parses, _refuse)
        if len(found.parses) == len(parses):  # or else a tree had nothing but punctuation
            parses = _parses(found)
        words = found.words
    starts = [word.start for word in words]
    trees = []
    for number, (sentence, parse) in enumerate(zip(document.sentences, parses, strict=True), 1):
        own = slice(bisect_left(starts, sentence.start), bisect_left(starts, sentence.end))
        check_parse(parse, [word.text for word in words[own]], f"sentence {number}")
        trees.append(LinearTree(*parse.linearised(), starts[own]))
    return trees


def _parses(document: Document) -> list[Parse]:
    parses = []
    for number, tree in enumerate(document.parses, 1):
        try:
            parses.append(read_parse(tree))
        except FormatError as error:
            raise FormatError(f"in tree {number}, {error.cause}", remedy=error.remedy) from None
    return parses


def _sentences_alone(document: Document) -> Document:
    """The text with all that lies between sentences blanked out, since no tree covers that."""
    characters = [" "] * len(document.text)
    for sentence in document.sentences:
        characters[sentence.start : sentence.end] = sentence.text
    return Document("".join(characters))


def _refuse(error: DiscourseError) -> None:
    error.remedy = "Give one tree for each sentence, in order, over the same words."
    raise error
