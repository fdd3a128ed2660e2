"""GUM's headings, lists, quotations and speakers, from the comments of its CoNLL-U files."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from discourse_plugins.formats.conllu_rows import Sentence
from discourse_plugins.structures.block import (
    HEADING,
    ITEM,
    LIST,
    PARAGRAPH,
    QUOTATION,
    TURN,
    Block,
)
from discourse_plugins.structures.span import Offsets, Span

_KINDS = {"head": HEADING, "list": LIST, "item": ITEM, "quote": QUOTATION}
# One element of `list type:::"ordered" (5 s) | item (2 s)`: its name and its count of sentences.
_ELEMENT = re.compile(r"(?:^|\| )(\w+) .*?\((\d+) s\)(?= \||$)")


def gum_blocks(
    sentences: Sequence[Sentence], spans: Sequence[Offsets], has_turns: bool
) -> list[Block]:
    """The blocks of a document whose `sentences` lie at these `spans` of characters.

    GUM's headings have no level. The first is taken as the title, and the others as one level
    below it. Where `has_turns`, each paragraph that has a speaker is a turn.
    """

    def span(first: int, end: int) -> Span:
        return Span(spans[first][0], spans[end - 1][1])

    elements = list(_elements(sentences))
    speakers = [each.comment("speaker") if has_turns else None for each in sentences]
    edges = {0, len(sentences), *(edge for _, *ends in elements for edge in ends)}
    edges.update(
        number
        for number, sentence in enumerate(sentences)
        if sentence.opens_paragraph or speakers[number] != speakers[number - 1]
    )
    blocks, in_headings = [], set[int]()
    for kind, first, end in elements:
        level = (2 if in_headings else 1) if kind == HEADING else None
        blocks.append(Block(kind, span(first, end), level))
        if kind == HEADING:
            in_headings.update(range(first, end))
    for first, end in pairwise(sorted(edges)):
        if first not in in_headings:
            kind = TURN if speakers[first] else PARAGRAPH
            blocks.append(Block(kind, span(first, end), speaker=speakers[first] or None))
    return blocks


def _elements(sentences: Sequence[Sentence]) -> Iterator[tuple[str, int, int]]:
    """The kind and the range of sentences of each heading, list, item and quotation."""
    open_ends = [len(sentences)]
    for first, sentence in enumerate(sentences):
        while open_ends[-1] <= first:
            open_ends.pop()
        names: list[str] = []
        for name, count in _ELEMENT.findall(sentence.comment("newpar_block") or ""):
            # A quotation inside a paragraph is one in quotation marks, and no block.
            is_inline = name == "quote" and "p" in names
            if name in _KINDS and int(count) and not is_inline:
                open_ends.append(min(first + int(count), open_ends[-1]))
                yield _KINDS[name], first, open_ends[-1]
            names.append(name)
