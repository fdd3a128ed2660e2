"""The unfolded tree as a stand-alone SVG: plain paths and text, which any editor opens."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from discourse_plugins.errors import InputError
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.outline import edu_range
from discourse_plugins.structures.span import Offsets
from discourse_plugins.viewer.comparison import compared_units, same_text
from discourse_plugins.viewer.direction import Direction, direction, direction_within
from discourse_plugins.viewer.layout import Unit, column_widths, lay_out
from discourse_plugins.viewer.templating import render
from discourse_plugins.viewer.typesetting import width_in_ems, wrap

FONT, LINE, INSET, MARGIN = 12, 15, 6, 8
LEVEL, ARC, RISE, NUMBER = 56, 17, 18, 18
INK, SOFT, EXTENT, DOUBT, DIFFERS = "#1c2128", "#59636e", "#8b96a5", "#9a5b00", "#c4123f"
ROLE_COLOURS = {"satellite": "#1d5fc2", "member": "#0b7a6b", "nucleus": SOFT}


@dataclass(frozen=True, slots=True)
class Stroke:
    path: str
    colour: str = INK
    width: float = 1
    dashed: bool = False
    filled: bool = False


@dataclass(frozen=True, slots=True)
class Label:
    """Text centred on `x`. A white strip, `clearing` pixels wide, hides the lines behind it."""

    text: str
    x: int
    y: int
    colour: str = INK
    rtl: bool = False
    bold: bool = False
    clearing: int = 0


def to_svg(
    document: Document,
    predicted: Document | None = None,
    *,
    span: Offsets | None = None,
    classes: str | None = None,
) -> str:
    """The document's tree, and below it the predicted one with the differences marked.

    Args:
        document: The document to draw, which is gold in a comparison.
        predicted: Another analysis of the same text.
        span: Only the units inside these EDUs of `document`, half-open and counted from 0.
        classes: `gum` or `rst-dt`, to compare fine RST relations by those classes.

    Returns:
        The text of an SVG file.
    """
    for side in filter(None, (document, predicted)):
        if not side.edus and side.text.strip():
            raise InputError(
                f"document {side.id!r} has no EDUs, so there is no tree to draw",
                remedy="Write an .html page to see its other layers.",
            )
    if span and not 0 <= span[0] < span[1] <= len(document.edus):
        raise InputError(
            f"document {document.id!r} has {len(document.edus)} EDUs, "
            f"so {edu_range(span)} cannot be drawn"
        )
    span = span or (0, len(document.edus))
    picture = _Picture()
    if predicted is None:
        picture.add(document, lay_out(document), span)
    else:
        gold_units, predicted_units = compared_units(document, predicted, classes)
        picture.add(document, gold_units, span, "Gold")
        picture.add(predicted, predicted_units, same_text(document, span, predicted), "Predicted")
    return render("tree.svg", title=document.id or "RST tree", **vars(picture))


@dataclass
class _Picture:
    width: int = 100
    height: int = MARGIN
    strokes: list[Stroke] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def add(self, document: Document, units: list[Unit], span: Offsets, heading: str = "") -> None:
        """Draw the units inside the span, below any tree that is already in the picture."""
        shown = {
            number: unit
            for number, unit in enumerate(units)
            if span[0] <= unit.span[0] and unit.span[1] <= span[1]
        }
        ems = column_widths(document, units)
        of_text = direction(document.shown((0, len(document.text))))
        order = range(*span)[:: -1 if of_text == "rtl" else 1]
        widths = (round(FONT * ems[edu]) + 2 * INSET for edu in order)
        edges = list(accumulate(widths, initial=MARGIN))
        columns = dict(zip(order, pairwise(edges), strict=True))
        self.width = max(self.width, edges[-1] + MARGIN)
        if heading:
            x = MARGIN + INSET + _pixels(heading) // 2
            self.labels.append(Label(heading, x, self.height + FONT, bold=True))
            self.height += 2 * FONT
        tops = self._tops(shown.values())
        anchors = {
            number: sum(edge for head in unit.heads for edge in columns[head]) // 4
            for number, unit in shown.items()
        }
        for number, unit in shown.items():
            x, y = anchors[number], tops[unit.level]
            left, *_, right = sorted((*columns[unit.span[0]], *columns[unit.span[1] - 1]))
            extent = f"M{left + INSET} {y}H{right - INSET}"
            self.strokes.append(Stroke(extent, DIFFERS if unit.cut_differs else EXTENT, 1.6))
            self.labels.append(Label(edu_range(unit.span), x, y + FONT + 2, SOFT))
            if unit.target in shown:
                column_left, column_right = columns[unit.heads[0]]
                self._arc(unit, x, y, anchors[unit.target], column_right - column_left)
            elif unit.parent in shown:
                self._leg(unit, x, y, anchors[unit.parent], tops[unit.level - 1])
            if unit.size == 1:
                text = document.shown(document.edus[unit.span[0]]).strip()
                self._text(text, of_text, x, y + NUMBER, right - left - 2 * INSET)

    def _tops(self, units: Iterable[Unit]) -> dict[int, int]:
        """The y coordinate of each level, which leaves room above the level for its arcs."""
        room: dict[int, int] = {}
        for unit in units:  # parents come first, so the levels are in order
            above = ARC + FONT + 4 + RISE * unit.rise if unit.role == "satellite" else 0
            room[unit.level] = max(room.get(unit.level, 0), above)
        gaps = [
            max(LEVEL, above + NUMBER + 4) if index else above
            for index, above in enumerate(room.values())
        ]
        return {level: self.height + top for level, top in zip(room, accumulate(gaps), strict=True)}

    def _arc(self, unit: Unit, x: int, y: int, nucleus: int, column: int) -> None:
        way = 1 if nucleus > x else -1
        tip, top = nucleus - 8 * way, y - ARC - RISE * unit.rise
        bend = way * (min(abs(tip - x), column + 24) // 2)
        path = f"M{x} {y}Q{x} {top} {x + bend} {top}H{tip - bend}Q{tip} {top} {tip} {y - 6}"
        colour = _colour(unit)
        self.strokes.append(Stroke(path, colour, dashed=unit.doubtful))
        self.strokes.append(Stroke(f"M{tip} {y - 2}l-3 -6h6z", colour, filled=True))
        self._caption(unit, x + bend, top - 5)

    def _leg(self, unit: Unit, x: int, y: int, parent_x: int, parent_y: int) -> None:
        path = f"M{parent_x} {parent_y + NUMBER}L{x} {y}"
        self.strokes.append(Stroke(path, _colour(unit), dashed=unit.doubtful))
        if unit.label:
            self._caption(unit, parent_x if unit.label == "fan" else x, y - 6)

    def _caption(self, unit: Unit, x: int, y: int) -> None:
        self.labels.append(Label(unit.caption, x, y, _colour(unit), clearing=_pixels(unit.caption)))

    def _text(self, text: str, around: Direction, x: int, y: int, width: int) -> None:
        rtl = direction_within(text, around) == "rtl"
        for line in wrap(text, width / FONT):
            y += LINE
            self.labels.append(Label(line, x, y, rtl=rtl))
        self.height = max(self.height, y + LINE)


def _colour(unit: Unit) -> str:
    return DIFFERS if unit.difference else DOUBT if unit.doubtful else ROLE_COLOURS[unit.role]


def _pixels(text: str) -> int:
    return round(FONT * width_in_ems(text))
