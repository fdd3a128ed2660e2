"""Reading and writing text files. The path `-` is standard input."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from discourse_plugins.errors import FormatError, InputError, located

AnyPath = str | os.PathLike[str]

STANDARD_INPUT = "-"
SIZE_LIMIT = 200_000_000
BOM = "\ufeff"

# What the `surrogateescape` handler puts in place of a byte that it cannot decode.
_UNDECODED = re.compile("[\udc80-\udcff]")


def display_name(path: AnyPath) -> str:
    return "standard input" if os.fspath(path) == STANDARD_INPUT else os.fspath(path)


def document_id(path: AnyPath) -> str:
    """The file's name without the extension."""
    return "stdin" if os.fspath(path) == STANDARD_INPUT else Path(path).stem


def read_text(path: AnyPath, encoding: str = "utf-8", *, keep_bom: bool = False) -> str:
    """The whole file, with its line ends as they are."""
    with open_text(path, encoding) as stream:
        text = read_rest(stream)
        check_decoded(text, encoding)
    return text if keep_bom else text.removeprefix(BOM)


@contextmanager
def open_text(path: AnyPath, encoding: str) -> Iterator[TextIO]:
    """A stream whose lines end at `\\n` alone. Errors raised while it is open name the file.

    Bad bytes do not stop it, so that they cost one line: call `check_decoded` on what is read.
    """
    with located(display_name(path)):
        try:
            "".encode(encoding)
        except (LookupError, ValueError):
            raise InputError(
                f"there is no text encoding named {encoding!r}",
                remedy="Give --encoding a name such as utf-8, cp1252 or utf-16.",
            ) from None
        piped = os.fspath(path) == STANDARD_INPUT
        if piped and sys.stdin is None:
            raise InputError("cannot be read: it is closed")
        try:
            # These are read a line at a time, so there the limit is on a line.
            is_streamed = piped or Path(path).suffix.lower() in (".jsonl", ".csv", ".tsv")
            if not is_streamed and os.stat(path).st_size > SIZE_LIMIT:
                raise too_large()
            binary = sys.stdin.buffer if piped else open(path, "rb")  # noqa: SIM115
            stream = io.TextIOWrapper(binary, encoding, "surrogateescape", newline="\n")
            try:
                yield stream
            finally:
                with suppress(ValueError):  # standard input may have been closed first
                    stream.detach() if piped else stream.close()
        except UnicodeError:
            raise _wrong_encoding(encoding) from None
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror or error}") from None


def read_rest(stream: TextIO) -> str:
    text = stream.read(SIZE_LIMIT + 1)
    if len(text) > SIZE_LIMIT:
        raise too_large()
    return text


def read_line(stream: TextIO) -> str:
    line = stream.readline(SIZE_LIMIT + 1)
    if len(line) > SIZE_LIMIT:
        raise too_large("reading stopped at a line that")
    return line


def read_ahead(lines: Iterator[str]) -> tuple[list[str], bool]:
    """Lines until they pass the size limit, and whether that was all of them."""
    taken, size = [], 0
    for line in lines:
        taken.append(line)
        if (size := size + len(line)) > SIZE_LIMIT:
            return taken, False
    return taken, True


def check_decoded(text: str, encoding: str, first_line: int = 1) -> None:
    if not text.isascii() and (bad := _UNDECODED.search(text)):
        raise _wrong_encoding(encoding, first_line + text.count("\n", 0, bad.start()))


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line, from 1. Unlike `str.splitlines`, only CR and LF end one."""
    return enumerate(re.split(r"\r*\n|\r", text.removeprefix(BOM)), 1)


def write_atomically(path: AnyPath, text: str | Iterable[str]) -> None:
    """Write a text, or its pieces, as UTF-8. A failure leaves what was at `path` as it was."""
    write_all_atomically({Path(path): text})


def write_all_atomically(texts: Mapping[Path, str | Iterable[str]]) -> None:
    """Put no file in its place until all of them are written."""
    drafts = {path: path.with_name(f".{os.urandom(8).hex()}.part") for path in texts}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(text := texts[path], str):
                draft.write_bytes(to_bytes(text))
            else:
                with draft.open("wb") as stream:
                    stream.writelines(map(to_bytes, text))
        for path, draft in drafts.items():
            draft.replace(path)
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror or error}", file=path) from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def remove_drafts(folder: Path) -> None:
    """What a process that was killed while writing has left in and below a folder."""
    for draft in folder.rglob(f".{'[0-9a-f]' * 16}.part"):
        draft.unlink(missing_ok=True)


def to_bytes(text: str) -> bytes:
    """UTF-8. A lone surrogate becomes one `?`, so offsets stay true."""
    return text.encode("utf-8", "replace")


def too_large(what: str = "it") -> InputError:
    return InputError(
        f"{what} is larger than the limit of {SIZE_LIMIT // 1_000_000} MB",
        remedy="Split it into smaller files, or write one document a line in a .jsonl file.",
    )


def _wrong_encoding(encoding: str, line: int | None = None) -> FormatError:
    return FormatError(
        f"the bytes are not {encoding} text",
        remedy="Name the file's encoding. Windows programs mostly need --encoding cp1252, "
        "or --encoding utf-16 for what they call Unicode.",
        line=line,
    )
