"""Pairs of units whose relation is to be named, as in DISRPT's .rels files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from discourse_plugins.structures.span import Span

FORWARD, BACKWARD = DIRECTIONS = "1>2", "1<2"


@dataclass(frozen=True)
class UnitPair:
    """Two stretches of text, and the relation between them in any theory of discourse.

    Attributes:
        unit1: The unit that starts first. It is one span, or several where it has a gap.
        unit2: The other unit.
        direction: `1>2` if the relation points from the first unit to the second, as a satellite
            points at its nucleus. Otherwise `1<2`.
        label: The relation's name, or None where it is yet to be predicted.
        confidence: The probability of a predicted label.
        columns: The other cells of the pair's row in a .rels file, by the names of their columns.
    """

    unit1: tuple[Span, ...]
    unit2: tuple[Span, ...]
    direction: str
    label: str | None = None
    confidence: float | None = None
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)
