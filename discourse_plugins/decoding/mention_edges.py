"""Spans that cannot be mentions, going by their punctuation."""

from __future__ import annotations

import numpy as np

from discourse_plugins.inputs.words import JOINED, Words

_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}
_QUOTATION_MARKS = ('"', "„")


class MentionEdges:
    """No mention starts or ends inside "'s". With `paired_marks`, none has half a pair of brackets
    or quotation marks either.

    Scores cannot settle this: an encoder may have one wordpiece for "'s" or for ").", and then the
    words in it have the same vector.
    """

    def __init__(self, words: Words, paired_marks: bool) -> None:
        def by_word(of_forms: list[int]) -> np.ndarray:
            return np.array(of_forms, np.int32)[words.form_ids]

        is_apostrophe = by_word([form == "'" for form in words.forms])
        is_ending = by_word([form in ("s", "S") for form in words.forms]) & (words.gaps == JOINED)
        # These two have an entry for the place before each word, and one for the text's end.
        self._is_free = np.ones(len(words) + 1, bool)
        self._is_free[1:-1] = (is_apostrophe[:-1] & is_ending[1:]) == 0
        self._open_marks = np.zeros(len(words) + 1, np.int32)
        if paired_marks:
            brackets = by_word([_BRACKETS.get(form, 0) for form in words.forms]).cumsum()
            quotes = by_word([form in _QUOTATION_MARKS for form in words.forms]).cumsum()
            self._open_marks[1:] = 2 * brackets + quotes % 2

    def allowed(self, start: int, end: int, max_width: int) -> np.ndarray:
        """For each first word and width less one: may the span be a mention?"""
        firsts = np.arange(start, end)[:, None]
        ends = np.minimum(firsts + np.arange(1, max_width + 1), end)
        is_paired = self._open_marks[firsts] == self._open_marks[ends]
        return self._is_free[firsts] & self._is_free[ends] & is_paired
