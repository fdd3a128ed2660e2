"""Standard output and standard error, either of which may be closed, full or a terminal."""

from __future__ import annotations

import re
import sys
from contextlib import suppress

from discourse_plugins.errors import InputError
from discourse_plugins.formats.text import to_bytes

STANDARD_OUTPUT = "standard output"

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class ReaderGone(Exception):
    """Whatever read standard output has stopped, as `head` does."""


def escaped(line: str) -> str:
    """The line with each control character spelt out, since a terminal would obey it."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], line)


def print_message(line: str) -> None:
    """Write one line to standard error, in one piece so that threads do not mix theirs."""
    if sys.stderr is not None:
        sys.stderr.write(f"{escaped(line)}\n")


def print_result(text: str) -> None:
    """Write UTF-8 to standard output at once. Raises InputError if that cannot be done."""
    if sys.stdout is None:
        raise InputError("cannot be written: it is closed", file=STANDARD_OUTPUT)
    rest = memoryview(to_bytes(text))
    try:
        while rest:  # an unbuffered stream may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]
        sys.stdout.buffer.flush()
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python tries again at exit
        if isinstance(error, BrokenPipeError):
            raise ReaderGone from None
        raise InputError(f"cannot be written: {error.strerror}", file=STANDARD_OUTPUT) from None
