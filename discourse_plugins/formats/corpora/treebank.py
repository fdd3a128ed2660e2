"""Finds the words of Penn Treebank trees in the raw text that they were made from."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.constituency import Parse, comparable
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

# After a mismatch, a tree is looked for this many characters ahead. Any farther, and a short
# sentence that recurs could carry the search past many good ones.
LOOKAHEAD = 2000

_HEADER = re.compile(r"\ufeff?\s*(?:\.START\b)?")
_CHARACTER = re.compile(r"``|''|\S")
_PUNCTUATION = re.compile(r"[\W_]*")
_comparable = lru_cache(maxsize=4096)(comparable)


def with_trees(
    document: Document, parses: Iterable[Parse], on_mismatch: Callable[[DocumentError], None]
) -> Document:
    """The document with the trees' sentences, words and parses.

    Every word must match. Punctuation that only one side has is passed over, and taken out
    of the tree: the treebank adds a full stop after a final `Inc.`, for one.
    """
    raw = _RawText(document.text)
    sentences, words, trees = [], [], []
    position, in_step = 0, True
    for number, parse in enumerate(parses, 1):
        found, end = raw.match(parse.leaves, position)
        if len(found) < len(parse.leaves):
            cause = (
                f"tree {number} does not match its sentence: at word {len(found) + 1} "
                f"the tree has {parse.leaves[len(found)]!r} and the text has {raw.quote(end)}"
            )
            later = raw.search(parse.leaves, position)
            if in_step or not later:
                on_mismatch(DocumentError(cause))
            if not later:
                in_step = False
                continue
            found, end = later
        position, in_step = end, True
        if spans := [span for span in found if span]:
            parse = parse.without([index for index, span in enumerate(found) if not span])
            if parse.tokens[0] == "(":
                parse = replace(parse, tokens=("(ROOT", *parse.tokens[1:]))
            sentences.append((spans[0][0], spans[-1][1]))
            words += spans
            trees.append(str(parse))
    if in_step and not _PUNCTUATION.fullmatch(raw.characters, position):
        on_mismatch(DocumentError(f"no tree is left for the text {raw.quote(position)}"))
    return document.replace(sentences=sentences, words=words, parses=trees)


# Where each leaf is, None for punctuation that the text lacks; and where the last one ends.
_Match = tuple[list[Offsets | None], int]


class _RawText:
    """A text without its white space, spelt so that it can be compared with leaves."""

    def __init__(self, text: str) -> None:
        header = _HEADER.match(text)
        found = list(_CHARACTER.finditer(text, header.end() if header else 0))
        self.text = text
        self.characters = "".join(_comparable(match[0]) for match in found)
        self.spans = [match.span() for match in found]

    def match(self, leaves: Iterable[str], position: int) -> _Match:
        """Follow the leaves from here, and stop at the first word that differs."""
        found: list[Offsets | None] = []
        for leaf in map(_comparable, leaves):
            passed = _PUNCTUATION.match(self.characters, position)
            last_start = passed.end() if passed else position
            start = self.characters.find(leaf, position, last_start + len(leaf))
            if start >= 0:
                position = start + len(leaf)
                found.append((self.spans[start][0], self.spans[position - 1][1]))
            elif _PUNCTUATION.fullmatch(leaf):
                found.append(None)
            else:
                break
        return found, position

    def search(self, leaves: tuple[str, ...], position: int) -> _Match | None:
        for start in range(position + 1, min(position + LOOKAHEAD, len(self.spans))):
            if self.spans[start - 1][1] < self.spans[start][0]:
                found, end = self.match(leaves, start)
                if len(found) == len(leaves):
                    return found, end
        return None

    def quote(self, position: int) -> str:
        if position == len(self.spans):
            return "nothing"
        start = self.spans[position][0]
        line = self.text.count("\n", 0, start) + 1
        return f"{self.text[start : start + 30].splitlines()[0]!r} (line {line} of the raw text)"
