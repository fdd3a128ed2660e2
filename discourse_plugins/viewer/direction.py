"""Whether a text, or a part of one, runs from left to right or from right to left."""

from __future__ import annotations

import re
import unicodedata
from typing import Literal

Direction = Literal["ltr", "rtl"]

_WORD = re.compile(r"[^\W\d_]+")
# To run from right to left, a text needs this many right-to-left words for each left-to-right
# word. The number depends on the direction of its first word.
_NEEDED = {"rtl": 2, "ltr": 20}


def direction(text: str) -> Direction:
    """The direction of the text's own language, as opposed to that of what it quotes.

    A text in English may quote more Hebrew than it has English, but it seldom opens with it.
    Capitalised words are not counted, since a text in any language has names in Latin letters.
    """
    words = _WORD.findall(text)
    counted = [_of_word(word) for word in words if not word[0].isupper()]
    if words and counted.count("rtl") > _NEEDED[_of_word(words[0])] * counted.count("ltr"):
        return "rtl"
    return "ltr"


def direction_within(text: str, around: Direction) -> Direction:
    """The direction of a paragraph or an EDU: that of the text `around` it, unless it is plain
    that this part runs the other way."""
    directions = [_of_word(word) for word in _WORD.findall(text)]
    if directions and 4 * directions.count(around) < len(directions):
        return directions[0]
    return around


def _of_word(word: str) -> Direction:
    return "rtl" if unicodedata.bidirectional(word[0]) in ("R", "AL") else "ltr"
