"""Which lines of a plain text open an item of a list."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from discourse_plugins.formats.markup.lines import Line

# No sentence has one of these, whereas a dash or a number may open a wrapped line by chance.
_BULLETS = "•◦‣⁃▪▫■□●○►➤✓✔\uf0b7"
ITEM_MARKER = re.compile(
    rf"(?:(?P<bullet>[{_BULLETS}])\s*|(?:(?P<dash>[-*+–·])|\(?(?P<number>\d{{1,3}})[.)]"
    r"|\(?(?P<letter>[a-z])\)|(?P<dotted>[a-h])\.)\s+)(?=\S)"
)
_RULE = re.compile(r"[-*+–·\s]+")


class Marker(NamedTuple):
    """Items of one list have the same `style`. A bullet's `number` is None."""

    style: str
    number: int | None


def item_markers(lines: Sequence[Line]) -> dict[int, Marker]:
    """The marker of each item among the lines of one paragraph, by the number of its line."""
    markers = {number: found for number, line in enumerate(lines) if (found := _marker(line))}
    series: list[list[int]] = []
    latest: dict[tuple[str, int | None], list[int]] = defaultdict(list)
    for number, (style, count) in markers.items():
        if count is None:
            members = latest[style, None]
        else:
            # Some authors number every item 1.
            same = latest.get((style, 1), []) if count == 1 else []
            members = latest[style, count] = latest.pop((style, count - 1), same)
        if not members:
            series.append(members)
        members.append(number)
    return {
        number: markers[number]
        for members in series
        if any(_is_meant(lines, each, markers, len(members) > 1) for each in members)
        for number in members
    }


def _marker(line: Line) -> Marker | None:
    match = ITEM_MARKER.match(line.text)
    if not match or _RULE.fullmatch(line.text):
        return None
    if match["number"]:
        return Marker("1", int(match["number"]))
    if letter := match["letter"] or match["dotted"]:
        return Marker("a", ord(letter) - ord("a") + 1)
    return Marker(match["bullet"] or match["dash"], None)


def _is_meant(
    lines: Sequence[Line], number: int, markers: dict[int, Marker], has_siblings: bool
) -> bool:
    """Whether wrapping cannot be what brought this marker to the start of its line."""
    if number == 0 or markers[number].style in _BULLETS:
        return True
    before = lines[number - 1]
    if number - 1 in markers and lines[number].indent > before.indent and not before.is_full:
        return True
    if has_siblings:
        is_announced = before.text.endswith(":") and markers[number].number in (None, 1)
        return is_announced or before.was_ended_on_purpose or number - 1 in markers
    return before.is_finished and not before.is_full
