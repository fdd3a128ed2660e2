"""Documents as one self-contained HTML page."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from discourse_plugins.scoring.counts import Counts, total
from discourse_plugins.scoring.parseval import MEASURES
from discourse_plugins.scoring.report import compare
from discourse_plugins.scoring.report_tables import figure_title, section_titles
from discourse_plugins.scoring.scorers import sections
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.outline import senses_of
from discourse_plugins.structures.relation import Relation, level2
from discourse_plugins.structures.span import Span
from discourse_plugins.viewer.comparison import compared_units
from discourse_plugins.viewer.layout import LOW_CONFIDENCE, is_low, lay_out
from discourse_plugins.viewer.side import Side
from discourse_plugins.viewer.templating import render

EXCERPT = 160

# For each section of the score report: the first key of its counts, and the figures shown.
_FIGURES = {
    "parseval": ("parseval", MEASURES),
    "rst_parseval": ("rst_parseval", MEASURES),
    "segmentation": ("edus", ("f1",)),
    "relations": ("arguments", ("arg1_f1", "arg2_f1", "f1")),
    "coreference": ("muc", ("muc", "b3", "ceafe", "conll")),
}
_COLUMNS = {
    "Span": ("parseval", "span"),
    "Nuclearity": ("parseval", "nuclearity"),
    "Relation": ("parseval", "relation"),
    "Full": ("parseval", "full"),
    "EDU F1": ("segmentation", "f1"),
    "Relations F1": ("relations", "f1"),
    "CoNLL": ("coreference", "conll"),
}

Scores = dict[str, dict[str, str]]


@dataclass(frozen=True)
class _Entry:
    """A document's part of the page. `figures` is its row of the index."""

    name: str
    sides: list[Side]
    figures: dict[str, str]
    scores: Scores = field(default_factory=dict)


def to_html(documents: Document | Iterable[Document], title: str = "Documents") -> str:
    """A page of one document, or of several behind an index headed `title`."""
    several = [documents] if isinstance(documents, Document) else documents
    return _page([_entry(document) for document in several], title)


def comparison_html(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    title: str = "Gold and predicted",
    *,
    classes: str | None = None,
    notes: Sequence[str] = (),
) -> str:
    """Gold beside predicted. Documents are paired and scored as `discourse score` does it."""
    whole = compare(gold, predicted, classes=classes)
    entries = []
    for (wanted, found), counts in zip(whole.pairs, whole.counts, strict=True):
        units = compared_units(wanted, found, classes)
        sides = [Side(wanted, units[0], "Gold"), Side(found, units[1], "Predicted")]
        scores = _scores(counts, whole.layers)
        figures = {"EDUs": str(len(wanted.edus))} if wanted.has("edus") else {}
        figures |= {name: scores[key][n] for name, (key, n) in _COLUMNS.items() if key in scores}
        entries.append(_Entry(_name(wanted), sides, figures, scores))
    return _page(entries, title, _scores(total(whole.counts), whole.layers), [*notes, *whole.notes])


def notebook_html(document: Document) -> str:
    """The page in a frame, for a notebook's output cell."""
    page = _page([_entry(document)], "", embedded=True)
    return render("notebook.html", title=_name(document), page=page, outline=str(document))


def _entry(document: Document) -> _Entry:
    side = Side(document, lay_out(document))
    figures = {f"{noun[0].upper()}{noun[1:]}s": str(count) for noun, count in side.sizes.items()}
    return _Entry(_name(document), [side], figures)


def _name(document: Document) -> str:
    return document.id.strip() or "Untitled"


def _scores(counts: Counts, layers: Sequence[str]) -> Scores:
    """Where there was nothing to count, as in the tree of one EDU, there is no score, not 0."""
    counted = {key[0] for key, count in counts.items() if count}
    scores = {}
    for key, (counted_as, names) in _FIGURES.items():
        layer, (_, score) = sections()[key]
        if layer in layers and counted_as in counted:
            figures = score(counts)
            scores[key] = {name: f"{figures[name]:.1f}" for name in names}
    return scores


def _page(
    entries: list[_Entry],
    title: str,
    scores: Scores | None = None,
    notes: Sequence[str] = (),
    *,
    embedded: bool = False,
) -> str:
    return render(
        "page.html",
        title=entries[0].name if len(entries) == 1 else title,
        entries=entries,
        columns=list(dict.fromkeys(column for entry in entries for column in entry.figures)),
        scores=scores,
        notes=notes,
        embedded=embedded,
        low_confidence=LOW_CONFIDENCE,
        section_titles=section_titles(),
        figure_title=figure_title,
        is_low=is_low,
        senses_of=senses_of,
        short_sense=_short_sense,
        excerpt=_excerpt,
    )


def _short_sense(relation: Relation) -> str:
    """`Cause` for `Contingency.Cause.Result`; the type where there is no sense."""
    return level2(relation.sense).rpartition(".")[2] if relation.sense else relation.type


def _excerpt(spans: Sequence[Span], separator: str) -> str:
    text = separator.join(span.text for span in spans)
    return text if len(text) <= EXCERPT else f"{text[:EXCERPT]}…"
