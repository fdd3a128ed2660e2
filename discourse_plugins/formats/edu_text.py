"""What rs3, .dis and rsd share: they hold EDUs and a tree, and no running text."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise

from discourse_plugins.formats.notes import Note
from discourse_plugins.structures.annotated_tree import SPAN, Branch, as_branches, binarise
from discourse_plugins.structures.block import MARKUP_LANGUAGES
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import INVISIBLE, PARAGRAPH_BREAK, VISIBLE

# Stands in for an EDU without text, which a Document cannot hold, so that the tree stays whole.
EMPTY_EDU = "[empty]"

_LINE_BREAK = re.compile("[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Trimmed, with one space for each line break and the white space around it."""
    return " ".join(filter(None, map(str.strip, _LINE_BREAK.split(text))))


def document_of(edus: Iterable[list[str]], id: str, note: Note) -> Document:
    """A document from EDUs, each given as the pieces of its text between paragraph marks.

    So `["", "a"]` is an EDU that starts a paragraph, and `["a", ""]` is one that ends it.
    """
    paragraphs: list[list[str]] = [[]]
    for number, pieces in enumerate(edus, 1):
        pieces = [one_line(piece) if VISIBLE.search(piece) else "" for piece in pieces]
        if not any(pieces):
            note(f"EDU {number} has no text, and reads as {EMPTY_EDU}")
            pieces[-1] = EMPTY_EDU
        if not pieces[0]:
            paragraphs.append([])
        paragraphs[-1].append("\n\n".join(filter(None, pieces)))
        if not pieces[-1]:
            paragraphs.append([])
    return Document.from_edus(paragraphs, id)


def printable(text: str, note: Note) -> str:
    """One line, without the characters that XML forbids and line-based tools trip on."""
    line, count = _UNPRINTABLE.subn("\ufffd", one_line(text))
    if count:
        note("control characters are written as U+FFFD")
    return line


def written_edus(document: Document, note: Note) -> list[list[str]]:
    """The inverse of `document_of`; a paragraph mark goes with the EDU before it."""
    text, edus = document.text, document.edus
    ends, starts = [0, *(edu.end for edu in edus)], [*(edu.start for edu in edus), len(text)]
    gaps = [document.shown(gap) for gap in zip(ends, starts, strict=True)]
    shown = [document.shown(edu) for edu in edus]
    block_edges = sorted(edge for block in document.blocks for edge in block.span)
    written = []
    for index, edu in enumerate(edus):
        pieces = [printable(piece, note) for piece in PARAGRAPH_BREAK.split(shown[index].strip())]
        # An EDU that the user gave may be nothing but markup.
        written.append(list(filter(VISIBLE.search, pieces)) or [printable(edu.text, note)])
        if index + 1 < len(edus):
            before, after = shown[index], shown[index + 1]
            between = (
                before[len(before.rstrip()) :] + gaps[index + 1] + after[: -len(after.lstrip())]
            )
            is_edge = bisect_left(block_edges, edu.end) < bisect_right(
                block_edges, starts[index + 1]
            )
            if is_edge or PARAGRAPH_BREAK.search(between):
                written[-1].append("")
    if any(VISIBLE.search(INVISIBLE.sub("", gap)) for gap in gaps):
        note("left out: text outside every EDU")
    elif document_of(written, "", note).text != text:
        is_marked_up = document.markup in MARKUP_LANGUAGES
        note(
            f"left out: the text's {'markup' if is_marked_up else 'exact spacing and line breaks'}"
        )
    return written


def written_tree(document: Document, note: Note) -> tuple[Branch, ...]:
    """The tree as annotated, unless `rst` has since been changed. Parents come first."""
    if any(node.confidence is not None for node in document.rst):
        note("left out: confidences")
    if any(node.fine_relation not in (None, node.relation) for node in document.rst):
        note("left out: fine labels, which --fine-labels writes in place of the classes")
    binary = as_branches(document.rst)
    if not document.annotated_rst:
        return binary
    if as_branches(binarise(document.annotated_rst)) == binary:
        return parents_first(document.annotated_rst)
    note("left out: annotated_rst, which differs from rst")
    return binary


def parents_first(branches: Iterable[Branch]) -> tuple[Branch, ...]:
    return tuple(sorted(branches, key=lambda branch: (branch.span[0], -branch.span[1])))


def without_inner_satellites(branches: Iterable[Branch], note: Note) -> tuple[Branch, ...]:
    """Binarise each node that has a satellite between two nuclei, which rs3 and rsd cannot hold."""
    plain: list[Branch] = []
    for branch in branches:
        nuclei = [child for child in branch.children if child.nuclear]
        if len(nuclei) == 1 and nuclei[0].relation != SPAN:
            note("left out: the relation of a lone nucleus")
        if all(left.span[1] == right.span[0] for left, right in pairwise(nuclei)):
            plain.append(branch)
        else:
            note("a node with a satellite between its nuclei is binarised")
            plain += as_branches(binarise([branch]))
    return parents_first(plain)


def relation_name(relation: str, note: Note) -> str:
    """`span` marks a nucleus in these formats, so it cannot name a relation."""
    name = printable(relation, note)
    if name.lower() in ("", SPAN):
        note("a relation with no name, or named span, is written as `unnamed`")
        return "unnamed"
    return name
