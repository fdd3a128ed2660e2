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
from discourse_plugins.viewer.addresses import addresses
from discourse_plugins.viewer.glossary import glossary
from discourse_plugins.viewer.layout import LOW_CONFIDENCE, is_low
from discourse_plugins.viewer.marked_text import HUES
from discourse_plugins.viewer.matching import has_wider_relations
from discourse_plugins.viewer.script_data import script_data
from discourse_plugins.viewer.side import Side, compared_sides, lone_side
from discourse_plugins.viewer.templating import render

# For each section of the score report, the key under which it is counted and the figures to show.
_FIGURES = {
    "parseval": ("parseval", MEASURES),
    "rst_parseval": ("rst_parseval", MEASURES),
    "segmentation": ("edus", ("f1",)),
    "relations": ("arguments", ("arg1_f1", "arg2_f1", "f1")),
    "all_relations": ("all_relations", ("connectives", "explicit", "all")),
    "coreference": ("muc", ("muc", "b3", "ceafe", "conll")),
}
# The figures that the index shows, by section and name, with the headings of their columns.
_COLUMNS = {
    ("parseval", "span"): "Span",
    ("parseval", "nuclearity"): "Nuclearity",
    ("parseval", "relation"): "Relation",
    ("parseval", "full"): "Full",
    ("segmentation", "f1"): "EDU F1",
    ("relations", "f1"): "Relations F1",
    ("all_relations", "all"): "Relations F1",
    ("coreference", "conll"): "CoNLL",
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
    """A page of one document, or of several behind an index.

    Args:
        documents: One Document, or any number of them.
        title: The heading of the index.

    Returns:
        The HTML of a page that needs no other file.
    """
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
    """Gold beside predicted. Documents are paired and scored as `discourse score` does it.

    Args:
        gold: The annotated documents.
        predicted: The analyses of the same texts.
        title: The heading of the index.
        classes: `gum` or `rst-dt`, to compare fine RST relations by those classes.
        notes: Sentences to show under the scores.

    Returns:
        The HTML of a page that needs no other file.
    """
    whole = compare(gold, predicted, classes=classes)
    # A model that looks only for implicit relations in a sentence is not blamed for the others.
    all_relations = any(has_wider_relations(found) for _, found in whole.pairs)
    keys = [key for key in _FIGURES if key != ("relations" if all_relations else "all_relations")]
    keys = [key for key in keys if sections()[key][0] in whole.layers]
    entries = []
    for (wanted, found), counts in zip(whole.pairs, whole.counts, strict=True):
        sides = compared_sides(wanted, found, classes, all_relations=all_relations)
        scores = _scores(counts, keys)
        figures = {"EDUs": str(len(wanted.edus))} if wanted.has("edus") else {}
        figures |= {name: scores[key][n] for (key, n), name in _COLUMNS.items() if key in scores}
        entries.append(_Entry(_name(wanted), sides, figures, scores))
    return _page(entries, title, _scores(total(whole.counts), keys), [*notes, *whole.notes])


def notebook_html(document: Document) -> str:
    """The page in a frame, for a notebook's output cell."""
    page = _page([_entry(document)], "", embedded=True)
    return render("notebook.html", title=_name(document), page=page, outline=str(document))


def _entry(document: Document) -> _Entry:
    side = lone_side(document)
    figures = {f"{noun[0].upper()}{noun[1:]}s": str(count) for noun, count in side.sizes.items()}
    return _Entry(_name(document), [side], figures)


def _name(document: Document) -> str:
    return document.id.strip() or "Untitled"


def _scores(counts: Counts, keys: Iterable[str]) -> Scores:
    """The figures of these sections. One with nothing to count, such as the tree of a single EDU,
    is left out, because a score of 0 would look like a failure."""
    counted = {key[0] for key, count in counts.items() if count}
    scores = {}
    for key in keys:
        counted_as, names = _FIGURES[key]
        if counted_as in counted:
            figures = sections()[key][1].figures(counts)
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
        addresses=addresses([entry.sides[0].document for entry in entries]),
        glossary=glossary([side for entry in entries for side in entry.sides]),
        columns=list(dict.fromkeys(column for entry in entries for column in entry.figures)),
        scores=scores,
        notes=notes,
        embedded=embedded,
        is_comparison=any(len(entry.sides) > 1 for entry in entries),
        low_confidence=f"{LOW_CONFIDENCE:.0%}",
        hues=HUES,
        section_titles=section_titles(),
        figure_title=figure_title,
        is_low=is_low,
        senses_of=senses_of,
        short_sense=_short_sense,
        script_data=script_data,
    )


def _short_sense(relation: Relation) -> str:
    """`Cause` for `Contingency.Cause.Result`. A relation with no sense is named by its type."""
    return level2(relation.sense).rpartition(".")[2] if relation.sense else relation.type
