"""A text's blocks, and how its spans show, whichever markup it has."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache

from discourse_plugins.formats.markup.lines import paragraphs_of
from discourse_plugins.formats.markup.page import Page
from discourse_plugins.formats.markup.plain import guess_blocks, line_blocks
from discourse_plugins.formats.markup.turns import labels_of
from discourse_plugins.structures.block import (
    FIELD,
    LINES,
    MARKDOWN,
    MARKUP_LANGUAGES,
    PARAGRAPH,
    PLAIN,
    TURN,
    Block,
)
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Span


def with_blocks(document: Document) -> Document:
    """The document with the blocks that its `markup` shows, which is `auto` if it has none.

    Blocks that it has already are kept, and `plain` text gets none.
    """
    if document.has("blocks") or document.markup == PLAIN:
        return document
    if document.markup in MARKUP_LANGUAGES:
        page = read_page(document.text, document.markup)
        blocks = [*page.blocks, *_labelled_blocks(page)]
    elif document.markup == LINES:
        blocks = line_blocks(document.text)
    else:
        units = document.edus or document.sentences
        blocks = guess_blocks(document.text, [unit.start for unit in units])
    return document.replace(blocks=blocks)


# A document's spans are shown one at a time, and a comparison goes back and forth between two.
@lru_cache(maxsize=2)
def read_page(text: str, markup: str) -> Page:
    """What `text` shows, and its blocks. `markup` is `markdown` or `html`."""
    # The parsers are imported when they are first used, which keeps the start quick.
    if markup == MARKDOWN:
        from discourse_plugins.formats.markup.markdown import read_markdown

        return read_markdown(text)
    from discourse_plugins.formats.markup.html import read_html

    return read_html(text)


def _labelled_blocks(page: Page) -> Iterator[Block]:
    """The turns and fields inside a page's paragraphs."""
    shown = page.shown
    spans = [block.span for block in page.blocks if block.kind == PARAGRAPH]
    starts = [span.start for span in spans]
    paragraphs, owners = [], []
    for lines in paragraphs_of(shown.text):
        start = shown.source_span(lines[0].start, lines[0].end)[0]
        if (index := bisect_right(starts, start) - 1) >= 0 and start < spans[index].end:
            paragraphs.append(lines)
            owners.append(spans[index])
    is_wrapped = any(line.text[0].islower() for lines in paragraphs for line in lines[1:])
    labels = labels_of(paragraphs, is_wrapped)
    for lines, owner in zip(paragraphs, owners, strict=True):
        end = owner.end
        for number, line in reversed(list(enumerate(lines))):
            if line.start in labels:
                # The line break before it, so that the block takes in the markup of its label.
                start = shown.source_span(line.start - 1, line.start)[1] if number else owner.start
                speaker = labels[line.start]
                yield Block(TURN if speaker else FIELD, Span(start, end), speaker=speaker)
                end = start
