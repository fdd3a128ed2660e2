"""The further reports of Zhao and Webber (2021): tags, order, senses and the hard cases."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from discourse_plugins.scoring.counts import Counts
from discourse_plugins.scoring.positions import Positions
from discourse_plugins.scoring.relations import (
    Argument,
    Pair,
    ScoredRelation,
    count_arguments,
    count_senses,
    exact_pairs,
    headline_counts,
    scored_relations,
    sense_scores,
)
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation_subsets import PAPERS_SUBSET, RelationSubset
from discourse_plugins.structures.span import BLANK, Offsets

PARTS = ("arg1", "arg2", "both", "end_to_end")
TAGS = ("B-Arg1", "I-Arg1", "B-Arg2", "I-Arg2", "O")
ORDERS = ("Arg1-Arg2", "Arg2-Arg1")
HARD_CASES = ("discontinuous", "several_in_sentence")
SENSE_SETTINGS = ("exact_arguments", "predicted_arguments")

_WORD = re.compile(rf"\w+|[^\w{BLANK}]")
_NOTHING = ScoredRelation((), (), ())


def detail_counts(
    gold: Document, predicted: Document, subset: RelationSubset = PAPERS_SUBSET
) -> Counts:
    """The counts of `relation_counts`, and those of every further report."""
    if not gold.has("relations"):
        return Counts()
    wanted, found = scored_relations(gold, predicted, subset)
    positions = Positions(gold.text)
    sentences = positions.spans(gold.sentences)
    words = positions.spans(gold.words or [word.span() for word in _WORD.finditer(gold.text)])
    pairs = _aligned(wanted, found)

    counts = headline_counts(wanted, found)
    count_senses(counts, "predicted_arguments", (pair for pair in pairs if _NOTHING not in pair))
    _count_tags(counts, pairs, [start for start, _ in words], sentences)
    _count_order(counts, pairs)
    _count_by_sense(counts, pairs)
    _count_several(counts, wanted, found, [start for start, _ in sentences])
    count_arguments(
        counts,
        "discontinuous",
        gold=list(filter(_discontinuous, wanted)),
        predicted=[one for first, one in pairs if one != _NOTHING and _discontinuous(first)],
    )
    return counts


def detail_scores(counts: Counts) -> dict[str, Any]:
    def parts(*key: str) -> dict[str, dict[str, float]]:
        return {part: counts.figures(*key, part) for part in PARTS}

    def recall(name: str) -> dict[str, float]:
        figures = parts(name)
        return {part: figures[part]["recall"] for part in PARTS} | {"gold": figures["both"]["gold"]}

    return {
        "arguments": parts("arguments"),
        "tags": {tag: counts.figures("tag", tag) for tag in TAGS},
        "order": {order: counts.figures("order", order) for order in ORDERS},
        "several_in_sentence": parts("several_in_sentence"),
        "arguments_by_sense": {name: parts("by_sense", name) for name in counts.labels("by_sense")},
        "senses": {setting: _sense_report(counts, setting) for setting in SENSE_SETTINGS},
        "recall": {name: recall(name) for name in HARD_CASES},
    }


def hard_case_scores(counts: Counts) -> dict[str, float]:
    """Recall of both arguments, for each kind of hard case that gold has."""
    figures = {name: counts.figures(name, "both") for name in HARD_CASES}
    return {name: row["recall"] for name, row in figures.items() if row["gold"]}


def _sense_report(counts: Counts, setting: str) -> dict[str, Any]:
    names = counts.labels(setting, "sense")
    confusion: dict[str, dict[str, int]] = {}
    for key in sorted(key for key in counts if key[0] == setting and key[1] == "confusion"):
        confusion.setdefault(key[2], {})[key[3]] = round(counts[key])
    by_sense = {name: counts.figures(setting, "sense", name) for name in names}
    return {**sense_scores(counts, setting), "by_sense": by_sense, "confusion": confusion}


def _aligned(gold: list[ScoredRelation], predicted: list[ScoredRelation]) -> list[Pair]:
    """Every relation in one pair: exact matches, then the closest overlaps, then the rest alone."""
    pairs = exact_pairs(gold, predicted)
    exact = {wanted.arguments for wanted, _ in pairs}
    missed = dict.fromkeys(one for one in gold if one.arguments not in exact)
    spare = dict.fromkeys(one for one in predicted if one.arguments not in exact)
    for wanted, found in sorted(
        _overlapping(list(missed), list(spare)), key=_closeness, reverse=True
    ):
        if wanted in missed and found in spare:
            pairs.append((wanted, found))
            del missed[wanted], spare[found]
    return pairs + [(one, _NOTHING) for one in missed] + [(_NOTHING, one) for one in spare]


def _overlapping(gold: list[ScoredRelation], predicted: list[ScoredRelation]) -> list[Pair]:
    """The pairs that share a character, in gold's order. One sweep finds them, in text order."""
    pieces = sorted(
        (start, end, side, number)
        for side, relations in enumerate((gold, predicted))
        for number, relation in enumerate(relations)
        for start, end in _pieces(relation)
    )
    still_open: list[list[Offsets]] = [[], []]
    numbers = set()
    for start, end, side, number in pieces:
        others = still_open[1 - side] = [each for each in still_open[1 - side] if each[0] > start]
        numbers |= {(other, number) if side else (number, other) for _, other in others}
        still_open[side].append((end, number))
    return [(gold[first], predicted[second]) for first, second in sorted(numbers)]


