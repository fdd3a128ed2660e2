"""The dynamic oracle, which gives the parser's best actions in any state, even after a mistake."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from discourse_plugins.structures.transitions import REDUCES, SHIFT, State, reduce_action
from discourse_plugins.structures.tree import RstNode


class Oracle:
    """Says which actions lead towards the gold tree with these `nodes`.

    If the nodes make a forest, its trees are built in turn, and their roots are never joined.
    """

    def __init__(self, nodes: Sequence[RstNode], edu_count: int) -> None:
        self._edu_count = edu_count
        self._nodes = {node.span: node for node in nodes}
        self._parents = {child: node for node in nodes for child in (node.left, node.right)}

    def path(self) -> Iterator[tuple[State, int]]:
        """The states on the way to the gold tree, each with its one right action."""
        state = State(self._edu_count)
        while actions := self.best_actions(state):
            yield state, actions[0]
            state = state.after(actions[0])

    def gold_node(self, state: State) -> RstNode | None:
        """The gold node over the span that a reduce would make."""
        left, right, _ = state.window()
        return self._nodes.get((left.start, right.end)) if left and right else None

    def best_actions(self, state: State) -> tuple[int, ...]:
        """The actions that lose no gold span that can still be made."""
        target = self._next_reachable_node(state)
        if target is None or state.stack is None or target.span[0] == state.stack.top.start:
            return (SHIFT,) if SHIFT in state.legal_actions() else ()
        if target.span[1] > state.next_edu:
            return (SHIFT, *REDUCES)
        node = self.gold_node(state)
        return (reduce_action(node.nuclearity),) if node else REDUCES

    def _next_reachable_node(self, state: State) -> RstNode | None:
        """The smallest gold node around the top of the stack that starts where an entry starts."""
        stack = state.stack
        if stack is None:
            return None
        start, end = stack.top.start, stack.top.end
        node = self._parents.get((start, end) if (start, end) in self._nodes else (end - 1, end))
        while node:
            while stack.rest and stack.top.start > node.span[0]:
                stack = stack.rest
            if stack.top.start == node.span[0]:
                return node
            node = self._parents.get(node.span)
        return None
