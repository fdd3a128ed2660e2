"""PDTB-3 rows: one relation a line, with offsets into a raw text that is kept apart."""

from __future__ import annotations

import bisect
import re
from collections.abc import Iterable

from discourse_plugins.errors import FormatError, located
from discourse_plugins.formats.edu_text import printable
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.text import numbered_lines
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation, finest_senses
from discourse_plugins.structures.span import Offsets, Span

TYPES = ("Explicit", "Implicit", "AltLex", "AltLexC", "EntRel", "NoRel", "Hypophora")

_ATTRIBUTION = ("source", "type", "polarity", "determinacy", "spans")
# The columns in order. Those that Relation has no attribute for are the keys of its `details`.
FIELDS = (
    "type",
    "connective",
    *(f"attribution_{part}" for part in _ATTRIBUTION),
    *("connective1", "sense1a", "sense1b", "connective2", "sense2a", "sense2b"),
    "sup1_spans",
    "arg1",
    *(f"arg1_attribution_{part}" for part in _ATTRIBUTION),
    "arg2",
    *(f"arg2_attribution_{part}" for part in _ATTRIBUTION),
    "sup2_spans",
    *("adjudication", "disagreement", "propbank_role", "propbank_verb"),
    *("offset", "provenance", "link"),
)
_SENSES = ("sense1a", "sense1b", "sense2a", "sense2b")
_SPAN = re.compile(r"\s*(\d{1,12})\.\.(\d{1,12})\s*")
_TYPE_BY_LOWER_CASE = {name.lower(): name for name in TYPES}
# PDTB-2 has rows of 48 fields that open with the section and the file, and a form in blocks.
_VERSION_2 = re.compile(
    r"\ufeff?\s*(?:[A-Za-z]+\|\d{1,2}\|\d{1,4}(?:\|[^|\n]*){45}|_{20,}\s+____[A-Za-z]+____)"
)


def check_version(annotations: str) -> None:
    """Raise FormatError if these are PDTB-2's annotations, whose fields and senses differ."""
    if _VERSION_2.match(annotations):
        raise FormatError(
            "this is PDTB-2, and only PDTB-3's rows of 34 fields are read",
            remedy="Use the PDTB-3 release, which covers the same articles.",
        )


def read_pdtb(annotations: str, raw_text: str, id: str = "") -> Document:
    """Read PDTB-3 rows.

    Args:
        annotations: The text of the file of rows.
        raw_text: The text that they point into. Offsets count a BOM as one character, so read it
            with `keep_bom=True`. They count CRLF as one too, so that becomes LF.
        id: The document's id.

    Returns:
        A document with a relation for every row, even one whose `details["adjudication"]` is
        `Rejected`.
    """
    check_version(annotations)
    text = raw_text.replace("\r\n", "\n")
    relations = []
    for number, line in numbered_lines(annotations):
        if line.replace("|", "").strip():
            with located(line=number):
                relations.append(_relation([cell.strip() for cell in line.split("|")], len(text)))
    return Document(text, id, relations=relations)


def _relation(cells: list[str], length: int) -> Relation:
    if len(cells) < len(FIELDS):
        raise FormatError(f"a PDTB-3 row has {len(FIELDS)} fields, and this one has {len(cells)}")
    if not cells[0]:
        raise FormatError("the row has no relation type")
    row = dict(zip(FIELDS, cells, strict=False))
    row["extra_fields"] = "|".join(cells[len(FIELDS) :])
    kind = row.pop("type")
    connective, arg1, arg2 = (
        _spans(row.pop(key), length) for key in ("connective", "arg1", "arg2")
    )
    if kind.lower() not in _TYPE_BY_LOWER_CASE and not (arg1 or arg2):
        raise FormatError(
            f"the row {kind!r} has neither a known relation type nor an argument",
            remedy="If it is a title or a total, remove it.",
        )
    link = row.pop("link")
    filled = [key for key in _SENSES if row[key]]
    senses = [row.pop(key) for key in filled]
    if filled != list(_SENSES[: len(filled)]):
        row["sense_fields"] = " ".join(filled)
    return Relation(
        _TYPE_BY_LOWER_CASE.get(kind.lower(), kind),
        arg1,
        arg2,
        sense=senses[0] if senses else None,
        connective=connective,
        other_senses=tuple(senses[1:]),
        link=None if link.lower() in ("", "false") else link,
        # An empty offset is kept, or the writer would fill it in.
        details={key: value for key, value in row.items() if value or key == "offset"},
    )


def _spans(cell: str, length: int) -> tuple[Span, ...]:
    spans = []
    for part in filter(str.strip, cell.split(";")):
        if not (match := _SPAN.fullmatch(part)) or int(match[1]) > int(match[2]):
            raise FormatError(f"{part!r} is not a span such as 12..40")
        start, end = int(match[1]), int(match[2])
        if end > length:
            raise FormatError(
                f"the span {part} ends past the raw text's {length} characters",
                remedy="Check that the raw file and its --encoding are the right ones.",
            )
        if start < end:  # A stray click in the annotation tool leaves an empty span.
            spans.append(Span(start, end))
    return tuple(spans)


def write_pdtb(document: Document, note: Note = ignore) -> str:
    """Write a document's relations as PDTB-3 rows.

    Args:
        document: The offsets point into its `text`, which belongs in the raw file.
        note: Is told what is left out or changed.

    Returns:
        The rows.
    """
    returns = [match.start() for match in re.finditer("\r\n", document.text)]

    def offset(position: int) -> int:
        return position - bisect.bisect_left(returns, position)

    def cell(spans: Iterable[Offsets]) -> str:
        return ";".join(f"{offset(start)}..{offset(end)}" for start, end in spans)

    lines = []
    for relation in document.relations:
        if relation.confidence is not None:
            note("left out: confidences")
        if relation.details.keys() - {*FIELDS, "extra_fields", "sense_fields"}:
            note("left out: details that have no PDTB field")
        senses = finest_senses(relation)
        if len(senses) > len(_SENSES):
            note("left out: senses after a relation's fourth")
        places = relation.details.get("sense_fields", "").split()
        start = "".join(str(offset(span[0])) for span in relation.arg2[:1])
        row = {
            "offset": cell(relation.connective) or start,
            **relation.details,
            **dict(zip(places if len(places) == len(senses) else _SENSES, senses, strict=False)),
            "type": relation.type,
            "connective": cell(relation.connective),
            "arg1": cell(relation.arg1),
            "arg2": cell(relation.arg2),
            "link": relation.link or "",
        }
        cells = [row.get(key, "") for key in FIELDS]
        if any("|" in value for value in cells):
            note("| in a label is written as ¦")
        if extra := row.get("extra_fields"):
            cells += extra.split("|")
        lines.append("|".join(printable(value, note).replace("|", "¦") for value in cells) + "\n")
    return "".join(lines)
