"""What a treebank's CoNLL-U files teach a model: the text, its units and three rows of tags."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.conllu_rows import DEPREL, HEAD, XPOS, Row, Sentence
from discourse_plugins.formats.conllu_text import running_text
from discourse_plugins.formats.notes import ignore

FARTHEST_HEAD = 8


def treebank_layers(sentences: Sequence[Sentence]) -> tuple[str, dict[str, Any]]:
    """The text with its original spacing, and its sentences, words and word tags.

    The other columns are left out. They would swell the vocabulary, and GUM's MISC column repeats
    its gold discourse annotation.
    """
    text, sentence_spans, words, rows = running_text(sentences, ignore)
    return text, {
        "sentences": sentence_spans,
        "words": words,
        "word_tags": {
            "xpos": [row.cells[XPOS] for row in rows],
            "deprel": [row.cells[DEPREL] for row in rows],
            "head": [_head_tag(row) for row in rows],
        },
    }


def _head_tag(word: Row) -> str:
    """How far right the head is: "-2", "+1", "0" for the root, ">+8" or "<-8" for a far one."""
    head = word.cells[HEAD]
    if not head.isdecimal():
        raise FormatError(f"the head {head!r} is not a word number", line=word.line)
    if head == "0":
        return "0"
    distance = int(head) - word.number
    if abs(distance) > FARTHEST_HEAD:
        return f">+{FARTHEST_HEAD}" if distance > 0 else f"<-{FARTHEST_HEAD}"
    return f"{distance:+}"
