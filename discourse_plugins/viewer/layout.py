"""Where each part of an RST diagram goes, in levels, EDUs and ems rather than pixels.

The notation is that of RSTTool and rstWeb. A satellite is level with its nucleus:

    level 0    ─────────── 1–3 ───────────
                  │ ╭─ purpose ─╮
    level 1    ── 1 ──    ───── 2–3 ──────
                            ╱  joint  ╲
    level 2               ── 2 ──  ── 3 ──

Nothing here depends on what is folded, so the page and the SVG share one layout.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from typing import Literal

from discourse_plugins.structures.annotated_tree import SPAN, Branch, Child, as_branches
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.outline import branches_to_show
from discourse_plugins.structures.span import Offsets
from discourse_plugins.structures.tree import roots
from discourse_plugins.viewer.typesetting import width_in_ems

LOW_CONFIDENCE = 0.5
# Each further arc to one nucleus is drawn higher than the last, up to this many steps.
MAX_RISE = 5
NARROWEST, WIDEST = 5.5, 17.0  # ems


@dataclass(slots=True)
class Unit:
    """An EDU or a span of them, with the link that joins it to the tree.

    - `role`: a `nucleus` hangs from its parent by a line, a `member` of a multinuclear
      relation by a fan, and a `satellite` sends an arc to the unit numbered `target`, over
      `rise` other arcs.
    - `relation`: the link's name on the page. `fine_relation` is a finer one, if there is any.
    - `central`: it is a nucleus all the way up to the root, and so among the most nuclear units.
    - `heads`: the first and the last of its most nuclear EDUs. Lines to the unit end midway
      between these two.
    - `label`: where the relation's name is written. A fan has one name, on its first member.
    - `split`: identifies the node of `Document.rst` that the unit's link stands for.
    - In a comparison, `twin` numbers the other tree's unit over the same text, `difference`
      says whether the other tree lacks the link's `span` or has another `nuclearity` or `relation`
      there, and `cut_differs` marks an EDU that has no twin.
    """

    span: Offsets
    level: int = 0
    parent: int | None = None
    role: Literal["root", "nucleus", "member", "satellite"] = "root"
    relation: str | None = None
    fine_relation: str | None = None
    central: bool = False
    label: Literal["arc", "fan", "line"] | None = None
    heads: tuple[int, int] = (0, 0)
    target: int | None = None
    rise: int = 0
    split: int | None = None
    confidence: float | None = None
    twin: int | None = None
    difference: Literal["span", "nuclearity", "relation"] | None = None
    cut_differs: bool = False

    @property
    def size(self) -> int:
        return self.span[1] - self.span[0]

    @property
    def differs(self) -> bool:
        return bool(self.difference) or self.cut_differs

    @property
    def doubtful(self) -> bool:
        return is_low(self.confidence)

    @property
    def caption(self) -> str:
        """The relation's name. Differences and doubts are written too, for printing in grey."""
        if not self.label:
            return ""
        doubt = f" {self.confidence:.0%}" if self.doubtful else ""
        return f"{'≠ ' if self.difference else ''}{self.relation}{doubt}"


def is_low(confidence: float | None) -> bool:
    return confidence is not None and confidence < LOW_CONFIDENCE


def lay_out(document: Document, *, binary: bool = False) -> list[Unit]:
    """The units of the tree or forest: parents before children, siblings left to right.

    The `binary` tree is the one that is scored, so it is labelled with classes, not fine labels.
    """
    shown = as_branches(document.rst) if binary else branches_to_show(document)
    branches = {part.span: part.children for whole in shown for part in _grouped(whole)}
    units = [Unit(span) for span in roots(document.rst, len(document.edus))]
    for number, unit in enumerate(units):  # the list grows as children are found
        if unit.span in branches:
            units += _children(branches[unit.span], number, unit.level + 1, len(units))
        if unit.parent is None:
            unit.central = unit.size > 1
        else:
            unit.central = unit.role != "satellite" and units[unit.parent].central
    nodes = {node.split: node for node in document.rst}
    heads: dict[int, tuple[int, int]] = {}
    for number, unit in reversed(list(enumerate(units))):
        unit.heads = heads.get(number, (unit.span[0], unit.span[0]))
        if unit.parent is not None and unit.role != "satellite":
            heads[unit.parent] = unit.heads[0], heads.get(unit.parent, unit.heads)[1]
        if unit.split is not None:
            node = nodes[unit.split]
            unit.confidence = node.confidence
            if node.fine_relation and unit.relation == node.relation:
                unit.fine_relation = node.fine_relation
                unit.relation = node.relation if binary else node.fine_relation
    return units


def column_widths(document: Document, units: Sequence[Unit]) -> list[float]:
    """Each EDU's width in ems: enough to set its text in a few lines, and for its captions."""
    widths = []
    for text in map(document.shown, document.edus):
        longest_word = max(map(width_in_ems, text.split()), default=0)
        block = max(2 * sqrt(width_in_ems(text.strip())), longest_word + 0.5)
        widths.append(min(WIDEST, max(NARROWEST, block)))
    for unit in units:
        if unit.label:
            beside = unit if unit.target is None else units[unit.target]
            for edu_number in (unit.heads[0], beside.heads[0]):
                widths[edu_number] = max(widths[edu_number], width_in_ems(unit.caption) - 0.5)
    return widths


def _grouped(branch: Branch) -> Iterator[Branch]:
    """The branch, or two branches if it has a satellite beside several nuclei.

    An arc needs one unit to point at, so those nuclei are given a span of their own.
    """
    children = branch.children
    nuclei = [index for index, child in enumerate(children) if child.nuclear]
    if len(nuclei) == 1 or (children[0].nuclear and children[-1].nuclear):
        yield branch
    else:
        core = Branch(children[nuclei[0] : nuclei[-1] + 1])
        yield core
        group = Child(core.span, True, SPAN)
        yield Branch((*children[: nuclei[0]], group, *children[nuclei[-1] + 1 :]))


def _children(children: Sequence[Child], parent: int, level: int, first: int) -> list[Unit]:
    """Units for these siblings, the first of which will be numbered `first`."""
    nuclei = [index for index, child in enumerate(children) if child.nuclear]
    one_name = len({children[index].relation for index in nuclei}) == 1
    units = [Unit(child.span, level, parent, relation=child.relation) for child in children]
    target = nuclei[-1]
    for index, unit in reversed(list(enumerate(units))):
        before_last_nucleus = index < nuclei[-1]
        unit.split = unit.span[1] if before_last_nucleus else unit.span[0]
        if not children[index].nuclear:
            unit.role, unit.label, unit.target = "satellite", "arc", first + target
            unit.rise = min(abs(index - target) - 1, MAX_RISE)
            continue
        target = index
        if len(nuclei) > 1:
            unit.role = "member"
            unit.label = "line" if not one_name else "fan" if index == nuclei[0] else None
        else:
            unit.role, unit.split = "nucleus", None
            unit.relation, unit.label = (
                (None, None) if unit.relation == SPAN else (unit.relation, "line")
            )
    return units
