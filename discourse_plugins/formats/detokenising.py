"""Ordinary spacing for English that a corpus has only as tokens."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from discourse_plugins.structures.span import Offsets

_JOINS_LEFT = re.compile(r"[.,;:!?%)\]}”’…]+|n['’]t|['’](?:s|d|m|ll|re|ve)", re.IGNORECASE)
_JOINS_RIGHT = re.compile(r"[(\[{“‘$£]+|['’]t|[dy]['’]", re.IGNORECASE)
_DASH = re.compile(r"--+|—")
# These open and close with the same character. Project Gutenberg puts italics between underscores.
_PAIRED = ('"', "'", "_")
_ELIDED = ("em", "tis", "twas", "twill", "twould")
_IN_COMPOUNDS = ("-", "/")
# Treebanks write these words as two tokens.
_HALVES = {("gon", "na"), ("wan", "na"), ("got", "ta"), ("lem", "me"), ("gim", "me")}


def detokenise(sentences: Sequence[Sequence[str]]) -> tuple[str, list[Offsets]]:
    """Join tokens as a writer would: punctuation, quotes and clitics touch their words.

    Args:
        sentences: The tokens of each sentence. Sentences are joined by one space.

    Returns:
        The text, and where each token is in it.
    """
    parts: list[str] = []
    spans: list[Offsets] = []
    unclosed: set[str] = set()
    end = 0
    for tokens in sentences:
        is_joined = not parts
        for place, (joins_left, joins_right) in enumerate(_joins(tokens, unclosed)):
            gap = "" if is_joined or (joins_left and place) else " "
            parts += gap, tokens[place]
            start = end + len(gap)
            end = start + len(tokens[place])
            spans.append((start, end))
            is_joined = joins_right
    return "".join(parts), spans


def _joins(tokens: Sequence[str], unclosed: set[str]) -> Iterator[tuple[bool, bool]]:
    """Whether each token touches the one before, and the one after. This updates `unclosed`."""
    words = [place for place, token in enumerate(tokens) if _is_word(token)]
    for place, token in enumerate(tokens):
        before = tokens[place - 1] if place else ""
        after = tokens[place + 1] if place + 1 < len(tokens) else ""
        if token in ("'", "’") and after.lower() in _ELIDED:
            yield False, True
        elif token in _IN_COMPOUNDS and before[-1:].isalnum() and after[:1].isalnum():
            yield True, True
        elif (before.lower(), token.lower()) in _HALVES:
            yield True, False
        elif token not in _PAIRED:
            is_dash = bool(_DASH.fullmatch(token))
            left, right = _JOINS_LEFT.fullmatch(token), _JOINS_RIGHT.fullmatch(token)
            yield is_dash or bool(left), is_dash or bool(right)
        elif token == "'" and before.isalpha() and before.endswith(("s", "in")) and after.isalpha():
            yield True, False  # the boys' school, or goin' home
        else:
            # Counting quotes is not enough, because a long speech opens every paragraph with one
            # and closes only the last. So a mark before a sentence's first word always opens, and
            # one after its last word, or before a comma or a full stop, always closes.
            may_open = bool(words) and place < words[-1] and after not in (",", ".")
            opens = may_open and (token not in unclosed or place < words[0])
            (unclosed.add if opens else unclosed.discard)(token)
            yield not opens, opens


def _is_word(token: str) -> bool:
    return any(map(str.isalnum, token))
