"""A text cut wherever an EDU, a mention or an argument starts or ends.

Marks may nest and cross, which HTML elements may not. So the pieces are flat, each knows
its offset, and the page's script lights those that lie inside a span.
"""

from __future__ import annotations

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TypeVar

from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.span import PARAGRAPH_BREAK, Offsets

Value = TypeVar("Value")


@dataclass(frozen=True, slots=True)
class Piece:
    """`chain` is that of the innermost mention; `senses` numbers the relations named before it."""

    start: int
    text: str
    edu: int | None
    chain: int | None
    argument: str | None
    senses: Sequence[int]

    @property
    def ends_paragraph(self) -> bool:
        return self.text.isspace() and bool(PARAGRAPH_BREAK.search(self.text))


def marked_text(document: Document) -> list[tuple[int | None, list[Piece]]]:
    """The whole text, as runs of pieces: one for each EDU, and one for each gap between."""
    edus = [(span, number) for number, span in enumerate(document.edus)]
    mentions = [(span, n) for n, chain in enumerate(document.clusters) for span in chain]
    arguments = [
        mark for n in apart(document.relations) for mark in parts_of(document.relations[n])
    ]
    senses = defaultdict(list)
    for number, relation in enumerate(document.relations):
        if spans := relation.connective or relation.arg2 or relation.arg1:
            senses[min(spans)[0]].append(number)
    every_part = [mark for relation in document.relations for mark in parts_of(relation)]
    edges = {edge for span, _ in (*edus, *mentions, *every_part) for edge in span}
    edges.update(edge for paragraph in document.paragraphs for edge in paragraph)
    cuts = sorted(edges | {0, len(document.text)})
    pieces = (
        Piece(start, document.text[start:end], edu, chain, argument, senses.get(start, ()))
        for (start, end), edu, chain, argument in zip(
            pairwise(cuts),
            _innermost(edus, cuts),
            _innermost(mentions, cuts),
            _innermost(arguments, cuts),
            strict=True,
        )
    )
    return [(edu, list(run)) for edu, run in groupby(pieces, lambda piece: piece.edu)]


def parts_of(relation: Relation) -> list[tuple[Offsets, str]]:
    parts = {"arg1": relation.arg1, "arg2": relation.arg2, "connective": relation.connective}
    return [(span, name) for name, spans in parts.items() for span in spans]


def apart(relations: Sequence[Relation]) -> Iterator[int]:
    """The numbers of relations that can be tinted all at once: of two that overlap, the shorter."""
    extents = {
        number: (min(span[0] for span, _ in parts), max(span[1] for span, _ in parts))
        for number, relation in enumerate(relations)
        if (parts := parts_of(relation))
    }
    taken: list[Offsets] = []
    for number, (start, end) in sorted(extents.items(), key=lambda item: item[1][1] - item[1][0]):
        at = bisect(taken, (start, end))
        if all(other[1] <= start or end <= other[0] for other in taken[max(0, at - 1) : at + 1]):
            taken.insert(at, (start, end))
            yield number


def _innermost(marks: Iterable[tuple[Offsets, Value]], cuts: list[int]) -> Iterator[Value | None]:
    """For each piece, the value of the covering mark that starts last."""
    waiting = sorted(marks, key=lambda mark: (-mark[0][0], mark[0][1]))
    covering = []
    for cut in cuts[:-1]:
        while waiting and waiting[-1][0][0] <= cut:
            covering.append(waiting.pop())
        while covering and covering[-1][0][1] <= cut:
            covering.pop()
        yield covering[-1][1] if covering else None
