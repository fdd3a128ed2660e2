"""DISRPT's relation classification: the share of given pairs of units that get the gold label."""

from __future__ import annotations

from collections import defaultdict

from discourse_plugins.errors import InputError
from discourse_plugins.scoring.counts import Counts, percent
from discourse_plugins.scoring.positions import Positions, shared_positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

_KEY = "unit_pairs"
_Units = tuple[tuple[Offsets, ...], tuple[Offsets, ...], str]


def pair_counts(gold: Document, predicted: Document) -> Counts:
    """Counts for each label. Raises InputError unless both sides have the same pairs."""
    in_gold, in_predicted = shared_positions(gold, predicted)
    wanted, found = _labels(gold, in_gold), _labels(predicted, in_predicted)
    if predicted.has("unit_pairs") and _sizes(wanted) != _sizes(found):
        raise InputError(
            f"the two sides of document {gold.id!r} have different pairs of units or "
            f"directions, in {len(gold.unit_pairs)} gold rows and {len(predicted.unit_pairs)} "
            "predicted ones",
            remedy="Keep every row of the gold .rels file, and change only its last column.",
        )
    counts = Counts()
    for units, labels in wanted.items():
        for label, guess in zip(labels, found.get(units, [None] * len(labels)), strict=True):
            if label:
                counts.add_totals(_KEY, label, gold=1, predicted=0, matched=label == guess)
            if label and guess:
                counts.add_totals(_KEY, guess, gold=0, predicted=1, matched=0)
    return counts


def pair_scores(counts: Counts) -> dict[str, float]:
    """The accuracy, and the mean of the labels' F1 weighted by their gold counts."""
    sizes = {label: counts[_KEY, label, "gold"] for label in counts.labels(_KEY)}
    rows, right = sum(sizes.values()), sum(counts[_KEY, label, "matched"] for label in sizes)
    weighted = sum(size * counts.f1(_KEY, label) for label, size in sizes.items())
    return {"accuracy": percent(right, rows), "weighted_f1": weighted / rows if rows else 0.0}


def scores_by_label(counts: Counts) -> dict[str, dict[str, float]]:
    """Precision, recall and F1 for each label apart."""
    return {label: counts.figures(_KEY, label) for label in counts.labels(_KEY)}


def _labels(document: Document, positions: Positions) -> dict[_Units, list[str | None]]:
    """The labels of each pair, which has several where the file repeats it."""
    labels = defaultdict(list)
    for pair in document.unit_pairs:
        units = positions.stretches(pair.unit1), positions.stretches(pair.unit2), pair.direction
        labels[units].append(pair.label and pair.label.lower())
    return dict(labels)


def _sizes(labels: dict[_Units, list[str | None]]) -> dict[_Units, int]:
    return {units: len(own) for units, own in labels.items()}
