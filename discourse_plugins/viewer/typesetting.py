"""Measuring and wrapping text where there is no browser to do it."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

_NARROW = frozenset(" \u00a0.,:;'’‘!|()[]-/fijlrtI")
_BROAD = frozenset("mwMW@%—…")
# A Chinese or Japanese line may break between characters, but not before closing punctuation.
_IDEOGRAPH = "\u3040-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_WORD = re.compile(f"(?:[{_IDEOGRAPH}][、。，．！？：；」』）”’]*|[^ {_IDEOGRAPH}]+) ?")


def width_in_ems(text: str) -> float:
    """A slightly generous estimate for a sans-serif font such as Helvetica."""
    return sum(map(_character_width, text))


def wrap(text: str, ems: float) -> list[str]:
    """Lines no wider than `ems`. A word is cut only if it is wider than a line."""
    lines, used = [""], 0.0
    for word in _words(text, ems):
        if lines[-1] and used + width_in_ems(word.rstrip(" ")) > ems:
            lines.append("")
            used = 0.0
        lines[-1] += word
        used += width_in_ems(word)
    return [line.rstrip(" ") for line in lines]


def _words(text: str, ems: float) -> Iterator[str]:
    for word in _WORD.findall(re.sub(r"[^\S\u00a0\u202f]+", " ", text)):
        if width_in_ems(word.rstrip(" ")) > ems:
            yield from word
        else:
            yield word


def _character_width(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0.0
    if unicodedata.east_asian_width(character) in "WF":
        return 1.0 if character.isalpha() else 1.2
    if character in _NARROW:
        return 0.32
    return 0.95 if character in _BROAD else 0.75 if character.isupper() else 0.57
