"""The choice among pairings, where a tagger proposes several spans for one argument."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from discourse_plugins.structures.document import Document
from discourse_plugins.structures.intra_sentential import sentence_index
from discourse_plugins.structures.relation import Relation


def pairings(tagged: Relation) -> list[Relation]:
    """Each span of Arg1 with each span of Arg2. There are none if an argument is missing."""
    return [replace(tagged, arg1=(a,), arg2=(b,)) for a, b in product(tagged.arg1, tagged.arg2)]


def by_sentence(document: Document) -> dict[int | None, list[Relation]]:
    groups: dict[int | None, list[Relation]] = {}
    for relation in document.relations:
        groups.setdefault(sentence_index(document.sentences, relation), []).append(relation)
    return groups


def most_confident(candidates: Sequence[Relation]) -> Relation:
    return max(candidates, key=lambda candidate: candidate.confidence or 0)


def most_frequent(candidates: Sequence[Relation], senses: Sequence[str]) -> Relation:
    """The baseline: the first pairing with the commonest sense. `senses` has that one first."""
    return min(candidates, key=lambda candidate: senses.index(candidate.sense))
