"""A CRF over the roles of the clauses near a candidate relation.

Its state is the last clause's role and the arguments that have been seen so far. So it can score
where an argument starts, ends or resumes after a gap, and every path has both arguments.
"""

from __future__ import annotations

import numpy as np

from discourse_plugins.decoding.clause_relations import ARG1, ARG2, OUTSIDE

_SEEN = [frozenset(seen) for seen in ((), (ARG1,), (ARG2,), (ARG1, ARG2))]
# Every path starts in the first state.
STATES = [(role, seen) for seen in _SEEN for role in (OUTSIDE, *sorted(seen))]
STATE_ROLES = np.array([role for role, _ in STATES])
IS_FINAL = np.array([len(seen) == 2 for _, seen in STATES])
# shape: (states, next states)
CAN_FOLLOW = np.array(
    [[then == (seen | {role}) - {OUTSIDE} for role, then in STATES] for _, seen in STATES]
)


def legal_steps(legal_roles: np.ndarray) -> np.ndarray:
    """From (candidates, clauses, roles) to (candidates, clauses, states, next states)."""
    return legal_roles[:, :, None, STATE_ROLES] & CAN_FOLLOW


def best_roles(logits: np.ndarray, legal_roles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each candidate's likeliest roles, by Viterbi, and their probability.

    Args:
        logits: The score of each role after each state. shape: (candidates, clauses, states, roles)
        legal_roles: shape: (candidates, clauses, roles)

    Returns:
        A role for each clause, and a probability that is 0 where no legal path has both arguments.
    """
    steps = np.where(legal_steps(legal_roles), logits[..., STATE_ROLES], -np.inf)
    best = np.full((len(steps), len(STATES)), -np.inf)
    best[:, 0] = 0
    total, previous = best.copy(), []
    for step in steps.swapaxes(0, 1):
        scores = best[:, :, None] + step
        previous.append(scores.argmax(axis=1))
        best, total = scores.max(axis=1), np.logaddexp.reduce(total[:, :, None] + step, axis=1)
    best, total = np.where(IS_FINAL, best, -np.inf), np.logaddexp.reduce(total[:, IS_FINAL], axis=1)
    path = [best.argmax(axis=1)]
    for pointers in previous[:0:-1]:
        path.append(pointers[np.arange(len(steps)), path[-1]])
    probabilities = np.exp(best.max(axis=1) - np.where(np.isfinite(total), total, 0))
    return STATE_ROLES[np.stack(path[::-1], axis=1)], probabilities
