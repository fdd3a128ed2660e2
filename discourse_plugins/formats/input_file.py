"""A file that is open for reading, and the options that say how to read it."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TextIO

from discourse_plugins.errors import DiscourseError
from discourse_plugins.formats.notes import Note
from discourse_plugins.formats.text import BOM, AnyPath, check_decoded, read_line, read_rest

OnError = Callable[[DiscourseError], None]


@dataclass(frozen=True)
class ReadingOptions:
    """How files are read.

    Attributes:
        encoding: That of every text file.
        raw: The text of a PDTB file, or a folder of such texts.
        text_column: The column of a table, or the key of a JSON object, that holds the text.
        id_column: The one that holds the id.
        markup: None where only annotated files are wanted. Otherwise a file of no known format
            is a text with this markup, and "auto" leaves that to the file's extension.
    """

    encoding: str = "utf-8"
    raw: AnyPath | None = None
    text_column: str | None = None
    id_column: str | None = None
    markup: str | None = None


class InputFile:
    """What a format's reader is given. It takes either the `lines` or the whole `text`.

    `head` is the text up to and with its first line that is not blank. `id` is for a document
    that the file does not name, and `refuse` takes an error that costs only one document.
    """

    def __init__(
        self,
        path: AnyPath,
        id: str,
        stream: TextIO,
        options: ReadingOptions,
        note: Note,
        refuse: OnError,
    ) -> None:
        self.path = path
        self.id = id
        self.options = options
        self.note = note
        self.refuse = refuse
        self._stream = stream
        self._later_lines = iter(lambda: read_line(stream), "")
        self._head_lines = []
        for line in self._later_lines:
            self._head_lines.append(line)
            if line.lstrip(BOM).strip():
                break
        else:
            note("the file is empty")
        self.head = "".join(self._head_lines)

    def lines(self) -> Iterator[str]:
        """The lines as they arrive. Each must be given to `check_decoded`."""
        return itertools.chain(self._head_lines, self._later_lines)

    @cached_property
    def unchecked_text(self) -> str:
        """The whole text, with a lone surrogate for each byte that could not be decoded."""
        return self.head + read_rest(self._stream)

    def text(self) -> str:
        """The whole text. Raises FormatError if the file has another encoding."""
        check_decoded(self.unchecked_text, self.options.encoding)
        return self.unchecked_text
