"""A document's connectives, apart from the relations that they express."""

from __future__ import annotations

from typing import TYPE_CHECKING

from discourse_plugins.structures.relation import Relation, is_explicit
from discourse_plugins.structures.span import VISIBLE, Span

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document


def explicit_relations(document: Document) -> list[Relation]:
    """The Explicit relations whose connective is known. An AltLex's phrase is no connective."""
    return [one for one in document.relations if is_explicit(one.type) and one.connective]


def connective_spans(document: Document) -> tuple[Span, ...] | None:
    """The `connectives` layer, or else the connectives of the Explicit relations, or else None.

    As in DISRPT's files, each part of "if … then" is a span, and no word is in two spans: of
    those that overlap, the first and longest is kept.
    """
    if document.has("connectives"):
        return document.connectives
    if not document.has("relations"):
        return None
    parts = {part for relation in explicit_relations(document) for part in relation.connective}
    spans: list[Span] = []
    for part in sorted(parts, key=lambda span: (span.start, -span.end)):
        if VISIBLE.search(part.text) and not (spans and part.start < spans[-1].end):
            spans.append(part)
    return tuple(spans)
