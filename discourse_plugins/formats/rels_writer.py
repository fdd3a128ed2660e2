"""Documents as DISRPT's .rels files."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property

from discourse_plugins.formats.edu_text import printable
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.rels import COLUMNS, GAP, NO_LABEL, OWN_COLUMNS
from discourse_plugins.formats.tokens import written_words
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.pairs import relation_pairs, tree_pairs
from discourse_plugins.structures.span import Offsets
from discourse_plugins.structures.unit_pair import UnitPair


def write_rels(document: Document, note: Note = ignore) -> str:
    """Write a header, and a row for each pair of units.

    Args:
        document: Its `unit_pairs` are written, or else the relations of its RST tree, or else its
            PDTB relations. Pairs that came from a .rels file keep that file's columns.
        note: Is told what is left out or changed.

    Returns:
        The file's text.
    """
    pairs = _pairs(document, note)
    if any(pair.confidence is not None for pair in pairs):
        note("left out: confidences")
    tokens = _Tokens(document, note)
    rows = [
        {**(pair.columns if "unit1_toks" in pair.columns else tokens.columns(pair))}
        | {"doc": document.id, "dir": pair.direction, "label": pair.label or NO_LABEL}
        for pair in pairs
    ]
    present = dict.fromkeys(name for row in rows for name in row) or COLUMNS
    header = [name for name in COLUMNS[:-1] if name in present]
    header += [*(name for name in present if name not in COLUMNS), "label"]
    table = [header, *([row.get(name, NO_LABEL) for name in header] for row in rows)]
    return "".join("\t".join(_cell(cell, note) for cell in cells) + "\n" for cells in table)


def _pairs(document: Document, note: Note) -> Sequence[UnitPair]:
    held = [name for name in ("unit_pairs", "rst", "relations") if document.has(name)]
    if lost := [name for name in held[1:] if getattr(document, name)]:
        note(f"left out: {', '.join(lost)}, as the rows are those of {held[0]}")
    if document.has("unit_pairs"):
        return document.unit_pairs
    if not held:
        note("there is no tree and there are no relations, so there are no rows")
    pairs = tree_pairs(document) if document.has("rst") else relation_pairs(document)
    if not document.has("rst") and len(pairs) < len(document.relations):
        note("left out: relations that lack an argument or a sense")
    return pairs


def _cell(value: str, note: Note) -> str:
    return value if value.isprintable() else printable(value, note).replace("\t", " ")


class _Tokens:
    """Numbers a document's tokens as its .tok file does."""

    def __init__(self, document: Document, note: Note) -> None:
        self._document = document
        self._note = note

    def columns(self, pair: UnitPair) -> dict[str, str]:
        """The cells of the pair's row, except the document, the direction and the label."""
        cells = {name: NO_LABEL for name in COLUMNS if name not in OWN_COLUMNS}
        cells |= {"rel_type": "none", "orig_label": pair.label or NO_LABEL}
        for number, unit in enumerate((pair.unit1, pair.unit2), 1):
            runs, context = self._runs(unit), self._runs(map(self._sentences_around, unit))
            raw = (self._document.shown(self._offsets(run)) for run in runs)
            cells |= {
                f"unit{number}_toks": _numbers(runs),
                f"unit{number}_txt": self._text(runs),
                f"u{number}_raw": " ".join(f" {GAP} ".join(raw).split()),
                f"s{number}_toks": _numbers(context),
                f"unit{number}_sent": self._text(context),
            }
        return cells | dict(pair.columns)

    @cached_property
    def _words(self) -> Sequence[Offsets]:
        return written_words(self._document, self._note)

    @cached_property
    def _sentences(self) -> Sequence[Offsets]:
        return self._document.sentences or self._document.paragraphs

    def _sentences_around(self, span: Offsets) -> Offsets:
        touched = [span, *self._sentences[slice(*_touched(self._sentences, span))]]
        return min(start for start, _ in touched), max(end for _, end in touched)

    def _runs(self, spans: Iterable[Offsets]) -> list[Offsets]:
        """The half-open ranges of words that the spans touch, joined where they meet."""
        runs: list[Offsets] = []
        for first, end in sorted(_touched(self._words, span) for span in spans):
            if runs and first <= runs[-1][1]:
                runs[-1] = runs[-1][0], max(end, runs[-1][1])
            elif first < end:
                runs.append((first, end))
        return runs

    def _offsets(self, run: Offsets) -> Offsets:
        return self._words[run[0]][0], self._words[run[1] - 1][1]

    def _text(self, runs: Iterable[Offsets]) -> str:
        text = self._document.text
        parts = (" ".join(text[slice(*word)] for word in self._words[slice(*run)]) for run in runs)
        return f" {GAP} ".join(parts)


def _touched(units: Sequence[Offsets], span: Offsets) -> Offsets:
    first = bisect_right(units, span[0], key=lambda unit: unit[1])
    return first, bisect_left(units, span[1], key=lambda unit: unit[0])


def _numbers(runs: Iterable[Offsets]) -> str:
    return ",".join(f"{first + 1}-{end}" if first + 1 < end else str(end) for first, end in runs)
