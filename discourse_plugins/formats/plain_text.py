"""Text with no annotation, or with one EDU a line."""

from __future__ import annotations

import re
from pathlib import Path

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.input_file import InputFile
from discourse_plugins.structures.block import AUTO, HTML, MARKDOWN
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import BLANK

MARKUP_BY_EXTENSION = {
    ".md": MARKDOWN,
    ".markdown": MARKDOWN,
    ".html": HTML,
    ".htm": HTML,
    ".xhtml": HTML,
}
_TRIMMED_LINE = re.compile(rf"[^{BLANK}](?:[^\r\n]*[^{BLANK}])?")


def read_plain_file(file: InputFile) -> Document:
    """The text stays as it is, with its line ends and any byte order mark."""
    if "\0" in file.unchecked_text:
        raise FormatError(
            f"this is a binary file, not {file.options.encoding} text",
            remedy="Save it as plain text, as CSV or as a .docx file. "
            "If it is UTF-16, add --encoding utf-16.",
        )
    by_extension = MARKUP_BY_EXTENSION.get(Path(file.path).suffix.lower())
    markup = by_extension if file.options.markup == AUTO else file.options.markup
    return Document(file.text(), file.id, markup=markup)


def with_edu_lines(document: Document) -> Document:
    """The document with each line that is not blank as an EDU."""
    return document.replace(edus=[line.span() for line in _TRIMMED_LINE.finditer(document.text)])
