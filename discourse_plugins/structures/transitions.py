"""The shift-reduce transition system, which builds an RST tree from left to right.

A shift moves the next EDU from a queue onto a stack. A reduce joins the top two entries of the
stack, and says which is the nucleus. S1 is the top of the stack, S2 the entry below it, and Q1 the
first EDU of the queue.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from discourse_plugins.structures.span import Offsets
from discourse_plugins.structures.tree import NUCLEARITIES, RstNode

SHIFT, REDUCE_NN, REDUCE_NS, REDUCE_SN = ACTIONS = range(4)
REDUCES = (REDUCE_NN, REDUCE_NS, REDUCE_SN)


class Subtree(NamedTuple):
    """A stack entry over EDUs `start` to `end`, and the action that it was `made_by`.

    `head` is the EDU that is reached by always following the nucleus, or the left one of two.
    """

    start: int
    end: int
    head: int
    made_by: int


class Stack(NamedTuple):
    top: Subtree
    rest: Stack | None
    depth: int


class Constraints(NamedTuple):
    """Ranges of EDUs that must be subtrees. No two of them may cross.

    `latest_end` maps a start to the end of the longest range with that start, and `earliest_start`
    does the reverse. Each of `headed` is the start, the split and the end of a node whose left
    child is a heading, and must therefore be a satellite.
    """

    latest_end: Mapping[int, int]
    earliest_start: Mapping[int, int]
    headed: Collection[tuple[int, int, int]]

    @classmethod
    def of(
        cls, subtrees: Iterable[Offsets], headed: Collection[tuple[int, int, int]] = ()
    ) -> Constraints:
        """Ask for these `subtrees`, and for the `headed` nodes and their children."""
        ranges = set(subtrees)
        for start, split, end in headed:
            ranges |= {(start, end), (start, split), (split, end)}
        ordered = sorted(ranges)
        return cls(dict(ordered), {end: start for start, end in reversed(ordered)}, headed)


class State(NamedTuple):
    """The stack, and a queue that holds the EDUs from `next_edu` on."""

    edu_count: int
    next_edu: int = 0
    stack: Stack | None = None
    constraints: Constraints | None = None

    def window(self) -> tuple[Subtree | None, Subtree | None, Subtree | None]:
        """S2, S1 and Q1, with None for any that the state lacks."""
        stack, edu = self.stack, self.next_edu
        return (
            stack.rest.top if stack and stack.rest else None,
            stack.top if stack else None,
            Subtree(edu, edu + 1, edu, SHIFT) if edu < self.edu_count else None,
        )

    def legal_actions(self) -> tuple[int, ...]:
        """The actions that may be taken in this state. There are none once the tree is complete."""
        shift = (SHIFT,) if self.next_edu < self.edu_count else ()
        if not (self.stack and self.stack.rest):
            return shift
        if self.constraints is None:
            return shift + REDUCES
        start, end = self.stack.top.start, self.next_edu
        if self.constraints.latest_end.get(start, end) > end:
            return shift  # the top opens a subtree that is not complete yet
        if self.constraints.earliest_start.get(end, start) < start:
            shift = ()  # a subtree ends here, and must be completed first
        return shift + ((REDUCE_SN,) if self.joins_heading() else REDUCES)

    def joins_heading(self) -> bool:
        """Whether a reduce would join a heading to the rest of its section."""
        if not (self.constraints and self.stack and self.stack.rest):
            return False
        node = self.stack.rest.top.start, self.stack.top.start, self.next_edu
        return node in self.constraints.headed

    def after(self, action: int) -> State:
        if action not in self.legal_actions():
            raise ValueError(f"action {action} is not legal with the queue at {self.next_edu}")
        stack, edu = self.stack, self.next_edu
        if action == SHIFT:
            leaf = Subtree(edu, edu + 1, edu, SHIFT)
            pushed = Stack(leaf, stack, stack.depth + 1 if stack else 1)
            return State(self.edu_count, edu + 1, pushed, self.constraints)
        assert stack and stack.rest
        left, right = stack.rest.top, stack.top
        head = right.head if action == REDUCE_SN else left.head
        joined = Subtree(left.start, right.end, head, action)
        reduced = Stack(joined, stack.rest.rest, stack.rest.depth)
        return State(self.edu_count, edu, reduced, self.constraints)

    def node(self, action: int, relation: str, confidence: float | None = None) -> RstNode:
        """The node that a reduce makes in this state."""
        left, right, _ = self.window()
        assert left and right
        span = (left.start, right.end)
        return RstNode(span, right.start, NUCLEARITIES[action - 1], relation, confidence)


def reduce_action(nuclearity: str) -> int:
    return REDUCES[NUCLEARITIES.index(nuclearity)]
