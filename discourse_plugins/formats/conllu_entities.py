"""Coreference in CoNLL-U: CorefUD's `Entity=` brackets."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.brackets import word_brackets
from discourse_plugins.formats.conllu_rows import MULTIWORD, Row
from discourse_plugins.formats.notes import Note
from discourse_plugins.structures.span import Offsets

DECLARATION_KEY = "global.entity"
# `GRP` numbers the entities within a document, where `eid` would have to be unique in the file.
DECLARATION = "# global.Entity = GRP"
# Bridge and SplitAnte refer to entities by number, so they are removed when Entity is.
ENTITY_KEYS = ("Entity", "Bridge", "SplitAnte")

_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"\[([0-9]+)/[0-9]+\]$")


def read_entities(
    rows: Iterable[Row], words: Sequence[Offsets], declaration: str | None, note: Note
) -> list[list[Offsets]]:
    """The mentions of each entity, singletons too. `declaration` is that of `# global.Entity`."""
    fields = (declaration or "").split("-")
    id_field = next((at for at, name in enumerate(fields) if name in ("eid", "GRP")), 0)
    entities: dict[str, list[tuple[int, int]]] = {}
    unclosed: defaultdict[str, list[Row]] = defaultdict(list)
    begun: dict[str, int] = {}  # where each entity's latest discontinuous mention is listed
    for row in rows:
        if row.kind == MULTIWORD or not (marks := row.misc("Entity")):
            continue
        if _BRACKET.sub("", marks):
            raise FormatError(f"Entity={marks} has no bracket such as (7 or 7)", line=row.line)
        for opened, at_once, closed in _BRACKET.findall(marks):
            values = (opened or closed).split("-")
            name = values[id_field if id_field < len(values) else 0]
            entity = _PART.sub("", name)
            mentions = entities.setdefault(entity, [])
            if opened:
                unclosed[name].append(row)
            if not (at_once or closed):
                continue
            if not unclosed[name]:
                raise FormatError(f"entity {name} is closed but was not opened", line=row.line)
            first, part = unclosed[name].pop().words[0], _PART.search(name)
            if part and part[1] != "1" and entity in begun:
                note("a discontinuous mention is read as one span, from its first part to its last")
                mentions[begun[entity]] = mentions[begun[entity]][0], row.words[1]
            else:
                if part:
                    begun[entity] = len(mentions)
                mentions.append((first, row.words[1]))
    for name, openers in unclosed.items():
        if openers:
            raise FormatError(f"entity {name} is never closed", line=openers[0].line)
    if any(first == end for mentions in entities.values() for first, end in mentions):
        note("a mention that is only an empty node is in no cluster, as it has no text")
    on_text = (
        sorted({(words[first][0], words[end - 1][1]) for first, end in mentions if first < end})
        for mentions in entities.values()
    )
    return [mentions for mentions in on_text if mentions]


def entity_marks(
    entities: Iterable[Iterable[Offsets]], words: Sequence[Offsets], note: Note
) -> list[str]:
    """The value of `Entity=` for each word, or an empty string."""
    marks = []
    for closing, opening, whole in word_brackets(entities, words, note, first_number=1):
        # A one-word mention lies inside the longer ones that start or end on its word.
        marks.append("".join([*closing, *opening, *whole] if opening else [*whole, *closing]))
    return marks
