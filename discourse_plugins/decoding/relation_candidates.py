"""Where a PDTB relation could be, and which clauses near it could be its arguments.

A clause here is an EDU, cut again before each connective. A candidate has one clause as its
anchor, and each clause within `reach` of the anchor has a role: Arg1, Arg2 or neither. Training
and decoding both take their candidates and legal roles from here.

    kind        anchor                          legal roles
    EXPLICIT    the clause of a connective      any
    WITHIN      the first clause of Arg2        both arguments in the anchor's sentence
    BETWEEN     a sentence's first clause       Arg1 before the anchor, and Arg2 from it on
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from discourse_plugins.decoding.clause_relations import ARG1, ARG2, OUTSIDE
from discourse_plugins.decoding.connectives import Connective
from discourse_plugins.inputs.words import Words
from discourse_plugins.structures.span import Offsets

EXPLICIT, WITHIN, BETWEEN = KINDS = range(3)

_SENTENCES_APART = 3  # neighbours that are further away all have the same place
PLACE_COUNT = 1 + 4 * (2 * _SENTENCES_APART + 1)  # place 0 is for padding


class Candidates:
    """The candidates among some EDUs, in arrays that have a row for each. Explicit ones are first.

    Args:
        words: The whole text's words.
        start: The word from which `edus` and `connectives` count.
        edus: Each EDU's range of words.
        edu_sentences: The number of each EDU's sentence.
        connectives: Each must start inside an EDU.
        reach: How many clauses an argument can extend from the anchor, each way.
    """

    def __init__(
        self,
        words: Words,
        start: int,
        edus: np.ndarray,
        edu_sentences: np.ndarray,
        connectives: Sequence[Connective],
        reach: int,
    ) -> None:
        self.connectives = connectives
        self.is_wordlike = words.is_wordlike[start : start + edus[-1, 1]]
        first_pieces = np.array([pieces[0] for pieces in connectives], np.int64).reshape(-1, 2)
        starts = np.union1d(edus[:, 0], first_pieces[:, 0])
        self.clause_edus = np.searchsorted(edus[:, 0], starts, "right") - 1
        ends = np.minimum(np.append(starts[1:], edus[-1, 1]), edus[self.clause_edus, 1])
        self.clauses = np.stack([starts, ends], axis=1)
        self.sentences = edu_sentences[self.clause_edus]
        self._paragraphs = words.paragraph_numbers[start + starts]

        self._opens = opens = np.diff(self.sentences, prepend=-1) != 0
        is_alone = opens & np.append(opens[1:], True)
        anchors = (
            np.searchsorted(starts, first_pieces[:, 0]),
            np.flatnonzero(~is_alone),
            np.flatnonzero(opens & (self.sentences > self.sentences[0])),
        )
        self.anchors = np.concatenate(anchors).astype(np.int64)
        self.kinds = np.repeat(np.array(KINDS, np.int64), [len(each) for each in anchors])
        # An implicit candidate has its anchor's first word in the place of a connective.
        self.cues = starts[self.anchors, None] + np.array([0, 1])
        self.cues[: len(connectives)] = first_pieces

        self.offsets = np.arange(-reach, reach + 1)
        # shape: (candidates, 2 * reach + 1)
        band = self.anchors[:, None] + self.offsets
        self.neighbours = band.clip(0, len(starts) - 1)
        self.is_padding = band != self.neighbours

    def __len__(self) -> int:
        return len(self.anchors)

    @property
    def inputs(self) -> tuple[np.ndarray, ...]:
        """What the scorer takes after the word vectors."""
        apart = self._sentences_apart.clip(-_SENTENCES_APART, _SENTENCES_APART) + _SENTENCES_APART
        elsewhere = self._paragraphs[self.neighbours] != self._paragraphs[self.anchors, None]
        codes = 1 + 4 * apart + 2 * elsewhere + self._opens[self.neighbours]
        places = np.where(self.is_padding, 0, codes).astype(np.int64)
        return self.clauses, self.anchors, self.cues, self.kinds, places

    @cached_property
    def legal_roles(self) -> np.ndarray:
        """shape: (candidates, 2 * reach + 1, 3)"""
        is_explicit, is_within, is_between = (self.kinds[:, None] == kind for kind in KINDS)
        is_within = is_within & (self._sentences_apart == 0)
        is_before, is_anchor = self.offsets < 0, self.offsets == 0
        legal = np.empty((*self.neighbours.shape, 3), bool)
        legal[..., OUTSIDE] = ~(is_within & is_anchor)
        legal[..., ARG1] = is_explicit | is_within & ~is_anchor | is_between & is_before
        legal[..., ARG2] = is_explicit | (is_within | is_between) & ~is_before
        # A clause of punctuation, or of nothing but the connective, could not be an argument.
        legal[self.is_padding | (self._sizes == 0)] = True, False, False
        return legal

    def argument_ranges(self, row: int, clauses: np.ndarray) -> list[Offsets]:
        """The runs of words in some clauses, without the connective of the candidate in `row`."""
        ranges: list[Offsets] = []
        for first, end in self.clauses[clauses].tolist():
            if ranges and ranges[-1][1] == first:
                first = ranges.pop()[0]
            ranges.append((first, end))
        for cut, resumed in self.connectives[row] if self.kinds[row] == EXPLICIT else ():
            ranges = [
                part
                for first, end in ranges
                for part in ((first, min(end, cut)), (max(first, resumed), end))
                if part[0] < part[1]
            ]
        return ranges

    @cached_property
    def _sentences_apart(self) -> np.ndarray:
        return self.sentences[self.neighbours] - self.sentences[self.anchors, None]

    @cached_property
    def _sizes(self) -> np.ndarray:
        """How many words of letters or digits each neighbour has, outside the connective."""
        before = np.append(0, np.cumsum(self.is_wordlike))
        bounds = self.clauses[self.neighbours]
        sizes = before[bounds[..., 1]] - before[bounds[..., 0]]
        for row, connective in enumerate(self.connectives):
            for piece in connective:
                shared = bounds[row].clip(*piece).clip(max=len(self.is_wordlike))
                sizes[row] -= before[shared[:, 1]] - before[shared[:, 0]]
        return sizes


def is_in_edus(word: int, edus: np.ndarray) -> bool:
    """A user's EDUs may leave words out, and a connective there has no clause."""
    edu = np.searchsorted(edus[:, 0], word, "right") - 1
    return bool(edu >= 0 and word < edus[edu, 1])
