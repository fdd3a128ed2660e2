"""RST as dependencies: one EDU a line, with its head, its relation and a height.

The height orders the dependents of one head, so the constituents can be rebuilt.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.edu_text import (
    document_of,
    parents_first,
    relation_name,
    without_inner_satellites,
    written_edus,
    written_tree,
)
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.text import numbered_lines
from discourse_plugins.structures.annotated_tree import SPAN, Branch, Child
from discourse_plugins.structures.document import Document

_NUMBER = re.compile(r"\d{1,9}")
_NOT_KEPT = {5: "features", 8: "secondary edges", 9: "signals"}


class _Row(NamedTuple):
    line: int
    number: int
    text: str
    height: int
    head: int | None  # its place among the rows, or None for a root
    relation: str
    nuclear: bool


def read_rsd(text: str, id: str = "", note: Note = ignore) -> Document:
    rows = list(_rows(text, note))
    document = document_of(([row.text] for row in rows), id, note)
    return document.replace(annotated_rst=parents_first(_branches(rows)))


def _rows(text: str, note: Note) -> Iterator[_Row]:
    lines = (
        (at, line) for at, line in numbered_lines(text) if line.strip() and not line.startswith("#")
    )
    left_out, first_number = set(), 1
    for index, (at, line) in enumerate(lines):
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 8 or any(cells[10:]):
            raise FormatError(
                f"an rsd row has 10 tab-separated columns, and this one has {len(cells)}", line=at
            )
        id, edu, height, _, _, _, head, relation = cells[:8]
        if not index and _NUMBER.fullmatch(id):  # an excerpt's numbers may start anywhere
            first_number = max(1, int(id))
        if id != str(number := first_number + index):
            raise FormatError(f"the id is {id!r}, where {number} comes next", line=at)
        height = "0" if height in ("", "_") else height
        for name, value in (("height", height), ("head", head)):
            if not _NUMBER.fullmatch(value):
                raise FormatError(f"the {name} {value!r} is not a whole number", line=at)
        suffix = relation[-2:].lower()
        if int(head) and suffix not in ("_r", "_m"):
            raise FormatError(
                f"the relation {relation!r} does not say its kind",
                remedy="End it in _r for a satellite or _m for a nucleus.",
                line=at,
            )
        left_out |= {column for column, cell in enumerate(cells) if cell not in ("", "_")}
        place = int(head) - first_number if int(head) else None
        yield _Row(at, number, edu, int(height), place, relation[:-2], suffix == "_m")
    for column in sorted(left_out & _NOT_KEPT.keys()):
        note(f"left out: {_NOT_KEPT[column]}")


def _branches(rows: list[_Row]) -> Iterator[Branch]:
    order, dependents = _heads_first(rows)
    spans = [(edu, edu + 1) for edu in range(len(rows))]

    def rank(edu: int) -> tuple[int, bool]:
        # At one height, satellites belong to the nucleus, and the multinuc lies above them.
        return rows[edu].height, rows[edu].nuclear

    for head in reversed(order):
        # The nearest of each side is last.
        left = [edu for edu in dependents[head] if edu < head]
        right = [edu for edu in reversed(dependents[head]) if edu > head]
        while left or right:
            lowest = min(map(rank, left[-1:] + right[-1:]))
            start, end = spans[head]
            level = []
            for side in (left, right):
                while side and rank(side[-1]) == lowest:
                    level.append(edu := side.pop())
                    if spans[edu][1] != start and spans[edu][0] != end:
                        raise FormatError(
                            f"the link from EDU {rows[edu].number} to {rows[head].number} "
                            "crosses another",
                            remedy="An RST tree joins adjacent text only.",
                            line=rows[edu].line,
                        )
                    start, end = min(start, spans[edu][0]), max(end, spans[edu][1])
            children = [Child(spans[edu], rows[edu].nuclear, rows[edu].relation) for edu in level]
            children.append(Child(spans[head], True, children[0].relation if lowest[1] else SPAN))
            yield Branch(tuple(sorted(children, key=lambda child: child.span)))
            spans[head] = start, end


def _heads_first(rows: list[_Row]) -> tuple[list[int], list[list[int]]]:
    order: list[int] = []
    dependents: list[list[int]] = [[] for _ in rows]
    for edu, row in enumerate(rows):
        if row.head is not None and not 0 <= row.head < len(rows):
            raise FormatError(f"the head {row.head + rows[0].number} is missing", line=row.line)
        (order if row.head is None else dependents[row.head]).append(edu)
    for edu in order:  # grows as it goes
        order += dependents[edu]
    if rootless := set(range(len(rows))) - set(order):
        edu = min(rootless)
        raise FormatError(f"the heads of EDU {rows[edu].number} form a cycle", line=rows[edu].line)
    return order, dependents


def write_rsd(document: Document, note: Note = ignore) -> str:
    """Later nuclei attach to the first."""
    edus = written_edus(document, note)
    links = [(0, 0, "ROOT")] * len(edus)
    # The head EDU of each subtree, and how many levels lie between them.
    tops = {(edu, edu + 1): (edu, 0) for edu in range(len(edus))}
    for branch in reversed(without_inner_satellites(written_tree(document, note), note)):
        first, *others = (child for child in branch.children if child.nuclear)
        satellites = [child for child in branch.children if not child.nuclear]
        if others and first.relation != others[0].relation:
            note("left out: a first nucleus's relation, where the next has another")
        head, height = tops[first.span]
        for level, suffix in ((others, "_m"), (satellites, "_r")):
            for child in level:
                name = relation_name(child.relation, note) + suffix
                links[tops[child.span][0]] = height, head + 1, name
            height += bool(level)
        tops[branch.span] = head, height
    if any(len(pieces) > 1 for pieces in edus):
        note("left out: paragraph breaks")
    lines = []
    for number, (pieces, (height, head, name)) in enumerate(zip(edus, links, strict=True), 1):
        text = " ".join(filter(None, pieces))
        if "\t" in text + name:
            note("tabs are written as spaces")
        cells = [str(number), text, str(height), "_", "_", "_", str(head), name, "_", "_"]
        lines.append("\t".join(cell.replace("\t", " ") for cell in cells) + "\n")
    return "".join(lines)
