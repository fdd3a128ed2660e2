"""A document's text as a reader sees it: without its markup, in paragraphs of several kinds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from discourse_plugins.formats.markup.aligned import AlignedText
from discourse_plugins.formats.markup.reading import read_page, with_blocks
from discourse_plugins.structures.block import (
    ITEM,
    LABEL,
    MARKUP_LANGUAGES,
    PARAGRAPH,
    QUOTATION,
    TURN,
    Block,
)
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets, paragraph_spans, strip_span

_LIST_NUMBER = re.compile(r"\d{1,9}[.)]")


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A stretch of the shown text that starts on a new line.

    - `kind`, `level`: those of the innermost block around it.
    - `depth`: how many list items it lies in.
    - `bullet`: the bullet or the number of the item that it opens, if that went with the markup.
    - `label`: where the text names the speaker of the turn that it opens.
    - `speaker`: that speaker, if the text does not name them.
    """

    span: Offsets
    kind: str = PARAGRAPH
    level: int | None = None
    depth: int = 0
    is_quoted: bool = False
    bullet: str | None = None
    label: Offsets | None = None
    speaker: str | None = None


class ShownText:
    """The `text` that a document shows. Every offset on the page counts its characters."""

    def __init__(self, document: Document) -> None:
        self._has_markup = document.markup in MARKUP_LANGUAGES
        if self._has_markup:
            self._document = with_blocks(document)
            self._aligned = read_page(document.text, document.markup).shown
        else:
            self._document = document
            self._aligned = AlignedText([(document.text, 0, len(document.text))])
        self.text = self._aligned.text

    def span(self, source: Offsets) -> Offsets:
        """Where a span of the document shows. It is empty if the span is all markup."""
        start, end = map(self._aligned.position, source)
        return strip_span(self.text, start, end)

    def words(self, source: Offsets) -> str:
        """What a span of the document shows."""
        start, end = self.span(source)
        return self.text[start:end]

    def paragraphs(self) -> Iterator[Paragraph]:
        """The stretches between blank lines and the edges of blocks, in order."""
        blocks = [(self.span(block.span), block) for block in self._document.blocks]
        edges = {edge for span, _ in blocks for edge in span}
        edges.update(edge for span in paragraph_spans(self.text) for edge in span)
        waiting = blocks[::-1]
        around: list[tuple[Offsets, Block]] = []
        for stretch in pairwise(sorted(edges)):
            start, end = strip_span(self.text, *stretch)
            if start == end:
                continue
            while waiting and waiting[-1][0][0] <= start:
                around.append(waiting.pop())
            around = [(span, block) for span, block in around if start < span[1]]
            opening = {block.kind: block for span, block in around if span[0] == start}
            yield self._paragraph((start, end), [block for _, block in around], opening)

    def _paragraph(
        self, span: Offsets, around: Sequence[Block], opening: dict[str, Block]
    ) -> Paragraph:
        if not around:
            return Paragraph(span)
        kinds = [block.kind for block in around]
        label = LABEL.match(self.text, *span) if TURN in opening else None
        speaker = opening[TURN].speaker if TURN in opening else None
        if label and speaker and speaker.casefold() not in label[0].casefold():
            label = None  # The turn only happens to open with a word and a colon.
        return Paragraph(
            span,
            kind=kinds[-1],
            level=around[-1].level,
            depth=kinds.count(ITEM),
            is_quoted=QUOTATION in kinds,
            bullet=self._bullet(opening[ITEM]) if ITEM in opening and self._has_markup else None,
            label=strip_span(self.text, *label.span()) if label else None,
            speaker=None if label else speaker,
        )

    def _bullet(self, item: Block) -> str:
        number = _LIST_NUMBER.match(self._document.text, *item.span)
        return number[0] if number else "•"
