"""The lines of a plain text, and whether the author or the margin ended each one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from discourse_plugins.structures.span import BLANK, PARAGRAPH_BREAK

_LINE = re.compile(rf"[^{BLANK}](?:[^\r\n\u2029]*[^{BLANK}])?")
_CLOSERS = r"""["'”’»«)\]]*"""
_FINISHED = re.compile(rf"[.?!…:。！？।؟]{_CLOSERS}(?:\[\d+\])*\Z")
_INNER_SENTENCE_END = re.compile(rf"[a-z]{{3}}[.?!]{_CLOSERS} +[\"“]?[A-Z]|[。！？].")
# Programs and people wrap their lines at about this many characters, or at fewer.
_WIDEST_MARGIN = 100
_NARROWEST_PARAGRAPH = 40


@dataclass(slots=True)
class Line:
    """A line without the white space at its edges.

    `room` is the share of its paragraph's width that would still be free if the first word of the
    next line were moved up to it. A line that the margin ended has less than none.
    """

    text: str
    start: int
    indent: int
    room: float = 1.0

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def is_full(self) -> bool:
        return self.room < 0

    @property
    def is_finished(self) -> bool:
        return bool(_FINISHED.search(self.text[-24:]))

    @property
    def was_ended_on_purpose(self) -> bool:
        """People who wrap by hand leave a ragged margin, so a little room proves nothing."""
        return self.room > 0.3 or (self.is_finished and not self.is_full)


def paragraphs_of(text: str) -> list[list[Line]]:
    """The lines of `text`, in the groups that its blank lines make."""
    paragraphs: list[list[Line]] = []
    previous_end = 0
    for match in _LINE.finditer(text):
        gap = text[previous_end : match.start()]
        if not paragraphs or PARAGRAPH_BREAK.search(gap):
            paragraphs.append([])
        indent = gap[len(gap.rstrip(" \t\u00a0")) :].expandtabs(4)
        paragraphs[-1].append(Line(match[0], match.start(), len(indent)))
        previous_end = match.end()
    for lines in paragraphs:
        # A line of one word may be an address that did not fit inside the margin.
        width = max((line.indent + len(line.text) for line in lines if " " in line.text), default=1)
        for line, following in pairwise(lines):
            next_word = following.text.split(maxsplit=1)[0]
            line.room = 1 - (line.indent + len(line.text) + 1 + len(next_word)) / width
    return paragraphs


def breaks_a_sentence(line: Line, following: Line) -> bool:
    """Whether the break between these two lines plainly falls inside a sentence."""
    return not line.is_finished and (following.text[0].islower() or line.text[-1] in ",;")


def fills_a_margin(lines: Sequence[Line]) -> bool:
    """Whether every line of this paragraph but the last is full, as wrapping leaves them."""
    is_wide = any(len(line.text) >= _NARROWEST_PARAGRAPH for line in lines)
    return is_wide and all(line.is_full for line in lines[:-1])


def has_a_paragraph_a_line(breaks: Sequence[tuple[Line, Line]], has_blank_lines: bool) -> bool:
    """Whether these line breaks, which are all those of a text's prose, end paragraphs.

    They do if most of them end a sentence, and a margin cannot account for that. Among lines that
    are wider than any margin, a short one such as a title needs no full stop.
    """
    lines = {line.start: line for pair in breaks for line in pair}.values()
    width = max((len(line.text) for line in lines), default=0)
    finished = sum(
        (line.is_finished or (width > _WIDEST_MARGIN and line.was_ended_on_purpose))
        and not (after.text[0].islower() or breaks_a_sentence(line, after))
        for line, after in breaks
    )
    inside = sum(
        breaks_a_sentence(line, after) or (line.is_full and not line.is_finished)
        for line, after in breaks
    )
    if finished <= 2 * inside or 2 * finished < len(breaks):
        return False
    fits_a_margin = width <= _WIDEST_MARGIN and all(line.is_full for line, _ in breaks)
    is_beyond_chance = finished == len(breaks) >= 3 and width >= _NARROWEST_PARAGRAPH
    if fits_a_margin and not is_beyond_chance:
        return False
    # Where blank lines end the paragraphs, some authors give each sentence a line.
    several = sum(bool(_INNER_SENTENCE_END.search(line.text)) for line in lines)
    return not has_blank_lines or 4 * several >= len(lines)
