"""The features of a parser state that its classifiers read, beside the EDUs' vectors.

They describe S1 and S2, the top two entries of the stack, and Q1, the first EDU of the queue.
"""

from __future__ import annotations

from collections.abc import Sequence

from discourse_plugins.structures.transitions import State, Subtree

SLOTS = 3  # S2, S1, Q1
ORGANISATIONAL_FEATURES = 28
SIZE_FEATURES = 8
MISSING, NO, YES = range(3)
VALUE_COUNT = 10

# The EDUs whose vectors can represent a node.
ROLES = ("first", "last", "head")


class StateFeatures:
    """Says how a state's nodes lie in the text's sentences and paragraphs.

    `sentences` and `paragraphs` have the number of each EDU's sentence and paragraph. `sizes` adds
    features for the lengths of the nodes, the stack and the queue.
    """

    def __init__(self, sentences: Sequence[int], paragraphs: Sequence[int], sizes: bool) -> None:
        self.edu_count = len(sentences)
        self._sentences = sentences
        self._paragraphs = paragraphs
        self._sizes = sizes
        # The gap before each EDU, and the one after the last, have three values: whether the gap
        # is the edge of a sentence, of a paragraph and of the document.
        inner = [
            (NO + (sentences[i - 1] != sentences[i]), NO + (paragraphs[i - 1] != paragraphs[i]), NO)
            for i in range(1, self.edu_count)
        ]
        self._edges = [(YES, YES, YES), *inner, (YES, YES, YES)]

    def __call__(self, state: State) -> list[int]:
        """The paper's 28 organisational features, then the size features if they are on."""
        nodes = s2, s1, q1 = state.window()
        values: list[int] = []
        for left, right in ((s2, s1), (s1, q1)):
            if left and right:
                values += self._together(left.end - 1, right.start)
                values += self._together(left.start, right.end - 1)
            else:
                values += (MISSING,) * 4
        values += self._together(s2.start, q1.start) if s2 and q1 else (MISSING,) * 2
        for node in nodes:
            values += self._edges[node.start] + self._edges[node.end] if node else (MISSING,) * 6
        if self._sizes:
            values += self._size(s2) + self._size(s1)
            values += (
                _bucket(state.edu_count - state.next_edu),
                _bucket(state.stack.depth if state.stack else 0),
            )
        return values

    def _together(self, first: int, last: int) -> tuple[int, int]:
        return (
            NO + (self._sentences[first] == self._sentences[last]),
            NO + (self._paragraphs[first] == self._paragraphs[last]),
        )

    def _size(self, node: Subtree | None) -> tuple[int, ...]:
        if node is None:
            return (MISSING,) * 3
        sentences = self._sentences[node.end - 1] - self._sentences[node.start]
        return _bucket(node.end - node.start), _bucket(sentences), 1 + node.made_by


def role_edus(state: State, roles: Sequence[int]) -> list[int]:
    """For S2, S1 and Q1 in turn, the EDU in each of these ROLES; -1 where a node is missing."""
    edus = []
    for node in state.window():
        choices = (node.start, node.end - 1, node.head) if node else (-1, -1, -1)
        edus += [choices[role] for role in roles]
    return edus


def _bucket(count: int) -> int:
    return 1 + (count if count < 3 else min(count.bit_length() + 1, VALUE_COUNT - 2))
