"""The parts that an author divides a text into: headings, paragraphs, lists and the like."""

from __future__ import annotations

from dataclasses import dataclass

from discourse_plugins.structures.span import Span

HEADING, PARAGRAPH, LIST, ITEM, QUOTATION, CODE, TABLE, TURN, FIELD = BLOCK_KINDS = (
    "heading",
    "paragraph",
    "list",
    "item",
    "quotation",
    "code",
    "table",
    "turn",
    "field",
)

AUTO, PLAIN, LINES, MARKDOWN, HTML = MARKUPS = "auto", "plain", "lines", "markdown", "html"


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch of text, with its own markup, that is one of `BLOCK_KINDS`.

    Blocks nest: a list holds its items, and an item may hold paragraphs or another list.
    A heading has a `level`, which is 1 for the highest, and a turn has a `speaker`.
    """

    kind: str
    span: Span
    level: int | None = None
    speaker: str | None = None
