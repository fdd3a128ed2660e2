"""The prose of a document, which is what a model reads, and the way back to the user's text."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from discourse_plugins.errors import DocumentError
from discourse_plugins.formats.markup.aligned import AlignedText, Piece
from discourse_plugins.formats.markup.items import ITEM_MARKER
from discourse_plugins.formats.markup.page import Inline
from discourse_plugins.formats.markup.plain import HEADING_MARKER
from discourse_plugins.formats.markup.reading import read_page, with_blocks
from discourse_plugins.structures.block import HEADING, ITEM, MARKUP_LANGUAGES, PLAIN, UNREAD_KINDS
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers import LAYERS
from discourse_plugins.structures.span import PARAGRAPH_BREAK, VISIBLE, Offsets, Span, strip_span

# What the model reads in place of a code block, a table, or a given unit that is all markup.
PLACEHOLDER = "…"
_UNIT_LAYERS = ("edus", "sentences")


class Prose:
    """A `source` document with its blocks, and the same as a `document` of nothing but prose.

    The prose has no markup and no bullets, a blank line between blocks, and one mark for each code
    block or table. Analyse `document`, and give the result to `restore`.
    """

    def __init__(self, source: Document) -> None:
        self.source = source = with_blocks(source)
        self._edges = sorted({edge for unit in (*source.edus, *source.sentences) for edge in unit})
        if source.markup in MARKUP_LANGUAGES:
            page = read_page(source.text, source.markup)
            shown, inlines = page.shown, list(page.inlines)
        else:
            shown, inlines = AlignedText([(source.text, 0, len(source.text))]), []
        markers = list(_markers(source))
        self._prose = AlignedText(self._pieces(shown, markers))
        self._is_source = self._prose.text == source.text
        self.document = source if self._is_source else self._moved()

        # A unit takes in its bullet, as if that were an inline element that never ends.
        inlines += (Inline((start, -1), (end, len(source.text) + 1)) for start, end in markers)
        self._opening_at, self._closing_at = defaultdict(list), defaultdict(list)
        for inline in inlines:
            self._opening_at[inline.inner[0]].append(inline)
            self._closing_at[inline.inner[1]].append(inline)
        units = [(self._to_prose(unit), unit) for unit in (*source.sentences, *source.edus)]
        self._given_starts = {moved[0]: unit[0] for moved, unit in units}
        self._given_ends = {moved[1]: unit[1] for moved, unit in units}

    def restore(self, analysed: Document) -> Document:
        """The source, with the layers that `analysed` adds to the prose moved to its offsets."""
        if self._is_source:
            return analysed
        added = {
            name: LAYERS[name].frozen(
                getattr(analysed, name),
                self._unit_to_source if name in _UNIT_LAYERS else self._to_source,
            )
            for name in analysed.layers
            if not self.source.has(name)
        }
        return self.source.replace(**added)

    def source_length(self, length: int) -> int:
        """How much of the source the first `length` characters of the prose account for."""
        return self._prose.source_span(length - 1, length)[1] if length else 0

    def _pieces(self, shown: AlignedText, markers: list[Offsets]) -> Iterator[Piece]:
        source = self.source
        replaced = dict.fromkeys(markers, "")
        for block in source.blocks:
            start, end = block.span
            is_cut = bisect_right(self._edges, start) < bisect_left(self._edges, end)
            if block.kind in UNREAD_KINDS and not is_cut:
                replaced[start, end] = PLACEHOLDER
        kept = AlignedText(_replacing(shown, replaced, len(source.text)))
        for name in _UNIT_LAYERS:
            units = getattr(source, name)
            if empty := [unit for unit in units if not VISIBLE.search(kept.between(*unit))]:
                marks = {(unit.start, unit.start + 1): f" {PLACEHOLDER} " for unit in empty}
                kept = AlignedText(_replacing(kept, marks, len(source.text)))

        edges = sorted(
            {0, len(source.text), *(edge for each in source.blocks for edge in each.span)}
        )
        gap: str | None = None  # the white space since the last word, or None before the first
        for start, end in pairwise(edges):
            text = kept.between(start, end)
            if first := VISIBLE.search(text):
                if gap is not None and not PARAGRAPH_BREAK.search(gap + text[: first.start()]):
                    yield "\n\n", start, start
                gap = text[len(text.rstrip()) :]
            elif gap is not None:
                gap += text
            yield from kept.pieces(start, end)
        yield from kept.pieces(len(source.text), len(source.text) + 1)

    def _moved(self) -> Document:
        source, text = self.source, self._prose.text
        layers = {
            name: LAYERS[name].frozen(getattr(source, name), self._to_prose)
            for name in source.layers
            if name != "blocks"
        }
        blocks = [each for each in source.blocks if VISIBLE.search(self._prose.between(*each.span))]
        layers |= {"markup": PLAIN, "blocks": LAYERS["blocks"].frozen(blocks, self._to_prose)}
        with suppress(DocumentError):
            return Document(text, source.id, **layers)
        # A layer such as the corpus's words may have spans that are all markup. No model needs it.
        document = Document(text, source.id)
        for name, value in layers.items():
            with suppress(DocumentError):
                document = document.replace(**{name: value})
        return document

    def _to_prose(self, span: Offsets) -> Span:
        prose = self._prose
        start, end = strip_span(prose.text, prose.position(span[0]), prose.position(span[1]))
        start = min(start, len(prose.text) - 1)
        return Span(start, max(end, start + 1))

    def _to_source(self, span: Offsets, is_unit: bool = False) -> Span:
        """A span that holds one edge of an inline element also gets the markup at the other.

        A sentence or an EDU gets all the markup at its edges.
        """
        start, end = self._prose.source_span(*span)
        opening = (
            each for each in self._opening_at.get(start, ()) if is_unit or each.inner[1] < end
        )
        closing = (
            each for each in self._closing_at.get(end, ()) if is_unit or start < each.inner[0]
        )
        return Span(
            min((each.outer[0] for each in opening), default=start),
            max((each.outer[1] for each in closing), default=end),
        )

    def _unit_to_source(self, span: Offsets) -> Span:
        """A new unit shares its edges with the given units, and crosses none of theirs."""
        start, end = self._to_source(span, is_unit=True)
        first = self._prose.source_span(span[0], span[0] + 1)[0]
        last = self._prose.source_span(span[1] - 1, span[1])[0]
        if before := bisect_right(self._edges, first):
            start = max(start, self._edges[before - 1])
        if (after := bisect_right(self._edges, last)) < len(self._edges):
            end = min(end, self._edges[after])
        return Span(self._given_starts.get(span[0], start), self._given_ends.get(span[1], end))


def _markers(source: Document) -> Iterator[Offsets]:
    """The bullets, list numbers and `#` marks of a text that has no markup language."""
    # A corpus's own tokens and parses count the bullets among the words.
    if source.markup in MARKUP_LANGUAGES or source.words or source.parses:
        return
    patterns = {ITEM: ITEM_MARKER, HEADING: HEADING_MARKER}
    for block in source.blocks:
        if block.kind in patterns and (
            match := patterns[block.kind].match(source.text, *block.span)
        ):
            yield match.span()


def _replacing(text: AlignedText, replaced: dict[Offsets, str], length: int) -> Iterator[Piece]:
    """The pieces of `text`, with these stretches of its source, of this `length`, replaced."""
    done = 0
    for start, end in sorted(replaced, key=lambda span: (span[0], -span[1])):
        if start >= done:
            yield from text.pieces(done, start)
            yield replaced[start, end], start, end
            done = end
    yield from text.pieces(done, length + 1)
