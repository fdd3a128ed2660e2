"""The words in and around a span, as a reader sees them."""

from __future__ import annotations

from discourse_plugins.answers.english import TOKEN
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import INVISIBLE, PARAGRAPH_BREAK, Offsets

# In characters. It leaves room for the markup of a link between two words.
_REACH = 200


def one_line(document: Document, span: Offsets) -> str:
    """The text of a `span` of the `document`, without markup and with single spaces."""
    return " ".join(INVISIBLE.sub("", document.shown(span)).split())


def tokens_after(document: Document, position: int) -> list[str]:
    """The next few words and marks in the paragraph, from this `position` in the `document`."""
    text = document.shown((position, min(position + _REACH, len(document.text))))
    return TOKEN.findall(PARAGRAPH_BREAK.split(text)[0])


def words_around(document: Document, span: Offsets) -> tuple[str, str]:
    """The word or mark on each side of a `span`, in lower case, or "" at a paragraph's edge."""
    text = document.shown((max(0, span[0] - _REACH), span[0]))
    before = TOKEN.findall(PARAGRAPH_BREAK.split(text)[-1])
    return "".join(before[-1:]).lower(), "".join(tokens_after(document, span[1])[:1]).lower()
