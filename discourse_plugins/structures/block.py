"""The parts that an author divides a text into: headings, paragraphs, lists and the like."""

from __future__ import annotations

import re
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
# In a text of any other markup, every character shows.
MARKUP_LANGUAGES = MARKDOWN, HTML
# Each block of these kinds is one unit, whose words are not read.
UNREAD_KINDS = CODE, TABLE

# What opens a turn or a field: a name of up to five words and a colon, perhaps with a time before
# it or a remark in brackets after it.
LABEL = re.compile(
    r"(?:[\[(]?\d{1,2}(?::\d\d){1,2}[\])]? +)?"
    r"(?P<name>[^\W\d_][\w'’.-]{0,24}(?: [\w'’.-]{1,24}){0,4})"
    r"(?: [(\[][^()\[\]\n]{1,40}[)\]])?:\s+(?=\S)"
)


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
