"""The mentions that a turn settles: its speaker's name, and the speaker's own "I"."""

from __future__ import annotations

from collections.abc import Iterator

from discourse_plugins.inputs.words import JOINED, Words
from discourse_plugins.structures.block import LABEL, TURN
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets

_FIRST_PERSON = {"I", "i", "me", "Me", "my", "My", "myself", "Myself"}
_OTHER_PERSONS = {
    *("you", "your", "yours", "yourself"),
    *("he", "him", "his", "himself", "she", "her", "hers", "herself"),
}


def speaker_mentions(words: Words, document: Document) -> dict[Offsets, str]:
    """The speaker that each of these ranges of words refers to, in text order.

    An "I" inside quotation marks is someone else's, and is left to the model.
    """
    mentions: dict[Offsets, str] = {}
    for speaker, name, said in _turns(words, document):
        if name:
            mentions[name] = speaker
        for word, form in said:
            if form in _FIRST_PERSON and not _is_numeral(words, word):
                mentions[word, word + 1] = speaker
    return dict(sorted(mentions.items()))


def other_persons(words: Words, document: Document) -> dict[int, str]:
    """Who says each "you", "he" or "she" outside quotation marks, by the word's number."""
    return {
        word: speaker
        for speaker, _, said in _turns(words, document)
        for word, form in said
        if form.lower() in _OTHER_PERSONS
    }


def _turns(
    words: Words, document: Document
) -> Iterator[tuple[str, Offsets | None, Iterator[tuple[int, str]]]]:
    """Each turn's speaker, the words of the name that opens it, and the speaker's own words."""
    turns = [block for block in document.blocks if block.kind == TURN and block.speaker]
    ranges = words.starting_in([turn.span for turn in turns]).tolist()
    for turn, (first, end) in zip(turns, ranges, strict=True):
        name, label = None, LABEL.match(document.text, *turn.span)
        if label and label["name"] == turn.speaker:
            name_start, first = words.starting_in([label.span("name")])[0].tolist()
            name = (name_start, first) if name_start < first else None
        yield str(turn.speaker).casefold(), name, _unquoted(words, first, end)


def _unquoted(words: Words, first: int, end: int) -> Iterator[tuple[int, str]]:
    is_quoted = False
    for word in range(first, end):
        form = words.forms[words.form_ids[word]]
        is_quoted ^= form == '"'
        if not is_quoted:
            yield word, form


def _is_numeral(words: Words, word: int) -> bool:
    """Whether this is the "I" of "A.I.", "I/O", "i.e." or "(i)", or of "World War I"."""
    before, form, after = (
        words.forms[words.form_ids[each]] if 0 <= each < len(words) else ""
        for each in range(word - 1, word + 2)
    )
    if words.gaps[word] == JOINED and before in (".", "/"):
        return True
    if form == "i" and after in (".", ")"):
        return True
    return after == "/" or before in ("War", "Part", "Phase", "Chapter", "Title", "Type", "Stage")
