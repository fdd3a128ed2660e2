"""PDTB-style relations between two arguments."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from discourse_plugins.structures.span import Span


@dataclass(frozen=True)
class Relation:
    """An argument is one span, or several where it is discontinuous.

    `sense` is the first sense, in full as annotated; `other_senses` has any further ones.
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


def level2(sense: str) -> str:
    """`Contingency.Cause.Reason` is `Contingency.Cause` at Level 2."""
    return ".".join(sense.split(".")[:2])
