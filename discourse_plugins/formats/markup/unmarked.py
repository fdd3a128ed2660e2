"""A Markdown or HTML document moved onto the text that its reader sees."""

from __future__ import annotations

from collections.abc import Collection
from contextlib import suppress

from discourse_plugins.errors import DocumentError
from discourse_plugins.formats.markup.aligned import AlignedText
from discourse_plugins.structures.block import MARKUP_LANGUAGES
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers import LAYERS
from discourse_plugins.structures.span import Offsets, Span, strip_span


def without_markup(document: Document) -> Document:
    """The document's shown text, with every layer but its blocks.

    It stays as it is if it has no markup, or has a span that is all markup and would be lost.
    """
    if document.markup not in MARKUP_LANGUAGES:
        return document
    from discourse_plugins.formats.markup.reading import read_page  # the parsers are slow to load

    shown = read_page(document.text, document.markup).shown

    with suppress(DocumentError):
        return moved_onto(shown, document, leave_out=("markup", "blocks"))
    return document


def moved_onto(aligned: AlignedText, source: Document, leave_out: Collection[str] = ()) -> Document:
    """A document of the `aligned` text, with its `source`'s layers but those in `leave_out`."""

    def moved(span: Offsets) -> Span:
        return Span(*strip_span(aligned.text, *map(aligned.position, span)))

    names = (name for name in source.layers if name not in leave_out)
    layers = {name: LAYERS[name].frozen(getattr(source, name), moved) for name in names}
    return Document(aligned.text, source.id, **layers)
