"""Text with no annotation, or with one EDU a line."""

from __future__ import annotations

import re

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.text import check_decoded
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import BLANK

_TRIMMED_LINE = re.compile(rf"[^{BLANK}](?:[^\r\n]*[^{BLANK}])?")


def read_plain(text: str, id: str, encoding: str, *, edu_lines: bool = False) -> Document:
    """The text stays as it is, with its line ends and any byte order mark."""
    if "\0" in text:
        raise FormatError(
            f"this is a binary file, not {encoding} text",
            remedy="Save it as plain text. If it is UTF-16, add --encoding utf-16.",
        )
    check_decoded(text, encoding)
    edus = [line.span() for line in _TRIMMED_LINE.finditer(text)] if edu_lines else None
    return Document(text, id, edus=edus)
