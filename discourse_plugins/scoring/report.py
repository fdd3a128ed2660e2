"""Every score for the layers that two sets of documents share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from discourse_plugins.errors import InputError
from discourse_plugins.scoring import anaphors, bootstrap
from discourse_plugins.scoring.argument_edges import punctuation_mismatch
from discourse_plugins.scoring.connective_spans import with_connectives
from discourse_plugins.scoring.counts import Counts, Key, total
from discourse_plugins.scoring.label_sets import label_mismatch
from discourse_plugins.scoring.pairing import (
    DocumentPair,
    by_word_position,
    differs_in_words_only,
    listed,
    pair_documents,
)
from discourse_plugins.scoring.relation_details import hard_case_scores
from discourse_plugins.scoring.scorers import SCORERS, ScoreOptions, sections
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import IMPLICIT_IN_SENTENCE, RelationSubset


@dataclass(frozen=True)
class Comparison:
    """The counts of each pair of documents, the layers that both sides have, and any warnings."""

    pairs: list[DocumentPair]
    counts: list[Counts]
    layers: list[str]
    vein_clusters: str
    notes: list[str]


def score_documents(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    *,
    classes: str | None = None,
    keep_linked: bool = False,
    subset: str = IMPLICIT_IN_SENTENCE,
    intervals: bool = False,
) -> dict[str, Any]:
    """Score every layer that both sides have.

    Args:
        gold: The right analyses.
        predicted: The analyses to score, with the same ids and texts.
        classes: "gum" or "rst-dt", to map the fine RST relations of both sides to classes.
        keep_linked: Whether implicit relations that are linked to explicit ones count.
        subset: The PDTB relations that count under the key `relations`: "implicit-in-sentence",
            "in-sentence" or "all".
        intervals: Whether to add a 95% interval for each percentage.

    Returns:
        What `discourse score --json` prints. docs/scoring.md describes each key.
    """
    comparison = compare(gold, predicted, classes=classes, keep_linked=keep_linked, subset=subset)
    report = report_of(comparison.counts, comparison.layers, intervals=intervals)
    notes = list(comparison.notes)
    if "veins" in report:
        counts = total(comparison.counts)
        anaphor_count = round(max(counts["veins", tree, "anaphors"] for tree in report["veins"]))
        report["veins"] |= {"clusters": comparison.vein_clusters, "anaphors": anaphor_count}
    if intervals:
        notes += filter(None, [bootstrap.few_documents_note(len(comparison.pairs))])
    return {**report, "documents": len(comparison.pairs), "notes": notes}


def report_of(
    documents: Sequence[Counts], layers: Sequence[str], *, intervals: bool = False
) -> dict[str, Any]:
    """Every figure of these layers. `intervals` repeats the report's shape, for its percentages."""
    report = _figures(total(documents), layers)
    if intervals:
        report["intervals"] = {}
        bounds = bootstrap.intervals(
            [documents], lambda sample: dict(_percentages(_figures(sample, layers)))
        )
        for (*keys, name), interval in bounds.items():
            place = report["intervals"]
            for key in keys:
                place = place.setdefault(key, {})
            place[name] = list(interval)
    return report


def compare(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    *,
    classes: str | None = None,
    keep_linked: bool = False,
    subset: str = IMPLICIT_IN_SENTENCE,
) -> Comparison:
    """Pair the documents, and count what the figures need."""
    pairs, notes = pair_documents(list(gold), list(predicted)), []
    reworded = {wanted.id for wanted, found in pairs if differs_in_words_only(wanted, found)}
    if reworded:
        notes.append(
            f"The words of {listed(sorted(reworded))} differ, so their positions are used."
        )
        pairs = [(a, by_word_position(a, b) if a.id in reworded else b) for a, b in pairs]
    pairs = with_connectives(pairs)
    gold, predicted = zip(*pairs, strict=True)
    gold_layers, predicted_layers = _layers_of(gold), _layers_of(predicted)
    layers = [layer for layer in gold_layers if layer in predicted_layers]
    if not layers:
        raise InputError(
            f"there is nothing to score: gold has {', '.join(gold_layers) or 'only text'}, "
            f"and the prediction has {', '.join(predicted_layers) or 'only text'}",
            remedy="Give two analyses that share a layer.",
        )
    gold_clusters = any(document.clusters for document in gold)
    options = ScoreOptions(classes, RelationSubset(subset, keep_linked))
    counts = []
    for wanted, found in pairs:
        parts = [SCORERS[one].count(wanted, found, options) for one in layers if wanted.has(one)]
        parts.append(anaphors.vein_counts(wanted, found, gold_clusters=gold_clusters))
        counts.append(total(parts))
    notes += _coverage_notes(pairs, layers)
    notes += filter(None, [punctuation_mismatch(pairs)])
    if not classes:
        notes += filter(None, [label_mismatch(gold, predicted)])
    return Comparison(pairs, counts, layers, "gold" if gold_clusters else "predicted", notes)


def headline_figures(counts: Counts, layers: Sequence[str]) -> dict[str, float]:
    """The figures by which systems are compared, each named as `section.name`."""
    headlines = _headlines(counts, layers) | {"hard_cases": hard_case_scores(counts)}
    return {".".join(keys): value for keys, value in _percentages(headlines)}


def _headlines(counts: Counts, layers: Sequence[str]) -> dict[str, Any]:
    headlines = {
        key: section.figures(counts)
        for key, (layer, section) in sections().items()
        if layer in layers
    }
    if shares := anaphors.vein_scores(counts):
        headlines["veins"] = shares
    return headlines


def _figures(counts: Counts, layers: Sequence[str]) -> dict[str, Any]:
    report = _headlines(counts, layers)
    for layer in dict.fromkeys(layers):
        report |= SCORERS[layer].details(counts)
    return report


def _percentages(report: Mapping[str, Any], path: Key = ()) -> Iterator[tuple[Key, float]]:
    """Each float with the keys that lead to it. A report's totals are integers."""
    for name, value in report.items():
        if isinstance(value, float):
            yield (*path, name), value
        elif isinstance(value, dict):
            yield from _percentages(value, (*path, name))


def _layers_of(documents: Sequence[Document]) -> list[str]:
    return [layer for layer in SCORERS if any(document.has(layer) for document in documents)]


def _coverage_notes(pairs: Sequence[DocumentPair], layers: Iterable[str]) -> list[str]:
    notes = []
    for layer in layers:
        if ids := [gold.id for gold, found in pairs if gold.has(layer) and not found.has(layer)]:
            notes.append(f'The prediction has no "{layer}" for {listed(ids)}: all count as missed.')
        if ids := [gold.id for gold, _ in pairs if not gold.has(layer)]:
            notes.append(
                f'Gold has no "{layer}" for {listed(ids)}: that layer is not scored there.'
            )
        if not any(getattr(document, layer) for pair in pairs for document in pair):
            notes.append(f'"{layer}" is empty on both sides, and its figures are given as 0.')
        notes += SCORERS[layer].notes(pairs)
    return notes
