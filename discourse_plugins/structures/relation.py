"""PDTB-style relations between two arguments."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from discourse_plugins.structures.span import Span


@dataclass(frozen=True)
class Relation:
    """A relation between two stretches of text, its arguments, which may have gaps.

    Its sense is what it means. Senses have up to three levels, as in `Contingency.Cause.Reason`.
    `sense` is the first sense, in full as annotated; `other_senses` has any further ones.
    A predicted `sense` is at Level 2, and `fine_sense` is at Level 3 where PDTB-3 has one.
    Relations with the same `link` are linked. `details` keeps the rest of a PDTB row.
    """

    type: str
    arg1: tuple[Span, ...]
    arg2: tuple[Span, ...]
    sense: str | None = None
    confidence: float | None = None
    connective: tuple[Span, ...] = ()
    other_senses: tuple[str, ...] = ()
    link: str | None = None
    details: Mapping[str, str] = field(default_factory=dict, hash=False)
    fine_sense: str | None = None


def finest_senses(relation: Relation) -> list[str]:
    """All its senses, the first one first, each at the finest level that is known."""
    senses = (relation.fine_sense or relation.sense, *relation.other_senses)
    return [sense for sense in senses if sense]


def is_explicit(relation_type: str) -> bool:
    return relation_type.lower() == "explicit"


def level2(sense: str) -> str:
    """`Contingency.Cause.Reason` is `Contingency.Cause` at Level 2."""
    return ".".join(sense.split(".")[:2])
