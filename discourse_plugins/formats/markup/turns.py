"""Which lines open with a label: a speaker's name, or the name of a field."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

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
_SPOKEN = re.compile(r"""[.?!…]["'”’)\]]*\Z|\b(?:I|[Yy]ou|[Ww]e)\b""")


def labels_of(
    paragraphs: Sequence[Sequence[Line]], is_wrapped: bool, taken: Collection[int] = ()
) -> dict[int, str | None]:
    """The speaker, or None for a field, by the start of each line that opens with a label.

    One such line alone is ordinary prose. `taken` has the starts of lines that open other blocks.
    """
    found = [
        {
            number: match["name"]
            for number, line in enumerate(lines)
            if line.start not in taken and (match := LABEL.match(line.text))
        }
        for lines in paragraphs
    ]
    certain = {
        name
        for lines, names in zip(paragraphs, found, strict=True)
        for number, name in names.items()
        if number == 0 or lines[number - 1].was_ended_on_purpose
    }
    labelled: list[tuple[Line, str]] = []
    for lines, names in zip(paragraphs, found, strict=True):
        is_form = len(names) == len(lines) > 1
        for number, name in names.items():
            goes_on = 0 in names and lines[number - 1].is_finished and _is_name(name)
            is_meant = name in certain or not is_wrapped or goes_on
            if (is_meant and _is_label(name)) or (is_form and " " not in name):
                labelled.append((lines[number], name))
    if len(labelled) < 2:
        return {}
    named = [(line, name) for line, name in labelled if _is_name(name)]
    spoken = sum(bool(_SPOKEN.search(line.text)) or line.is_full for line, _ in named)
    speakers = {name for _, name in named} if 2 * spoken > len(named) else set()
    is_dialogue = len(named) > 1 and 2 * len(named) > len(labelled)
    return {
        line.start: name if is_dialogue and name in speakers else None for line, name in labelled
    }


def _is_label(name: str) -> bool:
    return not name[0].islower() and (len(name.split()) <= 3 or _is_name(name))


def _is_name(name: str) -> bool:
    words = name.split()
    is_capitalised = all(not word[0].islower() or word in _PARTICLES for word in words)
    return is_capitalised and words[0].lower() not in _FIELD_NAMES
