"""The forms in which training shows a document, so that a model can read any of them."""

import random
from collections.abc import Iterator
from enum import Enum, auto
from itertools import pairwise

from allennlp.common import FromParams
from allennlp.common.checks import ConfigurationError

from discourse_plugins.dataset_readers.speaker_names import with_speaker_names
from discourse_plugins.formats.markup.aligned import AlignedText, Piece
from discourse_plugins.formats.markup.prose import Prose
from discourse_plugins.formats.markup.unmarked import moved_onto
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import strip_span


class Form(Enum):
    WITH_BLOCKS = auto()
    WITH_SPEAKER_NAMES = auto()
    WITHOUT_BLOCKS = auto()
    TOKENISED = auto()


class Augmentation(FromParams):
    """Draws a form for each training document, anew in each epoch.

    A document that is neither tokenised nor has its blocks hidden is shown with its blocks and
    speakers. Validation and test documents are never changed.

    # Parameters

    tokenise : `float`, optional (default = `0.0`)
        The share of documents that have one space between any two of the corpus's `words`, and
        no paragraphs or blocks, as in DISRPT's `.tok` files.
    hide_blocks : `float`, optional (default = `0.0`)
        Of the other documents, the share that are shown without their blocks and speakers.
    name_speakers : `float`, optional (default = `0.0`)
        Of the documents with blocks, the share whose turns are written as `Name: words`.
    """

    def __init__(
        self, tokenise: float = 0.0, hide_blocks: float = 0.0, name_speakers: float = 0.0
    ) -> None:
        shares = {"tokenise": tokenise, "hide_blocks": hide_blocks, "name_speakers": name_speakers}
        for name, share in shares.items():
            if not 0 <= share <= 1:
                raise ConfigurationError(f"{name} must be a share from 0 to 1, not {share}")
        self._shares = {
            Form.TOKENISED: tokenise,
            Form.WITHOUT_BLOCKS: hide_blocks,
            Form.WITH_SPEAKER_NAMES: name_speakers,
        }

    def draw(self, generator: random.Random) -> Form:
        drawn = (form for form, share in self._shares.items() if generator.random() < share)
        return next(drawn, Form.WITH_BLOCKS)


def in_form(document: Document, form: Form) -> Document:
    """The prose of a gold `document` in this `form`, with every layer moved onto it.

    A document with no `words` cannot be tokenised, and only loses its blocks.
    """
    if document.has("blocks") or document.has("markup"):
        document = Prose(document).document.replace(markup=None)
    if form is Form.WITH_BLOCKS:
        return document
    if form is Form.WITH_SPEAKER_NAMES:
        return with_speaker_names(document)
    document = document.replace(blocks=None)
    if form is Form.TOKENISED and document.words:
        return moved_onto(AlignedText(_spaced_tokens(document)), document)
    return document


def _spaced_tokens(document: Document) -> Iterator[Piece]:
    """Any text between two of the corpus's words is kept, as a token of its own."""
    text = document.text
    edges = sorted({0, len(text), *(edge for word in document.words for edge in word)})
    spans = (strip_span(text, *span) for span in pairwise(edges))
    for number, (start, end) in enumerate(span for span in spans if span[0] < span[1]):
        if number:
            yield " ", start, start
        yield text[start:end], start, end
