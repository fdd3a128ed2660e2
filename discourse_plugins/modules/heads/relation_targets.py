"""What a gold document says of each candidate relation."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from discourse_plugins.dataset_readers.example import Example
from discourse_plugins.decoding.clause_relations import ARG1, ARG2, OUTSIDE
from discourse_plugins.decoding.connectives import Connective
from discourse_plugins.decoding.relation_candidates import (
    BETWEEN,
    EXPLICIT,
    WITHIN,
    Candidates,
    is_in_edus,
)
from discourse_plugins.inputs.words import Words
from discourse_plugins.modules.heads.head import IGNORED, label_ids
from discourse_plugins.structures.fine_labels import finest_labels
from discourse_plugins.structures.relation import Relation, is_explicit
from discourse_plugins.structures.relation_subsets import ALL_RELATIONS, real_senses


@dataclass(frozen=True)
class RelationTargets:
    """Arrays with a row for each candidate. A target is IGNORED where there is nothing to learn."""

    candidates: Candidates
    presence: np.ndarray
    roles: np.ndarray
    senses: np.ndarray  # which senses are right; shape: (candidates, senses)
    types: np.ndarray


def relation_targets(
    example: Example, reach: int, senses: Sequence[str], types: Sequence[str], explicit: bool
) -> RelationTargets:
    """`explicit` says whether to learn the explicit relations."""
    words = example.words
    relations = [
        relation
        for relation in filter(ALL_RELATIONS.admits, example.document.relations)
        # One with no sense still teaches its arguments. One whose sense is NoRel is no relation.
        if relation.arg1 and relation.arg2 and (real_senses(relation) or not relation.sense)
    ]
    connected: dict[Connective, Relation] = {}
    for relation in relations:
        if explicit and is_explicit(relation.type) and relation.connective:
            pieces = tuple(map(tuple, words.covering(sorted(relation.connective)).tolist()))
            if is_in_edus(pieces[0][0], example.edus):
                connected.setdefault(pieces, relation)
    candidates = Candidates(words, 0, example.edus, example.edu_sentences, list(connected), reach)
    placed = dict(enumerate(connected.values()))
    keys = zip(candidates.kinds.tolist(), candidates.anchors.tolist(), strict=True)
    rows = {key: row for row, key in enumerate(keys)}
    for relation in relations:
        key = None if is_explicit(relation.type) else _kind_and_anchor(relation, words, candidates)
        if key in rows:
            placed.setdefault(rows[key], relation)

    presence = np.where(candidates.kinds == EXPLICIT, IGNORED, 0)
    roles = np.full(candidates.neighbours.shape, IGNORED)
    is_right = np.zeros((len(candidates), len(senses)), bool)
    for row, relation in placed.items():
        presence[row] = IGNORED if candidates.kinds[row] == EXPLICIT else 1
        near = _clause_roles(relation, words, candidates)[candidates.neighbours[row]]
        legal = candidates.legal_roles[row]
        roles[row] = np.where(legal[np.arange(len(near)), near] & (legal.sum(1) > 1), near, IGNORED)
        # A sense that was given only at Level 2 agrees with every Level-3 sense under it.
        wanted = tuple(f"{sense}." for sense in real_senses(relation))
        is_right[row] = [f"{sense}.".startswith(wanted) for sense in senses]
    names = [placed[row].type if row in placed else None for row in range(len(candidates))]
    return RelationTargets(candidates, presence, roles, is_right, label_ids(types, names))


def tree_targets(
    example: Example, candidates: Candidates, labels: Sequence[str]
) -> tuple[np.ndarray, np.ndarray]:
    """For each candidate, the RST node whose right child starts with the anchor's EDU.

    Returns which child each neighbour is in, in the place of its role, and the node's label.
    """
    document = example.document
    sides = np.full(candidates.neighbours.shape, IGNORED)
    names: list[str | None] = [None] * len(candidates)
    labelled = zip(document.rst, finest_labels(document), strict=True)
    by_split = {node.split: (node.span, label) for node, label in labelled}
    for row, split in enumerate(candidates.clause_edus[candidates.anchors].tolist()):
        if split in by_split:
            (first, end), names[row] = by_split[split]
            edus = candidates.clause_edus[candidates.neighbours[row]]
            sides[row] = np.select([edus < first, edus < split, edus < end], [OUTSIDE, ARG1, ARG2])
    sides[candidates.is_padding] = IGNORED
    return sides, label_ids(labels, names)


def _clause_roles(relation: Relation, words: Words, candidates: Candidates) -> np.ndarray:
    """A clause is in the argument that has most of its words, punctuation and connective aside."""

    def counts(is_counted: np.ndarray) -> np.ndarray:
        return np.diff(np.append(0, np.cumsum(is_counted))[candidates.clauses])[:, 0]

    def mask(spans: Sequence[tuple[int, int]]) -> np.ndarray:
        is_inside = np.zeros(len(words), bool)
        for start, end in words.covering(spans):
            is_inside[start:end] = True
        return is_inside & words.is_wordlike

    sizes = counts(words.is_wordlike & ~mask(relation.connective))
    in_arg1, in_arg2 = (2 * counts(mask(spans)) > sizes for spans in (relation.arg1, relation.arg2))
    return np.select([in_arg2, in_arg1], [ARG2, ARG1], OUTSIDE)


def _kind_and_anchor(
    relation: Relation, words: Words, candidates: Candidates
) -> tuple[int, int] | None:
    """Which candidate an implicit relation is, unless one of its arguments holds no clause."""
    roles, sentences = _clause_roles(relation, words, candidates), candidates.sentences
    if ARG1 not in roles or ARG2 not in roles:
        return None
    anchor = int(np.argmax(roles == ARG2))
    if sentences[anchor] in sentences[roles == ARG1]:
        return WITHIN, anchor
    return BETWEEN, int(np.searchsorted(sentences, sentences[anchor]))
