"""DISRPT's labels in the last column of a word's row: `Seg=` for EDUs, `Conn=` for connectives."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise

from discourse_plugins.formats.conllu_rows import MISC, WORD, Row
from discourse_plugins.formats.notes import Note
from discourse_plugins.structures.connectives import connective_spans, explicit_relations
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

# Until 2023 the files had `BeginSeg=Yes`, `Seg=B-Conn` and `Seg=I-Conn`, and no label for the rest.
_SEGMENT_LABELS = ("b-seg", "i-seg", "o")
_CONNECTIVE_LABELS = ("b-conn", "i-conn")


def read_edus(rows: Sequence[Row], words: Sequence[Offsets]) -> list[Offsets] | None:
    """The EDUs, each from a `Seg=B-seg` to the next. None if no row has such a label."""
    labels = [(row, label) for row in rows if row.kind == WORD and (label := _segment_label(row))]
    if not labels:
        return None
    edges = sorted({len(words), *(row.words[0] for row, label in labels if label == "b-seg")})
    return [(words[first][0], words[end - 1][1]) for first, end in pairwise(edges)]


def read_connectives(
    word_rows: Sequence[Row], words: Sequence[Offsets], note: Note
) -> list[Offsets] | None:
    """The spans from each `Conn=B-conn` over its `Conn=I-conn`. None if no row has `Conn=`."""
    labels = [_connective_label(row) for row in word_rows]
    if not any(labels):
        return None
    spans: list[Offsets] = []
    is_open = False
    for label, (start, end) in zip(labels, words, strict=True):
        if label == "b-conn":
            spans.append((start, end))
        elif label == "i-conn" and is_open:
            spans[-1] = spans[-1][0], end
        elif label == "i-conn":
            note("left out: an I-conn that follows no B-conn")
        is_open = label == "b-conn" or (is_open and label == "i-conn")
    return spans


def remove_labels(row: Row) -> None:
    if "Seg" in row.cells[MISC] or "Conn" in row.cells[MISC]:
        row.remove_misc("BeginSeg", "Conn")
        if (row.misc("Seg") or "").lower() in (*_SEGMENT_LABELS, *_CONNECTIVE_LABELS):
            row.remove_misc("Seg")


def add_labels(
    document: Document, words: Sequence[Offsets], word_rows: Sequence[Row], note: Note
) -> None:
    """Label each word for those of the two layers that the document has."""
    starts, ends = [start for start, _ in words], [end for _, end in words]
    firsts = {bisect_right(ends, edu.start) for edu in document.edus}
    connectives = connective_spans(document)
    labels: dict[int, str] = {}
    for start, end in connectives or ():
        covered = range(bisect_right(ends, start), bisect_left(starts, end))
        labels |= {word: "B-conn" if word == covered[0] else "I-conn" for word in covered}
    if document.has("connectives") and explicit_relations(document):
        note("the given connectives are written, not those of the relations (see --afresh)")
    elif document.relations:
        note("left out: the PDTB relations, except their connectives")
    for index, row in enumerate(word_rows):
        remove_labels(row)
        if document.has("edus"):
            row.remove_misc("Seg")
            row.add_misc("Seg", "B-seg" if index in firsts else "O")
        if connectives is not None:
            row.add_misc("Conn", labels.get(index, "O"))


def _segment_label(row: Row) -> str | None:
    label = "b-seg" if row.misc("BeginSeg") == "Yes" else (row.misc("Seg") or "").lower()
    return label if label in _SEGMENT_LABELS else None


def _connective_label(row: Row) -> str | None:
    older = (row.misc("Seg") or "").lower()
    return older if older in _CONNECTIVE_LABELS else (row.misc("Conn") or "").lower() or None
