"""Which lines open with a label: a speaker's name, or the name of a field."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from discourse_plugins.formats.markup.lines import Line
from discourse_plugins.structures.block import LABEL

_PARTICLES = {"de", "del", "der", "van", "von", "la", "le", "bin", "al", "of", "the"}
_FIELD_NAMES = {
    *("abstract", "address", "author", "background", "caution", "cc", "comment", "conclusion"),
    *("conclusions", "cons", "date", "description", "edit", "example", "from", "hint"),
    *("important", "methods", "name", "note", "notes", "problem", "pros", "ps", "results"),
    *("review", "solution", "source", "step", "subject", "summary", "tip", "title", "to"),
    *("update", "warning"),
}
# A time before the name, a question, an exclamation, or a speaker's word for themselves.
_PERSONAL = re.compile(r"\A\W?\d|[?!](?!\w)|\b(?:[Ii]|[Mm][ey]|[Ww]e)\b(?![./])")
_SPOKEN = re.compile(r"""[.…]["'”’)\]]*\Z|\b[Yy]ou\b""")
_LONGEST_BRIEF_TURN = 80


class _Entry(NamedTuple):
    """A labelled `line`, and the `text` from its start to the next label or blank line."""

    line: Line
    name: str
    text: str


def labels_of(
    paragraphs: Sequence[Sequence[Line]], is_wrapped: bool, taken: Collection[int] = ()
) -> dict[int, str | None]:
    """The speaker, or None for a field, by the start of each line that opens with a label.

    One such line alone is ordinary prose. `taken` has the starts of lines that open other blocks.
    """
    entries = list(_entries(paragraphs, is_wrapped, taken))
    named = [entry for entry in entries if _is_name(entry.name)]
    is_dialogue = 2 * len(named) > len(entries) and _is_dialogue(named)
    speakers = {entry.name for entry in named} if is_dialogue else set()
    labels = {
        line.start: name if name in speakers else None
        for line, name, _ in entries
        if name in speakers or not is_only_a_label(line)
    }
    return labels if len(labels) > 1 else {}


def is_only_a_label(line: Line) -> bool:
    """Whether this labelled line leaves its words to the next, as some transcripts do."""
    return not LABEL.match(line.text)


def _entries(
    paragraphs: Sequence[Sequence[Line]], is_wrapped: bool, taken: Collection[int]
) -> Iterator[_Entry]:
    found = [dict(_names(lines, taken)) for lines in paragraphs]
    certain = {
        name
        for lines, names in zip(paragraphs, found, strict=True)
        for number, name in names.items()
        if number == 0 or lines[number - 1].was_ended_on_purpose
    }
    for lines, names in zip(paragraphs, found, strict=True):
        is_form = len(names) == len(lines) > 1 and not (is_wrapped and _changes_case(names))
        numbers = []
        for number, name in names.items():
            goes_on = 0 in names and lines[number - 1].is_finished and _is_name(name)
            is_meant = name in certain or not is_wrapped or goes_on
            if (is_meant and _is_label(name)) or (is_form and " " not in name):
                numbers.append(number)
        for first, end in pairwise([*numbers, len(lines)]):
            text = " ".join(line.text for line in lines[first:end])
            yield _Entry(lines[first], names[first], text)


def _names(lines: Sequence[Line], taken: Collection[int]) -> Iterator[tuple[int, str]]:
    """The number and the label of each line that opens with what may be one."""
    for number, line in enumerate(lines):
        # The pattern wants a word after the colon, and the next line may bring it.
        match = None if line.start in taken else LABEL.match(f"{line.text} …")
        has_next = number + 1 < len(lines) and lines[number + 1].start not in taken
        if match and (not is_only_a_label(line) or (has_next and _is_name(match["name"]))):
            yield number, match["name"]


def _is_dialogue(entries: Sequence[_Entry]) -> bool:
    """A glossary has names and sentences too, but they are impersonal and no name comes back."""
    personal = sum(bool(_PERSONAL.search(entry.text)) for entry in entries)
    spoken = sum(
        bool(_PERSONAL.search(entry.text) or _SPOKEN.search(entry.text)) for entry in entries
    )
    order = [name for name, _ in groupby(entry.name.casefold() for entry in entries)]
    is_brief = all(len(entry.text) <= _LONGEST_BRIEF_TURN for entry in entries)
    # The headings of a review are followed by personal words too.
    are_headings = any(is_only_a_label(entry.line) for entry in entries)
    is_personal = 2 * personal >= len(entries) and not are_headings
    is_exchange = len(set(order)) < len(order) or is_brief or is_personal
    return len(entries) > 1 and 2 * spoken > len(entries) and is_exchange


def _changes_case(names: dict[int, str]) -> bool:
    return len({name[0].islower() for name in names.values()}) > 1


def _is_label(name: str) -> bool:
    return not name[0].islower() and (len(name.split()) <= 3 or _is_name(name))


def _is_name(name: str) -> bool:
    """In a chat a name may be one word in lower case."""
    words = name.split()
    is_capitalised = all(not word[0].islower() or word in _PARTICLES for word in words)
    return (is_capitalised or len(words) == 1) and words[0].lower() not in _FIELD_NAMES
