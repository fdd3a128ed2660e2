"""The choice among pairings, where a tagger proposes several spans for one argument."""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.relation_subsets import sentence_index
from discourse_plugins.structures.span import Span

# A run-on sentence can have thousands of pairings, and each costs a pass of the encoder.
MOST_PAIRINGS = 64


def pairings(tagged: Relation) -> list[Relation]:
    """A relation for each pair of an Arg1 span and an Arg2 span, in text order.

    If there are too many pairs, those whose spans lie closest together are kept. There are none if
    an argument is missing.
    """

    def gap(pair: tuple[Span, Span]) -> int:
        return max(start for start, _ in pair) - min(end for _, end in pair)

    closest = heapq.nsmallest(MOST_PAIRINGS, product(tagged.arg1, tagged.arg2), key=gap)
    return [replace(tagged, arg1=(a,), arg2=(b,)) for a, b in sorted(closest)]


def by_sentence(document: Document) -> dict[int | None, list[Relation]]:
    groups: dict[int | None, list[Relation]] = {}
    for relation in document.relations:
        groups.setdefault(sentence_index(document.sentences, relation), []).append(relation)
    return groups


def most_confident(candidates: Sequence[Relation]) -> Relation:
    return max(candidates, key=lambda candidate: candidate.confidence or 0)


def most_frequent(candidates: Sequence[Relation], senses: Sequence[str]) -> Relation:
    """The first pairing with the commonest sense. `senses` is sorted from common to rare."""
    return min(candidates, key=lambda candidate: senses.index(candidate.sense))
