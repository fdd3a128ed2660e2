"""How good a place for a cut each gap between a document's words is."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

from discourse_plugins.answers.english import PRONOUNS, THIRD_PERSON
from discourse_plugins.answers.tree_shape import nuclear_edus
from discourse_plugins.structures.block import HEADING, MARKDOWN
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.sections import sections
from discourse_plugins.structures.span import Offsets

# A bullet, a list number or a quotation's mark belongs with the words after it.
_MARKER = re.compile(r"[>*+•#-]+|\d{1,9}[.)]")
_SENTENCE_END = re.compile(r"[.!?…][\"'’”)\]]*$")


class Level(IntEnum):
    """The largest unit that starts at a gap. A cut is better at a higher level."""

    AFTER_HEADING = 0
    WORD = 1
    LINE = 2
    EDU = 3
    SENTENCE = 4
    PARAGRAPH = 5


# Each level costs so much more than the next that it is used only where the limit demands it.
_LEVEL_COSTS = {
    Level.AFTER_HEADING: 1e8,
    Level.WORD: 1e6,
    Level.LINE: 1e5,
    Level.EDU: 1e4,
    Level.SENTENCE: 100.0,
    Level.PARAGRAPH: 1.0,
}
# For cutting a section, a list or a subtree that would fit in one chunk.
_NEEDLESS_CUT = 50.0
# Between paragraphs a predicted tree is often wrong, so there its subtrees count for less.
_NEEDLESS_CUT_BETWEEN_PARAGRAPHS = 3.0
# For parting a satellite from its nucleus inside a paragraph.
_PARTED_SATELLITE = 10.0
# A line that ends in a colon introduces the list or the code after it.
_AFTER_A_COLON = 20.0
# For each pronoun that a cut parts from its antecedent, up to a limit.
_STRANDED_PRONOUN, _MOST_PRONOUNS = 5.0, 8


class Cut(NamedTuple):
    """A gap between two words: its level, and the cost of cutting there, which is above zero."""

    level: Level
    cost: float


def possible_cuts(document: Document, words: Sequence[Offsets], max_words: int) -> list[Cut]:
    """Weigh the gap before each word. The higher it is in the blocks and the tree, the cheaper.

    Args:
        document: An analysis with its blocks. Any other layer may be absent.
        words: The spans of its words, in text order.
        max_words: The size of a chunk.

    Returns:
        One cut a word. The first word's means nothing.
    """
    gaps = _Gaps(document, words)
    containers: list[Offsets] = [block.span for block in document.blocks]
    containers += (section.span for section in sections(document.blocks, len(document.text)))
    sizes = gaps.enclosing(containers), gaps.node_sizes()
    measures = gaps.levels(), *sizes, gaps.stranded(), gaps.parting(), gaps.after_colons()
    cuts = []
    for level, container, node, pronouns, parts, leads_in in zip(*measures, strict=True):
        cost = _LEVEL_COSTS[level] + _STRANDED_PRONOUN * min(pronouns, _MOST_PRONOUNS)
        cost += max_words / (max_words + container) + max_words / (max_words + node)
        if parts and level < Level.PARAGRAPH:
            cost += _PARTED_SATELLITE
        if container <= max_words:
            cost += _NEEDLESS_CUT
        if node <= max_words:
            cost += _NEEDLESS_CUT_BETWEEN_PARAGRAPHS if level == Level.PARAGRAPH else _NEEDLESS_CUT
        if leads_in:
            cost += _AFTER_A_COLON
        cuts.append(Cut(level, cost))
    return cuts


class _Gaps:
    """Gap `n` is the one before word `n`."""

    def __init__(self, document: Document, words: Sequence[Offsets]) -> None:
        self._document, self._words = document, words
        self._starts = [start for start, _ in words]
        self._ends = [end for _, end in words]
        text = document.text
        self._opens_line = [True] + [
            re.search("[\r\n]", text[before[1] : word[0]]) is not None
            for before, word in pairwise(words)
        ]
        # For each word, the first of the markers before it in its line, or else the word itself.
        self._with_markers = list(range(len(words) + 1))
        for index, (start, end) in enumerate(words[:-1]):
            first = self._with_markers[index]
            is_marker = self._opens_line[first] and _MARKER.fullmatch(text, start, end)
            if is_marker and not self._opens_line[index + 1]:
                self._with_markers[index + 1] = first

    def levels(self) -> list[Level]:
        document = self._document
        levels = [Level.LINE if opens else Level.WORD for opens in self._opens_line]
        edus = set(self._opening(document.edus))
        sentences = set(self._opening(document.sentences)) or self._after_stops(edus)
        paragraphs = self._opening(document.paragraphs)
        by_level = {Level.EDU: edus, Level.SENTENCE: sentences, Level.PARAGRAPH: paragraphs}
        for level, gaps in by_level.items():
            for gap in gaps:
                levels[gap] = level
        for block in document.blocks:
            if block.kind == HEADING:
                first, end = self._range(block.span)
                # The first word after it may be a mere bullet.
                while end + 1 < len(levels) and self._with_markers[end + 1] <= end:
                    end += 1
                for gap in range(first + 1, min(end + 1, len(levels))):
                    levels[gap] = Level.AFTER_HEADING
        return levels

    def enclosing(self, spans: Iterable[Offsets]) -> list[int]:
        """For each gap, the number of words in the smallest of these nested spans around it."""
        waiting = sorted(map(self._range, spans), key=lambda each: (-each[0], each[1]))
        around, sizes = [(0, len(self._words))], []
        for gap in range(len(self._words)):
            while waiting and waiting[-1][0] < gap:
                around.append(waiting.pop())
            while around[-1][1] <= gap:
                around.pop()
            sizes.append(around[-1][1] - around[-1][0])
        return sizes

    def node_sizes(self) -> list[int]:
        """For each gap, the words under the node that splits there. Between trees, all words."""
        edus, sizes = self._document.edus, [0] * len(self._words)
        under = {
            node.split: self._range((edus[node.span[0]].start, edus[node.span[1] - 1].end))
            for node in self._document.rst
        }
        for index, edu in enumerate(edus):
            first, end = under.get(index, (0, len(sizes)))
            for gap in self._opening([edu]):
                sizes[gap] = max(sizes[gap], end - first)
        return sizes

    def parting(self) -> list[bool]:
        """For each gap, whether it lies between a satellite and its nucleus in one paragraph."""
        document, changes = self._document, [0] * (len(self._words) + 2)
        heads, paragraphs = nuclear_edus(document), [each.start for each in document.paragraphs]
        for node in document.rst:
            left, right = (document.edus[heads[side]].start for side in (node.left, node.right))
            is_local = bisect_right(paragraphs, left) == bisect_right(paragraphs, right)
            if node.nuclearity != "NN" and is_local:
                changes[bisect_right(self._ends, left) + 1] += 1
                changes[bisect_right(self._ends, right) + 1] -= 1
        return [count > 0 for count in accumulate(changes[:-2])]

    def after_colons(self) -> list[bool]:
        return [False, *(self._document.text[end - 1] == ":" for end in self._ends[:-1])]

    def stranded(self) -> list[int]:
        """For each gap, the pronouns after it whose chain's latest noun phrase is before it."""
        changes = [0] * (len(self._words) + 2)
        for chain in self._document.clusters:
            antecedent = None
            for mention in sorted(chain):
                word, form = bisect_right(self._ends, mention.start), mention.text.lower()
                if form not in PRONOUNS:
                    antecedent = word
                elif form in THIRD_PERSON and antecedent is not None:
                    changes[antecedent + 1] += 1
                    changes[word + 1] -= 1
        return list(accumulate(changes[:-2]))

    def _range(self, span: Offsets) -> Offsets:
        first = self._with_markers[bisect_right(self._ends, span[0])]
        return first, bisect_left(self._starts, span[1])

    def _opening(self, units: Iterable[Offsets]) -> Iterator[int]:
        """The gaps at which these units start. One that starts inside a word has none."""
        for start, _ in units:
            word = bisect_right(self._ends, start)
            if word < len(self._words) and not self._has_text(self._starts[word], start):
                yield self._with_markers[word]

    def _has_text(self, start: int, end: int) -> bool:
        text = self._document.text[start:end]
        return bool(text.strip("*_[") if self._document.markup == MARKDOWN else text)

    def _after_stops(self, edus: set[int]) -> set[int]:
        """Where the sentences are likely to start, in a document that does not give them."""
        text, gaps = self._document.text, edus or range(1, len(self._words))
        return {gap for gap in gaps if _SENTENCE_END.search(text[slice(*self._words[gap - 1])])}
