"""The text, words, syntax and mentions of one of GUM's CoNLL-U files."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.text import numbered_lines
from discourse_plugins.structures.span import Offsets

FARTHEST_HEAD = 8

_ID = re.compile(r"(\d+)(?:([-.])(\d+))?")
_ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)")
_ENTITY_MARK = re.compile(r"\((\d+)[^()]*(\))?|(\d+)\)")


class Word(NamedTuple):
    line: int
    number: int
    form: str
    xpos: str
    head: str
    deprel: str
    misc: str
    space_after: bool


def read_conllu(source: str) -> tuple[str, dict[str, Any]]:
    """The text with its original spacing, and the Document layers that the file holds."""
    parts: list[str] = []
    sentences: list[Offsets] = []
    spans: list[Offsets] = []
    words: list[Word] = []
    end = 0
    for opens_paragraph, sentence in _sentences(source):
        gap = "" if not parts else "\n\n" if opens_paragraph else " "
        for word in sentence:
            parts += gap, word.form
            start = end + len(gap)
            end = start + len(word.form)
            spans.append((start, end))
            gap = " " if word.space_after else ""
        sentences.append((spans[-len(sentence)][0], end))
        words += sentence
    return "".join(parts), {
        "sentences": sentences,
        "words": spans,
        "word_tags": {
            "xpos": [word.xpos for word in words],
            "deprel": [word.deprel for word in words],
            "head": [_head_tag(word) for word in words],
        },
        "mentions": _mentions(words, spans),
    }


def _sentences(source: str) -> Iterator[tuple[bool, list[Word]]]:
    # The conllu package would parse every column, at many times the cost, and name no line.
    words: list[Word] = []
    opens_paragraph, paragraph_ahead, token_end, token_misc = False, False, 0, ""
    for line_number, line in numbered_lines(source):
        line = line.strip()
        if line.startswith("#"):
            paragraph_ahead |= line[1:].split()[:1] == ["newpar"]
        elif line:
            columns = line.split("\t")
            id = _ID.fullmatch(columns[0])
            if len(columns) != 10 or not id:
                raise FormatError(
                    "this is not a CoNLL-U row",
                    remedy="A row has a word number and nine more columns, with tabs between.",
                    line=line_number,
                )
            _, form, _, _, xpos, _, head, deprel, _, misc = columns
            # The numbers tell where a sentence starts, so a stray blank line does no harm.
            if words and int(id[1]) == 1 and id[2] != ".":
                yield opens_paragraph, words
                words, opens_paragraph, token_end = [], paragraph_ahead, 0
            paragraph_ahead &= id[2] == "."  # an empty node may stand before word 1
            if id[2] == "-":
                token_end, token_misc = int(id[3]), misc
            elif not id[2]:
                number = int(id[1])
                # The words of a multiword token (do + n't) are written as one.
                spacing = token_misc if number == token_end else misc
                spaced = number >= token_end and "SpaceAfter=No" not in spacing
                words.append(Word(line_number, number, form, xpos, head, deprel, misc, spaced))
    if words:
        yield opens_paragraph, words


def _head_tag(word: Word) -> str:
    """How far right the head is: "-2", "+1", "0" for the root, ">+8" or "<-8" for a far one."""
    if not word.head.isdecimal():
        raise FormatError(f"the head {word.head!r} is not a word number", line=word.line)
    if word.head == "0":
        return "0"
    distance = int(word.head) - word.number
    if abs(distance) > FARTHEST_HEAD:
        return f">+{FARTHEST_HEAD}" if distance > 0 else f"<-{FARTHEST_HEAD}"
    return f"{distance:+}"


def _mentions(words: Sequence[Word], spans: Sequence[Offsets]) -> list[Offsets]:
    mentions = set()
    open_mentions: defaultdict[str, list[int]] = defaultdict(list)
    for index, word in enumerate(words):
        marks = _ENTITY.search(word.misc)
        for opened, one_word, closed in _ENTITY_MARK.findall(marks[1]) if marks else ():
            if one_word:
                mentions.add(spans[index])
            elif opened:
                open_mentions[opened].append(index)
            elif open_mentions[closed]:
                mentions.add((spans[open_mentions[closed].pop()][0], spans[index][1]))
            else:
                raise FormatError(f"entity {closed} is closed but was not opened", line=word.line)
    for entity, starts in open_mentions.items():
        if starts:
            raise FormatError(f"entity {entity} is never closed", line=words[starts[0]].line)
    return sorted(mentions)
