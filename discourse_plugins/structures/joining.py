"""What to put between EDUs that come with no running text."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence

from discourse_plugins.structures.span import HAN_AND_KANA

_UNSPACED = re.compile(f"[{HAN_AND_KANA}]")
_SPACED_LETTER = re.compile(rf"[^\W_{HAN_AND_KANA}]")
_FOLLOWED = re.compile(r"(\S)(?=(.))", re.DOTALL)


def gap_between(edus: Sequence[str]) -> Callable[[str, str], str]:
    """A function from two neighbouring EDUs of this text to a space, or to nothing.

    Chinese and Japanese put no space between clauses, so adding one would show a segmenter every
    boundary. In such a text, an EDU is followed by a space only if its last character usually has
    one after it inside EDUs. A corpus with a space between all its words therefore keeps them.
    """
    whole = "".join(edus)
    unspaced = 0 if whole.isascii() else len(_UNSPACED.findall(whole))
    # An English text that quotes a Chinese name is still written with spaces.
    if not unspaced or 2 * unspaced <= len(_SPACED_LETTER.findall(whole)):
        return lambda before, after: " "
    balance: Counter[str] = Counter()  # how much more often a space follows than not
    for edu in filter(_UNSPACED.search, edus):
        for character, following in _FOLLOWED.findall(edu):
            balance[_kind(character)] += 1 if following.isspace() else -1

    def gap(before: str, after: str) -> str:
        if not (_UNSPACED.search(before) or _UNSPACED.search(after)):
            return " "
        if _SPACED_LETTER.match(before[-1:]) and _SPACED_LETTER.match(after):
            return " "
        return " " if balance.get(_kind(before[-1:]), balance["unspaced"]) > 0 else ""

    return gap


def _kind(character: str) -> str:
    return "unspaced" if _UNSPACED.match(character) else character
