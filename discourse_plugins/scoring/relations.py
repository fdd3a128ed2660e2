"""Relations inside sentences: exact arguments, senses, and both together."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from discourse_plugins.scoring.counts import Counts, percent
from discourse_plugins.scoring.positions import Positions, shared_positions
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation, level2
from discourse_plugins.structures.relation_subsets import (
    IMPLICIT_TYPES,
    PAPERS_SUBSET,
    RelationSubset,
)
from discourse_plugins.structures.span import Offsets

NO_SENSE = "(none)"

Argument = tuple[Offsets, ...]


@dataclass(frozen=True)
class ScoredRelation:
    """A pair of arguments in shared positions, with its Level-2 senses, the first one first."""

    arg1: Argument
    arg2: Argument
    senses: tuple[str, ...]

    @property
    def arguments(self) -> tuple[Argument, Argument]:
        return self.arg1, self.arg2

    @property
    def sense(self) -> str:
        return self.senses[0] if self.senses else NO_SENSE

    def accepts(self, predicted: ScoredRelation) -> bool:
        return predicted.sense in (self.senses or (NO_SENSE,))


Pair = tuple[ScoredRelation, ScoredRelation]


def scored_relations(
    gold: Document, predicted: Document, subset: RelationSubset = PAPERS_SUBSET
) -> tuple[list[ScoredRelation], list[ScoredRelation]]:
    """The relations of each side that count, one for each pair of arguments.

    Where gold has sentences these are the ones in `subset`. A prediction is
    judged by its own sentences if it has any, so a wrong boundary excuses no wrong relation.
    """
    in_gold, in_predicted = shared_positions(gold, predicted)
    if not gold.has("sentences"):
        return merged(gold.relations, in_gold), merged(predicted.relations, in_predicted)
    predicted = with_gold_sentences(predicted, gold, in_gold, in_predicted)
    wanted = merged(subset(gold), in_gold)
    found = merged(subset(predicted), in_predicted)
    # A tagger may find one argument only. That counts, unless gold has the same half.
    halves_in_gold = _halves(gold, in_gold)
    halves = [half for half in _halves(predicted, in_predicted) if half not in halves_in_gold]
    return wanted, found + halves


def with_gold_sentences(
    predicted: Document, gold: Document, in_gold: Positions, in_predicted: Positions
) -> Document:
    """The prediction with gold's sentences, if it has none of its own."""
    if predicted.has("sentences"):
        return predicted
    sentences = (span for span in in_gold.spans(gold.sentences) if span[0] < span[1])
    return predicted.replace(sentences=map(in_predicted.offsets, sentences))


def relation_counts(
    gold: Document, predicted: Document, subset: RelationSubset = PAPERS_SUBSET
) -> Counts:
    if not gold.has("relations"):
        return Counts()
    return headline_counts(*scored_relations(gold, predicted, subset))


def headline_counts(gold: list[ScoredRelation], predicted: list[ScoredRelation]) -> Counts:
    counts = Counts()
    count_arguments(counts, "arguments", gold=gold, predicted=predicted)
    count_senses(counts, "exact_arguments", exact_pairs(gold, predicted))
    return counts


def relation_scores(counts: Counts) -> dict[str, float]:
    """The headline figures. Senses are those of the relations with both arguments right."""
    senses = sense_scores(counts, "exact_arguments")
    return {
        "arg1_f1": counts.f1("arguments", "arg1"),
        "arg2_f1": counts.f1("arguments", "arg2"),
        "sense_accuracy": senses["accuracy"],
        "first_sense_accuracy": senses["first_sense_accuracy"],
        "sense_weighted_f1": senses["weighted_f1"],
        "f1": counts.f1("arguments", "end_to_end"),
    }


def exact_pairs(gold: Iterable[ScoredRelation], predicted: Iterable[ScoredRelation]) -> list[Pair]:
    found = {relation.arguments: relation for relation in predicted}
    return [(wanted, found[wanted.arguments]) for wanted in gold if wanted.arguments in found]


def count_arguments(
    counts: Counts, *key: str, gold: list[ScoredRelation], predicted: list[ScoredRelation]
) -> None:
    for name, field in (("arg1", "arg1"), ("arg2", "arg2"), ("both", "arguments")):
        counts.add_items(
            *key,
            name,
            gold=filter(None, map(attrgetter(field), gold)),
            predicted=filter(None, map(attrgetter(field), predicted)),
        )
    right = sum(wanted.accepts(found) for wanted, found in exact_pairs(gold, predicted))
    counts.add_totals(*key, "end_to_end", gold=len(gold), predicted=len(predicted), matched=right)


def count_senses(counts: Counts, setting: str, pairs: Iterable[Pair]) -> None:
    """A gold relation with several senses stands under the one predicted, or else its first."""
    for wanted, found in pairs:
        if not wanted.senses:
            continue
        right = wanted.accepts(found)
        sense = found.sense if right else wanted.sense
        counts[setting, "count"] += 1
        counts[setting, "right"] += right
        counts[setting, "first_right"] += found.sense == wanted.sense
        counts[setting, "confusion", sense, found.sense] += 1
        counts.add_totals(setting, "sense", sense, gold=1, predicted=0, matched=right)
        counts.add_totals(setting, "sense", found.sense, gold=0, predicted=1, matched=0)


def sense_scores(counts: Counts, setting: str) -> dict[str, float]:
    count = counts[setting, "count"]
    weighted = sum(
        counts[setting, "sense", sense, "gold"] * counts.f1(setting, "sense", sense)
        for sense in counts.labels(setting, "sense")
    )
    return {
        "accuracy": percent(counts[setting, "right"], count),
        "first_sense_accuracy": percent(counts[setting, "first_right"], count),
        "weighted_f1": weighted / count if count else 0.0,
        "count": round(count),
    }


def _halves(document: Document, positions: Positions) -> list[ScoredRelation]:
    implicit = (one for one in document.relations if one.type.lower() in IMPLICIT_TYPES)
    return merged((one for one in implicit if bool(one.arg1) != bool(one.arg2)), positions)


def merged(relations: Iterable[Relation], positions: Positions) -> list[ScoredRelation]:
    """One for each distinct pair of arguments, with all the senses given to that pair."""
    senses: dict[tuple[Argument, Argument], list[str]] = {}
    for relation in relations:
        arguments = positions.stretches(relation.arg1), positions.stretches(relation.arg2)
        names = (relation.sense, *relation.other_senses)
        senses.setdefault(arguments, []).extend(_spelt(level2(name)) for name in names if name)
    return [ScoredRelation(*arguments, tuple(names)) for arguments, names in senses.items()]


def _spelt(sense: str) -> str:
    """The PDTB manual's capitals, so that letter case does not matter."""
    capitalised = re.sub(r"(?:^|[.+])\w", lambda match: match[0].upper(), sense.lower())
    return capitalised.replace("Speechact", "SpeechAct")
