"""The shift-reduce transition system."""

from __future__ import annotations

from typing import NamedTuple

from discourse_plugins.structures.tree import NUCLEARITIES, RstNode

SHIFT, REDUCE_NN, REDUCE_NS, REDUCE_SN = ACTIONS = range(4)
REDUCES = (REDUCE_NN, REDUCE_NS, REDUCE_SN)


class Subtree(NamedTuple):
    """A stack entry over EDUs `start` to `end`. `head` is its nuclear EDU."""

    start: int
    end: int
    head: int
    made_by: int


class Stack(NamedTuple):
    top: Subtree
    rest: Stack | None
    depth: int


class State(NamedTuple):
    """The stack, and a queue that holds the EDUs from `next_edu` on."""

    edu_count: int
    next_edu: int = 0
    stack: Stack | None = None

    def window(self) -> tuple[Subtree | None, Subtree | None, Subtree | None]:
        """S2, S1 and Q1."""
        stack, edu = self.stack, self.next_edu
        return (
            stack.rest.top if stack and stack.rest else None,
            stack.top if stack else None,
            Subtree(edu, edu + 1, edu, SHIFT) if edu < self.edu_count else None,
        )

    def legal_actions(self) -> tuple[int, ...]:
        """None are left when the tree is complete."""
        shift = (SHIFT,) if self.next_edu < self.edu_count else ()
        return shift + REDUCES if self.stack and self.stack.rest else shift

    def after(self, action: int) -> State:
        if action not in self.legal_actions():
            raise ValueError(f"action {action} is not legal with the queue at {self.next_edu}")
        stack, edu = self.stack, self.next_edu
        if action == SHIFT:
            leaf = Subtree(edu, edu + 1, edu, SHIFT)
            return State(
                self.edu_count, edu + 1, Stack(leaf, stack, stack.depth + 1 if stack else 1)
            )
        assert stack and stack.rest
        left, right = stack.rest.top, stack.top
        head = right.head if action == REDUCE_SN else left.head
        joined = Subtree(left.start, right.end, head, action)
        return State(self.edu_count, edu, Stack(joined, stack.rest.rest, stack.rest.depth))

    def node(self, action: int, relation: str, confidence: float | None = None) -> RstNode:
        """The node that a reduce makes in this state."""
        left, right, _ = self.window()
        assert left and right
        span = (left.start, right.end)
        return RstNode(span, right.start, NUCLEARITIES[action - 1], relation, confidence)


def reduce_action(nuclearity: str) -> int:
    return REDUCES[NUCLEARITIES.index(nuclearity)]
