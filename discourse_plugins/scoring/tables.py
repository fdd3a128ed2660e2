"""Tables of figures, as aligned text and as Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

Cell = str | int | float


@dataclass(frozen=True)
class Table:
    """The first column names the rows. Floats are shown to one decimal place."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def as_text(self) -> str:
        lines = [self.header, *([_shown(cell) for cell in row] for row in self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        aligned = (
            "  ".join(["", first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]).rstrip()
            for first, *rest in lines
        )
        return "\n".join([self.title, *aligned])

    def as_markdown(self) -> str:
        def line(cells: Iterable[Cell]) -> str:
            return "| " + " | ".join(markdown_text(_shown(cell)) for cell in cells) + " |"

        rule = "|---|" + "--:|" * (len(self.header) - 1)
        title = f"### {markdown_text(self.title)}"
        return "\n".join([title, "", line(self.header), rule, *map(line, self.rows)])


def markdown_text(text: str) -> str:
    """Escape what Markdown would act on. An underscore inside a word is safe as it is."""
    return re.sub(r"[\\|*`<&~$]|\](?=\()|\b_|_\b", r"\\\g<0>", text)


def _shown(cell: Cell) -> str:
    return f"{cell:.1f}" if isinstance(cell, float) else str(cell)
