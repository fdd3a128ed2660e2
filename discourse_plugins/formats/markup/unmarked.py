"""A Markdown or HTML document moved onto the text that its reader sees."""

from __future__ import annotations

from contextlib import suppress

from discourse_plugins.errors import DocumentError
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

    def moved(span: Offsets) -> Span:
        return Span(*strip_span(shown.text, *map(shown.position, span)))

    names = (name for name in document.layers if name not in ("markup", "blocks"))
    with suppress(DocumentError):
        layers = {name: LAYERS[name].frozen(getattr(document, name), moved) for name in names}
        return Document(shown.text, document.id, **layers)
    return document
