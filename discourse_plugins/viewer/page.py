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
from discourse_plugins.structures.relation_subsets import ALL, IMPLICIT_IN_SENTENCE, IN_SENTENCE
from discourse_plugins.viewer.addresses import addresses
from discourse_plugins.viewer.glossary import glossary
from discourse_plugins.viewer.layout import LOW_CONFIDENCE, is_low
from discourse_plugins.viewer.marked_text import HUES
from discourse_plugins.viewer.matching import subset_of
from discourse_plugins.viewer.script_data import script_data
from discourse_plugins.viewer.side import Side, compared_sides, lone_side
from discourse_plugins.viewer.templating import render

# For each section of the score report, the key under which it is counted and the figures to show.
_FIGURES = {
    "parseval": ("parseval", MEASURES),
    "rst_parseval": ("rst_parseval", MEASURES),
    "segmentation": ("edus", ("f1",)),
    "relations": ("arguments", ("arg1_f1", "arg2_f1", "f1")),
    "coreference": ("muc", ("muc", "b3", "ceafe", "conll")),
}
# The index's columns of scores, each with its section and its figure.
_COLUMNS = {
    "Span": ("parseval", "span"),
    "Nuclearity": ("parseval", "nuclearity"),
    "Relation": ("parseval", "relation"),
    "Full": ("parseval", "full"),
    "EDU F1": ("segmentation", "f1"),
    "Relations F1": ("relations", "f1"),
    "CoNLL": ("coreference", "conll"),
}
# A comparison scores the relations that the model looked for, so the title says which they are.
_RELATION_TITLES = {
    IMPLICIT_IN_SENTENCE: "Implicit relations in a sentence",
    IN_SENTENCE: "Relations in a sentence",
    ALL: "All relations",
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
    predicted = list(predicted)
    subset = subset_of(predicted)
    whole = compare(gold, predicted, classes=classes, subset=subset.name)
    entries = []
    for (wanted, found), counts in zip(whole.pairs, whole.counts, strict=True):
        sides = compared_sides(wanted, found, classes, subset)
        scores = _scores(counts, whole.layers)
        figures = {"EDUs": str(len(wanted.edus))} if wanted.has("edus") else {}
        figures |= {name: scores[key][n] for name, (key, n) in _COLUMNS.items() if key in scores}
        entries.append(_Entry(_name(wanted), sides, figures, scores))
    titles = section_titles()
    if all(wanted.has("sentences") for wanted, _ in whole.pairs):
        titles = {**titles, "relations": _RELATION_TITLES[subset.name]}
    totals = _scores(total(whole.counts), whole.layers)
    return _page(entries, title, totals, [*notes, *whole.notes], score_titles=titles)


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


def _scores(counts: Counts, layers: Sequence[str]) -> Scores:
    """The figures of each section. One with nothing to count, such as the tree of a single EDU,
    is left out, because a score of 0 would look like a failure."""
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
    score_titles: dict[str, str] | None = None,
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
        score_titles=score_titles,
        figure_title=figure_title,
        is_low=is_low,
        senses_of=senses_of,
        short_sense=_short_sense,
        script_data=script_data,
    )


def _short_sense(relation: Relation) -> str:
    """`Cause` for `Contingency.Cause.Result`. A relation with no sense is named by its type."""
    return level2(relation.sense).rpartition(".")[2] if relation.sense else relation.type
