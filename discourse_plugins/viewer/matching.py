"""Pairs up the relations and the chains of two analyses, and says how they differ."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from discourse_plugins.scoring.positions import Positions, shared_positions
from discourse_plugins.scoring.relations import Argument, ScoredRelation, merged, scored_relations
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import is_explicit
from discourse_plugins.structures.relation_subsets import ALL_RELATIONS, sentence_index
from discourse_plugins.structures.span import Offsets

# If the other side has no relation with the same arguments, this many of its relations before and
# after Arg2 are tried instead. To try them all would take quadratic time.
NEIGHBOURS = 4

Arguments = tuple[Argument, Argument]


@dataclass(frozen=True, slots=True)
class Match:
    """`twin` numbers the other side's closest relation or chain, and `difference` says what is
    not the same there. For a chain, `unshared` numbers the mentions that its twin lacks."""

    twin: int | None = None
    difference: Literal["missing", "arguments", "sense", "mentions"] | None = None
    unshared: tuple[int, ...] = ()


def has_wider_relations(document: Document) -> bool:
    """Whether it has more than implicit relations inside sentences."""
    return any(
        is_explicit(relation.type)
        or (document.sentences and sentence_index(document.sentences, relation) is None)
        for relation in ALL_RELATIONS(document)
    )


def match_relations(
    gold: Document, predicted: Document, *, all_relations: bool
) -> tuple[list[Match], list[Match]]:
    """A Match for each relation of each side, with a difference if the end-to-end score misses it.

    That is the score of all relations, or else of the implicit ones inside a sentence.
    """
    scored: tuple[list[ScoredRelation], list[ScoredRelation]]
    if all_relations:
        in_gold, in_predicted = (Positions(one.text, str.isalnum) for one in (gold, predicted))
        scored = (
            merged(ALL_RELATIONS(gold), in_gold),
            merged(ALL_RELATIONS(predicted), in_predicted),
        )
    else:
        in_gold, in_predicted = shared_positions(gold, predicted)
        scored = scored_relations(gold, predicted)
    if not (gold.has("relations") and predicted.has("relations")):
        scored = [], []
    wanted, found = ({one.arguments: one for one in side} for side in scored)
    right = {key for key in wanted.keys() & found.keys() if wanted[key].accepts(found[key])}
    of_gold, of_predicted = _arguments(gold, in_gold), _arguments(predicted, in_predicted)
    return (
        _relation_matches(of_gold, of_predicted, wanted.keys() - right),
        _relation_matches(of_predicted, of_gold, found.keys() - right),
    )


def match_chains(gold: Document, predicted: Document) -> tuple[list[Match], list[Match]]:
    """A Match for each chain of each side. Its twin is the chain that shares most mentions."""
    if not (gold.has("clusters") and predicted.has("clusters")):
        return [Match()] * len(gold.clusters), [Match()] * len(predicted.clusters)
    in_gold, in_predicted = shared_positions(gold, predicted)
    wanted = [dict(enumerate(in_gold.spans(chain))) for chain in gold.clusters]
    found = [dict(enumerate(in_predicted.spans(chain))) for chain in predicted.clusters]
    if gold.cluster_scope:
        # Gold marks only some mentions, so it says nothing of the others.
        marked = set(in_gold.spans(gold.mentions)).union(*(chain.values() for chain in wanted))
        found = [{n: span for n, span in chain.items() if span in marked} for chain in found]
        found = [chain if len(chain) > 1 else {} for chain in found]
    return _chain_matches(wanted, found), _chain_matches(found, wanted)


def _arguments(document: Document, positions: Positions) -> list[Arguments]:
    return [
        (positions.stretches(relation.arg1), positions.stretches(relation.arg2))
        for relation in document.relations
    ]


def _relation_matches(
    own: Sequence[Arguments], other: Sequence[Arguments], missed: Collection[Arguments]
) -> list[Match]:
    exact = {arguments: number for number, arguments in reversed(list(enumerate(other)))}
    by_arg2 = sorted((arg2, number) for number, (_, arg2) in enumerate(other))
    matches = []
    for arguments in own:
        twin = exact.get(arguments)
        if twin is None:
            at = bisect_left(by_arg2, (arguments[1], 0))
            nearby = by_arg2[max(0, at - NEIGHBOURS) : at + NEIGHBOURS]
            closeness = {number: _closeness(arguments, other[number]) for _, number in nearby}
            twin = max(filter(closeness.get, closeness), key=closeness.__getitem__, default=None)
        if arguments not in missed:
            matches.append(Match(twin))
        elif twin is None:
            matches.append(Match(None, "missing"))
        else:
            matches.append(Match(twin, "sense" if arguments in exact else "arguments"))
    return matches


def _closeness(one: Arguments, other: Arguments) -> float:
    """The product of the two arguments' overlaps, so 0 unless both overlap."""
    return _overlap(one[0], other[0]) * _overlap(one[1], other[1])


def _overlap(one: Argument, other: Argument) -> float:
    shared = sum(max(0, min(a[1], b[1]) - max(a[0], b[0])) for a, b in product(one, other))
    return shared and 2 * shared / sum(end - start for start, end in (*one, *other))


def _chain_matches(
    own: Sequence[dict[int, Offsets]], other: Sequence[dict[int, Offsets]]
) -> list[Match]:
    chain_of = {span: number for number, chain in enumerate(other) for span in chain.values()}
    mentions_of = [set(chain.values()) for chain in other]
    matches = []
    for chain in own:
        votes = Counter(chain_of[span] for span in chain.values() if span in chain_of)
        if not votes:
            matches.append(Match(None, "missing" if chain else None, tuple(chain)))
            continue
        twin = votes.most_common(1)[0][0]
        unshared = tuple(n for n, span in chain.items() if span not in mentions_of[twin])
        is_same = set(chain.values()) == mentions_of[twin]
        matches.append(Match(twin, None if is_same else "mentions", unshared))
    return matches
