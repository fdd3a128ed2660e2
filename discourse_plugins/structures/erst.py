"""What enhanced RST (eRST; Zeldes et al. 2025) adds to a tree: signals and secondary edges.

Both name a node of the tree by the characters that it covers.
"""

from __future__ import annotations

from dataclasses import dataclass

from discourse_plugins.structures.span import Span


@dataclass(frozen=True)
class SecondaryEdge:
    """A relation beside those of the tree, from the node `source` to the node `target`."""

    source: Span
    target: Span
    relation: str


@dataclass(frozen=True)
class Signal:
    """Something in the text that shows a relation, such as a connective or a relative clause.

    Attributes:
        source: The node that carries the relation: a satellite, or one of several nuclei.
        type: The kind of signal. A connective's is `dm`, for discourse marker.
        subtype: A finer kind.
        tokens: The words that make up the signal. Some, such as a heading's layout, have none.
        target: For the signal of a secondary edge, the node at the edge's other end.
        status: What the file says of its quality, such as `gold`.
    """

    source: Span
    type: str
    subtype: str
    tokens: tuple[Span, ...] = ()
    target: Span | None = None
    status: str | None = None
