"""The running text of CoNLL-U sentences, and the marks that record its spacing."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from discourse_plugins.formats.conllu_rows import EMPTY_NODE, FORM, NO_VALUE, WORD, Row, Sentence
from discourse_plugins.formats.detokenising import detokenise
from discourse_plugins.formats.notes import Note
from discourse_plugins.structures.span import PARAGRAPH_BREAK, VISIBLE, Offsets

SPACING_KEYS = ("SpaceAfter", "SpacesAfter", "SpacesBefore", "NewPar")
NEW_PARAGRAPH = "\n\n"

_ESCAPES = {" ": r"\s", "\t": r"\t", "\r": r"\r", "\n": r"\n", "|": r"\p", "\\": "\\\\"}
_UNESCAPES = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPE = re.compile(r"\\[strnp\\]|\\u([0-9a-fA-F]{4})")
_SPACE = re.compile(r"\s*")


class RunningText(NamedTuple):
    """A text with its sentences and words. `word_rows` has the file's row for each word."""

    text: str
    sentences: list[Offsets]
    words: list[Offsets]
    word_rows: list[Row]


def running_text(sentences: Sequence[Sentence], note: Note) -> RunningText:
    """Join the tokens as they were spaced, and set each row's range of `words`."""
    parts: list[str] = []
    sentence_spans: list[Offsets] = []
    words: list[Offsets] = []
    word_rows: list[Row] = []
    end, gap = 0, ""
    for sentence in sentences:
        tokens = list(sentence.tokens())
        spellings = [_spelling(token) for token, _ in tokens]
        shown_gaps = _shown_gaps(sentence, spellings, note)
        first_word = len(words)
        for place, (token, own_rows) in enumerate(tokens):
            gap += _unescaped(token.misc("SpacesBefore") or "")
            opens = token.misc("NewPar") == "Yes" or (not place and sentence.opens_paragraph)
            if opens and parts and not PARAGRAPH_BREAK.search(gap):
                gap = gap.strip() + NEW_PARAGRAPH
            parts += gap, spellings[place]
            start = end + len(gap)
            end = start + len(spellings[place])
            for row in own_rows:
                if start < end:
                    # The words of a token such as `zum` (`zu dem`) share its characters. Each takes
                    # as many as it is long, but leaves at least one for each later word.
                    words_left = own_rows[-1].number - row.number
                    cut = min(start + len(row.cells[FORM]), end - words_left) if words_left else end
                    words.append((start, start := max(cut, start + 1)))
                    word_rows.append(row)
                row.words = len(words) - 1, len(words)
            token.words = own_rows[0].words[0], len(words)
            gap = _gap_after(token, shown_gaps.get(place))
        sentence_spans.append((words[first_word][0], end))
        _place_empty_nodes(sentence, first_word)
    if sentences and token.misc("SpacesAfter"):
        parts.append(gap)
    return RunningText("".join(parts), sentence_spans, words, word_rows)


def guess_spacing(sentence: Sentence) -> None:
    """Mark ordinary spacing on tokens that record none, since models learn from ordinary text."""
    tokens = [token for token, _ in sentence.tokens()]
    if any(token.misc(key) for token in tokens for key in SPACING_KEYS):
        return
    _, spans = detokenise([[token.cells[FORM] for token in tokens]])
    for token, (span, following) in zip(tokens, pairwise(spans), strict=False):
        if span[1] == following[0]:
            token.add_misc("SpaceAfter", "No")


def _spelling(token: Row) -> str:
    """The token's form, or `_` if it is invisible, since a Document's words must be visible."""
    return token.cells[FORM] if VISIBLE.search(token.cells[FORM]) else NO_VALUE


def _shown_gaps(sentence: Sentence, spellings: Sequence[str], note: Note) -> dict[int, str]:
    """The white space that `# text` has after each token but the last."""
    if not (text := sentence.comment("text")):
        return {}
    gaps, end = {}, 0
    for place, spelling in enumerate(spellings):
        if not text.startswith(spelling, end):
            break
        space = _SPACE.match(text, end + len(spelling))
        assert space
        gaps[place], end = space[0], space.end()
    else:
        if end == len(text):
            del gaps[len(spellings) - 1]
            return gaps
    note("a `# text` line differs from its sentence's tokens, so the tokens are read")
    return {}


def _gap_after(token: Row, shown: str | None) -> str:
    if spaces := token.misc("SpacesAfter"):
        return _unescaped(spaces)
    if shown is not None:
        return shown
    return "" if token.misc("SpaceAfter") == "No" else " "


def _place_empty_nodes(sentence: Sentence, first_word: int) -> None:
    next_word = first_word
    for row in sentence.rows:
        if row.kind == WORD:
            next_word = row.words[1]
        elif row.kind == EMPTY_NODE:
            row.words = next_word, next_word


def _unescaped(spaces: str) -> str:
    if not spaces:
        return spaces
    return _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else _UNESCAPES[m[0]], spaces)


def escaped(spaces: str) -> str:
    """The value of `SpacesAfter` or `SpacesBefore` that stands for this text."""
    return "".join(
        _ESCAPES.get(each) or (each if each.isprintable() or each > "\uffff" else _code(each))
        for each in spaces
    )


def _code(character: str) -> str:
    return f"\\u{ord(character):04X}"
