"""Which lines of a plain text open an item of a list."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from discourse_plugins.formats.markup.lines import Line, fills_a_margin

# No sentence has one of these, whereas a dash or a number may open a wrapped line by chance.
_BULLETS = "•◦‣⁃▪▫■□●○►➤✓✔\uf0b7"
_ROMAN = "i{2,3}|i[vx]|[vx]i{1,3}"
ITEM_MARKER = re.compile(
    rf"(?:(?P<bullet>[{_BULLETS}])\s*|(?:(?P<dash>[-*+–·])|\(?(?P<number>\d{{1,3}})[.)]"
    rf"|\(?(?:[a-z]|{_ROMAN})\)|(?:[a-i]|{_ROMAN})\.|\(?(?P<capital>[A-H])[.)])\s+)(?=\S)"
)
_RULE = re.compile(r"[-*+–·\s]+")


class Marker(NamedTuple):
    """Items of one list have the same `style`. Only figures and capitals give a `number`."""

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
    is_wrapped = fills_a_margin(lines)
    return {
        number: markers[number]
        for members in series
        # A capital that stands alone is someone's initial.
        if len(members) > 1 or markers[members[0]].style != "A"
        if any(_is_meant(lines, each, markers, len(members) > 1, is_wrapped) for each in members)
        for number in members
    }


def _marker(line: Line) -> Marker | None:
    match = ITEM_MARKER.match(line.text)
    if not match or _RULE.fullmatch(line.text):
        return None
    if match["number"]:
        return Marker("1", int(match["number"]))
    if match["capital"]:
        return Marker("A", ord(match["capital"]) - ord("A") + 1)
    # Small letters are not counted, because `(i)` may be the first item or the ninth.
    return Marker(match["bullet"] or match["dash"] or "a", None)


def _is_meant(
    lines: Sequence[Line],
    number: int,
    markers: dict[int, Marker],
    has_siblings: bool,
    is_wrapped: bool,
) -> bool:
    """Whether wrapping cannot be what brought this marker to the start of its line."""
    if number == 0 or markers[number].style in _BULLETS:
        return True
    before = lines[number - 1]
    if number - 1 in markers and lines[number].indent > before.indent and not before.is_full:
        return True
    if has_siblings:
        is_announced = before.text.endswith(":") and markers[number].number in (None, 1)
        follows_item = number - 1 in markers and not is_wrapped
        return is_announced or before.was_ended_on_purpose or follows_item
    return before.is_finished and not before.is_full
