"""Every PDTB relation: connectives, and explicit and implicit relations end to end.

A relation is right when both its arguments match, punctuation and white space aside, and its
Level-2 sense is one of the gold ones.
"""

from __future__ import annotations

from typing import Any

from discourse_plugins.scoring.counts import Counts
from discourse_plugins.scoring.positions import Positions, shared_positions
from discourse_plugins.scoring.relations import exact_pairs, merged, with_gold_sentences
from discourse_plugins.structures.connectives import explicit_relations
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation, is_explicit
from discourse_plugins.structures.relation_subsets import ALL_RELATIONS, sentence_index

_KEY = "all_relations"
GROUPS = ("explicit", "implicit_within", "implicit_between", "all")


def all_relation_counts(gold: Document, predicted: Document) -> Counts:
    counts = Counts()
    if not gold.has("relations"):
        return counts
    predicted = with_gold_sentences(predicted, gold, *shared_positions(gold, predicted))
    in_gold, in_predicted = (Positions(each.text, str.isalnum) for each in (gold, predicted))
    counts.add_items(
        _KEY,
        "connectives",
        gold=_connectives(gold, in_gold),
        predicted=_connectives(predicted, in_predicted),
    )
    gold_groups, predicted_groups = _groups(gold), _groups(predicted)
    # Without gold sentences, the implicit relations cannot be told apart.
    for name in GROUPS if gold.has("sentences") else ("explicit", "all"):
        wanted = merged(gold_groups[name], in_gold)
        found = merged(predicted_groups[name], in_predicted)
        pairs = exact_pairs(wanted, found)
        totals = {"gold": len(wanted), "predicted": len(found)}
        counts.add_totals(_KEY, name, **totals, matched=sum(a.accepts(b) for a, b in pairs))
        counts.add_totals(_KEY, name, "arguments", **totals, matched=len(pairs))
    return counts


def all_relation_scores(counts: Counts) -> dict[str, float]:
    return {name: counts.f1(_KEY, name) for name in ("connectives", *GROUPS)}


def all_relation_details(counts: Counts) -> dict[str, Any]:
    """Precision and recall too, and for each group the figures of its arguments alone."""
    return {
        "connectives": counts.figures(_KEY, "connectives"),
        **{name: counts.figures(_KEY, name) for name in GROUPS},
        **{f"{name}_arguments": counts.figures(_KEY, name, "arguments") for name in GROUPS},
    }


def _groups(document: Document) -> dict[str, list[Relation]]:
    groups: dict[str, list[Relation]] = {name: [] for name in GROUPS}
    for relation in ALL_RELATIONS(document):
        is_within = sentence_index(document.sentences, relation) is not None
        implicit = "implicit_within" if is_within else "implicit_between"
        groups["explicit" if is_explicit(relation.type) else implicit].append(relation)
        groups["all"].append(relation)
    return groups


def _connectives(document: Document, positions: Positions) -> set[object]:
    return {positions.stretches(one.connective) for one in explicit_relations(document)}
