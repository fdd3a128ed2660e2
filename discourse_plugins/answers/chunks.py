"""A document cut into passages for retrieval, along its blocks and its tree."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from discourse_plugins.answers.cuts import Level, possible_cuts
from discourse_plugins.answers.resolution import (
    Replacement,
    replaced,
    replacements,
)
from discourse_plugins.answers.shown import one_line
from discourse_plugins.answers.turns import Turns
from discourse_plugins.formats.markup.plain import HEADING_MARKER
from discourse_plugins.formats.markup.reading import read_page, with_blocks
from discourse_plugins.structures.block import HTML, MARKUP_LANGUAGES
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.layers import LAYERS
from discourse_plugins.structures.sections import sections
from discourse_plugins.structures.span import Offsets


def chunks(
    document: Document, max_words: int, resolve: bool, threshold: float, first_number: int = 1
) -> list[dict[str, Any]]:
    """Cut a `document` into chunks, whose ids count from `first_number`.

    `Document.chunks` explains the other arguments and the result.
    """
    if max_words < 1:
        raise ValueError(f"max_words must be at least 1, not {max_words}")
    document = with_blocks(document)
    words = _Words(document, replacements(document, threshold) if resolve else [], max_words)
    spans = [words.span(*each) for each in _word_ranges(document, words, max_words)]
    turns = Turns(document)
    meta = {"meta": LAYERS["meta"].to_json(document.meta)} if document.meta else {}
    return [
        {
            "id": f"{document.id}#{number}",
            "document": document.id,
            "span": list(span),
            "text": words.text(span),
            "headings": headings,
            **({"speakers": turns.speakers(span)} if turns else {}),
            **meta,
        }
        for number, (span, headings) in enumerate(
            zip(spans, _headings(document, spans), strict=True), first_number
        )
    ]


class _Words:
    """A document's words, counted at white space, and the pronouns that a chunk may replace.

    The words of HTML are those that it shows. Any other text is read as it is written.
    """

    def __init__(self, document: Document, found: Sequence[Replacement], max_words: int) -> None:
        self._document, self._max_words = document, max_words
        if document.markup == HTML:
            shown = read_page(document.text, HTML).shown
            self.spans = [shown.source_span(*span) for span in _word_spans(shown.text)]
        else:
            self.spans = _word_spans(document.text)
        self._chain_starts = [min(chain).start for chain in document.clusters]
        self._replacements = self._within_limit(found)
        self._positions = [each.span[0] for each in self._replacements]

    def span(self, first: int, end: int) -> Offsets:
        return self.spans[first][0], self.spans[end - 1][1]

    def fits(self, first: int, end: int) -> bool:
        """Whether a chunk from word `first` up to word `end` is within the limit once resolved."""
        room = self._max_words - (end - first)
        return (
            room >= 0 and sum(map(_added_words, self._replaced_in(self.span(first, end)))) <= room
        )

    def text(self, span: Offsets) -> str:
        if self._document.markup != HTML:
            return replaced(self._document, span, self._replaced_in(span))
        parts: list[str] = []
        done = span[0]
        for each in self._replaced_in(span):
            parts += self._document.shown((done, each.span[0])), each.text
            done = each.span[1]
        return "".join([*parts, self._document.shown((done, span[1]))])

    def _replaced_in(self, span: Offsets) -> list[Replacement]:
        inside = self._replacements[slice(*(bisect_left(self._positions, edge) for edge in span))]
        return [each for each in inside if self._chain_starts[each.chain] < span[0]]

    def _within_limit(self, found: Sequence[Replacement]) -> list[Replacement]:
        """A name is left out if it would take even a chunk of one word past the limit."""
        sizes: dict[int, int] = {}
        kept = []
        for each in found:
            word = bisect_right(self.spans, each.span[0], key=lambda span: span[0])
            if (size := sizes.get(word, 1) + _added_words(each)) <= self._max_words:
                sizes[word] = size
                kept.append(each)
        return kept


def _word_spans(text: str) -> list[Offsets]:
    return [match.span() for match in re.finditer(r"\S+", text)]


def _added_words(replacement: Replacement) -> int:
    return replacement.text.count(" ")


def _word_ranges(document: Document, words: _Words, max_words: int) -> list[Offsets]:
    """The chunks whose cuts cost least in all, found by dynamic programming from the end.

    Every cut costs something, so no two neighbours would fit in one chunk. That makes chunks
    half full or more on average.
    """
    if not (count := len(words.spans)):
        return []
    cuts = possible_cuts(document, words.spans, max_words)
    sentences = [0, *(gap for gap in range(1, count) if cuts[gap].level >= Level.SENTENCE), count]
    allowed = [
        gap
        for first, end in pairwise(sentences)
        for gap in ([first] if words.fits(first, end) else range(first, end))
    ]
    # The later gaps that cost less than all nearer ones, farthest first, with the least cost of
    # cutting there and from there on. The best end for a chunk is the farthest of them in reach.
    ends, totals = [count], [0.0]
    end_of = {}
    for first in reversed(allowed):
        best = bisect_left(ends, True, key=partial(words.fits, first))
        end_of[first], total = ends[best], totals[best] + cuts[first].cost
        while totals[-1] > total:
            del ends[-1], totals[-1]
        ends.append(first)
        totals.append(total)
    ranges = [(0, end_of[0])]
    while (first := ranges[-1][1]) < count:
        ranges.append((first, end_of[first]))
    return ranges


def _headings(document: Document, spans: Sequence[Offsets]) -> Iterator[list[str]]:
    """For each chunk, the headings above its first words that are no heading, outermost first."""
    waiting = sections(document.blocks, len(document.text))[::-1]
    above: list[tuple[str, int]] = []
    for start, end in spans:
        read = start  # the chunk has nothing but headings up to here
        while waiting and waiting[-1].span[0] < end:
            heading, section = waiting[-1]
            if section[0] > read and one_line(document, (read, section[0])):
                break
            waiting.pop()
            above.append((_title(document, heading.span), section[1]))
            start, read = max(start, section[0]), max(read, heading.span[1])
        above = [(title, section_end) for title, section_end in above if section_end > start]
        yield [title for title, _ in above]


def _title(document: Document, heading: Offsets) -> str:
    title = one_line(document, heading)
    marker = None if document.markup in MARKUP_LANGUAGES else HEADING_MARKER.match(title)
    return title[marker.end() :] if marker else title
