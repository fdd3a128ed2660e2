"""A text cut wherever a paragraph, an EDU, a mention or an argument starts or ends.

Marks may nest and cross, which HTML elements may not. So the pieces are flat, each knows
its offset, and the page's script lights those that lie inside a span.
"""

from __future__ import annotations

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TypeVar

from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.relation_subsets import sentence_index
from discourse_plugins.structures.span import Offsets
from discourse_plugins.viewer.direction import Direction, direction, direction_within
from discourse_plugins.viewer.shown_text import Paragraph, ShownText

Value = TypeVar("Value")

# The style sheet has this many colours for chains.
HUES = 8


@dataclass(frozen=True, slots=True)
class Piece:
    """Characters that all have the same marks.

    `chain` numbers the chain of the innermost mention, and `argument` is `arg1` or `arg2` in a
    tinted relation. `senses` numbers the relations whose names stand before the piece.
    """

    start: int
    text: str
    edu: int | None
    chain: int | None
    argument: str | None
    is_connective: bool
    is_speaker: bool
    differs: bool
    senses: Sequence[int]

    @property
    def classes(self) -> str:
        """The piece's marks, as the names that the style sheet knows."""
        mention = None if self.chain is None else f"mention hue{self.chain % HUES}"
        flags = {
            "connective": self.is_connective,
            "speaker": self.is_speaker,
            "unshared": self.differs,
        }
        return " ".join(filter(None, (mention, self.argument, *filter(flags.get, flags))))


@dataclass(frozen=True, slots=True)
class Run:
    """The pieces of an EDU in one paragraph, or those of a gap between EDUs."""

    edu: int | None
    opens_edu: bool
    direction: Direction
    pieces: list[Piece]


@dataclass(frozen=True, slots=True)
class MarkedParagraph:
    """A paragraph as runs, and the white space that follows it."""

    paragraph: Paragraph
    direction: Direction
    runs: list[Run]
    gap: str


def marked_text(
    document: Document,
    shown: ShownText,
    *,
    differing: Iterable[Offsets] = (),
    also_cut: Iterable[Offsets] = (),
) -> Iterator[MarkedParagraph]:
    """The paragraphs of the shown text. The spans in `differing` are marked as such, and those in
    `also_cut` only get pieces of their own. Both count characters of the document."""
    paragraphs = list(shown.paragraphs())
    pieces = _pieces(document, shown, paragraphs, differing, also_cut)
    starts = [piece.start for piece in pieces]
    edu_starts = {shown.span(edu)[0] for edu in document.edus}
    of_text = direction(shown.text)
    for number, paragraph in enumerate(paragraphs, 1):
        start, end = paragraph.span
        of_paragraph = direction_within(shown.text[start:end], of_text)
        inside = pieces[bisect_left(starts, start) : bisect_left(starts, end)]
        runs = []
        for edu, group in groupby(inside, lambda piece: piece.edu):
            run = list(group)
            of_run = direction_within("".join(piece.text for piece in run), of_paragraph)
            runs.append(Run(edu, run[0].start in edu_starts, of_run, run))
        following = paragraphs[number].span[0] if number < len(paragraphs) else end
        yield MarkedParagraph(paragraph, of_paragraph, runs, shown.text[end:following])


def parts_of(relation: Relation) -> list[tuple[Offsets, str]]:
    """Each span of the relation, with `arg1`, `arg2` or `connective`."""
    parts = {"arg1": relation.arg1, "arg2": relation.arg2, "connective": relation.connective}
    return [(span, name) for name, spans in parts.items() for span in spans]


def place_of(relation: Relation, shown: ShownText) -> int:
    """Where the relation's name stands in the shown text: at its connective, or else at Arg2."""
    spans = relation.connective or relation.arg2 or relation.arg1
    return shown.span(min(spans))[0] if spans else 0


def tinted(document: Document) -> Iterator[int]:
    """The numbers of the relations whose arguments are tinted while nothing is chosen.

    To tint them all would colour the whole text. So a relation is tinted only if it lies in one
    sentence, has no connective to show where it is, and overlaps no shorter tinted one.
    """
    extents = {
        number: (min(span[0] for span, _ in parts), max(span[1] for span, _ in parts))
        for number, relation in enumerate(document.relations)
        if (parts := parts_of(relation)) and not relation.connective
        if not document.sentences or sentence_index(document.sentences, relation) is not None
    }
    taken: list[Offsets] = []
    for number, (start, end) in sorted(extents.items(), key=lambda item: item[1][1] - item[1][0]):
        at = bisect(taken, (start, end))
        if all(other[1] <= start or end <= other[0] for other in taken[max(0, at - 1) : at + 1]):
            taken.insert(at, (start, end))
            yield number


def _pieces(
    document: Document,
    shown: ShownText,
    paragraphs: Sequence[Paragraph],
    differing: Iterable[Offsets],
    also_cut: Iterable[Offsets],
) -> list[Piece]:
    def numbered(groups: Iterable[Iterable[Offsets]]) -> list[tuple[Offsets, int]]:
        return [(shown.span(span), n) for n, spans in enumerate(groups) for span in spans]

    relations = document.relations
    edus = numbered([edu] for edu in document.edus)
    mentions = numbered(document.clusters)
    connectives = [(shown.span(span), True) for one in relations for span in one.connective]
    arguments = [
        (shown.span(span), name) for n in tinted(document) for span, name in parts_of(relations[n])
    ]
    speakers = [(paragraph.label, True) for paragraph in paragraphs if paragraph.label]
    differences = [(shown.span(span), True) for span in differing]
    senses = defaultdict(list)
    for number, relation in enumerate(relations):
        senses[place_of(relation, shown)].append(number)

    parts = [span for relation in relations for span, _ in parts_of(relation)]
    edges = {edge for span, _ in (*edus, *mentions, *speakers, *differences) for edge in span}
    edges.update(edge for span in (*parts, *also_cut) for edge in shown.span(span))
    edges.update(edge for paragraph in paragraphs for edge in paragraph.span)
    cuts = sorted(edges)
    starts = cuts[:-1]
    # The arguments are in the order of a Piece's fields.
    return list(
        map(
            Piece,
            starts,
            (shown.text[start:end] for start, end in pairwise(cuts)),
            _innermost(edus, cuts),
            _innermost(mentions, cuts),
            _innermost(arguments, cuts),
            map(bool, _innermost(connectives, cuts)),
            map(bool, _innermost(speakers, cuts)),
            map(bool, _innermost(differences, cuts)),
            (senses.get(start, ()) for start in starts),
        )
    )


def _innermost(marks: Iterable[tuple[Offsets, Value]], cuts: list[int]) -> Iterator[Value | None]:
    """For each stretch between two cuts, the value of the innermost mark over it, if any."""
    waiting = sorted(marks, key=lambda mark: (-mark[0][0], mark[0][1]))
    covering = []
    for cut in cuts[:-1]:
        while waiting and waiting[-1][0][0] <= cut:
            covering.append(waiting.pop())
        while covering and covering[-1][0][1] <= cut:
            covering.pop()
        yield covering[-1][1] if covering else None
