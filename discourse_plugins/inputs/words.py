"""The words that models give vectors to: runs of letters and digits, and single marks."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from discourse_plugins.structures.span import BLANK, PARAGRAPH_BREAK, Offsets

# Accents, soft hyphens, joiners and variation selectors stay with what they follow.
_ATTACHED = r"\u00ad\u0300-\u036f\u200d\ufe0f"
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"  # kana and Han characters are a word each
_WORD = re.compile(rf"(?:[^\W_{_UNSPACED}]++|[{_ATTACHED}])++|[^{BLANK}][{_ATTACHED}]*+")
_SENTENCE_END = re.compile(rf"""[.?!…]["'”’)\]]*+(?=[{BLANK}])""")
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")

JOINED, SPACED, NEW_PARAGRAPH = range(3)
GAP_COUNT, CASE_COUNT = 3, 4
SHAPE_COUNT = 1 + GAP_COUNT * CASE_COUNT  # shape 0 is for wordpieces that start no word


class Words:
    """A text's words, as arrays with a row a word.

    They depend on no tokenizer and no corpus, so every model cuts a text the same way.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        offsets = chain.from_iterable(match.span() for match in _WORD.finditer(text))
        self.starts, self.ends = np.fromiter(offsets, np.int64).reshape(-1, 2).T.copy()
        self.gaps = np.full(len(self), SPACED)
        self.gaps[1:][self.starts[1:] == self.ends[:-1]] = JOINED
        self.gaps[self._following(PARAGRAPH_BREAK)] = NEW_PARAGRAPH
        self.gaps[:1] = NEW_PARAGRAPH

        # Work that depends on spelling alone is done once for each distinct form.
        straight = text.translate(_STRAIGHT_QUOTES)
        numbers: dict[str, int] = {}
        forms = (straight[start:end] for start, end in zip(self.starts, self.ends, strict=True))
        self.form_ids = np.fromiter(
            (numbers.setdefault(form, len(numbers)) for form in forms), np.int64, len(self)
        )
        self.forms = list(numbers)

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def shapes(self) -> np.ndarray:
        """What an uncased tokenizer hides: each word's capitals and the gap before it."""
        cases = np.array([_case(form) for form in self.forms], np.int64)
        return 1 + self.gaps * CASE_COUNT + cases[self.form_ids]

    @cached_property
    def paragraph_numbers(self) -> np.ndarray:
        return np.cumsum(self.gaps == NEW_PARAGRAPH)

    @cached_property
    def after_full_stop(self) -> np.ndarray:
        """Which words start a sentence, going by punctuation and paragraphs alone."""
        starts = self.gaps == NEW_PARAGRAPH
        starts[self._following(_SENTENCE_END)] = True
        return starts

    def covering(self, spans: Sequence[Offsets]) -> np.ndarray:
        """The half-open range of words that each span of characters touches: one at least."""
        offsets = np.array(spans, np.int64).reshape(-1, 2)
        first = np.minimum(np.searchsorted(self.ends, offsets[:, 0], "right"), len(self) - 1)
        end = np.maximum(np.searchsorted(self.starts, offsets[:, 1]), first + 1)
        return np.stack([first, end], axis=1)

    def offsets(self, ranges: np.ndarray | Iterable[Offsets]) -> list[Offsets]:
        """The characters that each range of words spans."""
        first, end = np.array(ranges, np.int64).reshape(-1, 2).T
        return list(zip(self.starts[first].tolist(), self.ends[end - 1].tolist(), strict=True))

    def _following(self, pattern: re.Pattern[str]) -> np.ndarray:
        ends = [match.end() for match in pattern.finditer(self.text)]
        indices = np.searchsorted(self.starts, np.array(ends, np.int64))
        return indices[indices < len(self)]


def _case(form: str) -> int:
    if form.islower():
        return 0
    if form.istitle():
        return 1
    return 2 if form.isupper() else 3