def _closeness(pair: Pair) -> tuple[float, int]:
    """Dice overlap of the covered characters. Roles only break ties, or order would be favoured."""
    wanted, found = pair
    size = sum(end - start for start, end in _pieces(wanted) + _pieces(found))
    same_role = _shared(wanted.arg1, found.arg1) + _shared(wanted.arg2, found.arg2)
    return _shared(_pieces(wanted), _pieces(found)) / size, same_role


def _pieces(relation: ScoredRelation) -> Argument:
    return relation.arg1 + relation.arg2


def _shared(first: Argument, second: Argument) -> int:
    return sum(max(0, min(a[1], b[1]) - max(a[0], b[0])) for a in first for b in second)


def _discontinuous(relation: ScoredRelation) -> bool:
    return len(relation.arg1) > 1 or len(relation.arg2) > 1


def _count_tags(
    counts: Counts, pairs: Iterable[Pair], word_starts: list[int], sentences: Sequence[Offsets]
) -> None:
    """As in the tagging set, a sentence counts once for each relation, or once if it has none."""

    def words_in(span: Offsets) -> range:
        return range(bisect_left(word_starts, span[0]), bisect_left(word_starts, span[1]))

    def tags(relation: ScoredRelation) -> dict[int, str]:
        return {
            word: f"{'I' if place else 'B'}-{role}"
            for role, argument in (("Arg1", relation.arg1), ("Arg2", relation.arg2))
            for piece in argument
            for place, word in enumerate(words_in(piece))
        }

    def count(words: Iterable[int], wanted: dict[int, str], found: dict[int, str]) -> None:
        for word in words:
            gold_tag, tag = wanted.get(word, "O"), found.get(word, "O")
            counts["tag", gold_tag, "gold"] += 1
            counts["tag", tag, "predicted"] += 1
            counts["tag", tag, "matched"] += tag == gold_tag

    sentence_of = {word: sentence for sentence in sentences for word in words_in(sentence)}
    without_relation = set(sentences)
    for wanted, found in pairs:
        gold_tags, found_tags = tags(wanted), tags(found)
        tagged = gold_tags.keys() | found_tags.keys()
        touched = {sentence_of[word] for word in tagged if word in sentence_of}
        without_relation -= touched
        count(tagged.union(*map(words_in, touched)), gold_tags, found_tags)
    for sentence in without_relation:
        count(words_in(sentence), {}, {})


def _count_order(counts: Counts, pairs: Iterable[Pair]) -> None:
    for pair in pairs:
        wanted, found = (
            ORDERS[one.arg2[0] < one.arg1[0]] if all(one.arguments) else None for one in pair
        )
        if wanted:
            counts.add_totals("order", wanted, gold=1, predicted=0, matched=wanted == found)
        if found:
            counts.add_totals("order", found, gold=0, predicted=1, matched=0)


def _count_by_sense(counts: Counts, pairs: Iterable[Pair]) -> None:
    """A prediction stands under its gold partner's first sense, or its own if it has no partner."""
    for wanted, found in pairs:
        gold, predicted = ([] if one == _NOTHING else [one] for one in (wanted, found))
        count_arguments(
            counts, "by_sense", (gold + predicted)[0].sense, gold=gold, predicted=predicted
        )


def _count_several(
    counts: Counts,
    gold: list[ScoredRelation],
    predicted: list[ScoredRelation],
    sentence_starts: list[int],
) -> None:
    if not sentence_starts:
        return
    sides: dict[int, tuple[list[ScoredRelation], ...]] = defaultdict(lambda: ([], []))
    for side, relations in enumerate((gold, predicted)):
        for relation in relations:
            start = min(_pieces(relation), default=(0, 0))[0]
            sides[bisect_right(sentence_starts, start)][side].append(relation)
    for wanted, found in sides.values():
        if len(wanted) > 1:
            count_arguments(counts, "several_in_sentence", gold=wanted, predicted=found)
