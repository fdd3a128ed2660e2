"""Documents from files, folders and standard input, and back to text in any format."""

from __future__ import annotations

import importlib
import itertools
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from discourse_plugins.errors import DiscourseError, FormatError, InputError
from discourse_plugins.formats.json_lines import read_json
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.text import (
    BOM,
    STANDARD_INPUT,
    AnyPath,
    check_decoded,
    display_name,
    document_id,
    open_text,
    read_line,
    read_rest,
    read_text,
)
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import VISIBLE

OnError = Callable[[DiscourseError], None]

_TREE_LAYERS = ("edus", "rst", "annotated_rst")
# The formats that can be written, with the layers that each holds. JSON holds them all.
HELD_LAYERS: dict[str, tuple[str, ...] | None] = {
    "json": None,
    "rs3": (*_TREE_LAYERS, "inventory"),
    "dis": _TREE_LAYERS,
    "rsd": _TREE_LAYERS,
    "pdtb": ("relations",),
    "conll": ("words", "word_tags", "sentences", "clusters"),
}
EXTENSIONS = {f".{name}": name for name in HELD_LAYERS} | {".rs4": "rs3", ".jsonl": "json"}

_HEAD = 4096
_OPENINGS = {
    "conll": r"(?:#.*\n\s*)*?#[ \t]*begin document\b",
    "json": r'(?:\[\s*)?\{\s*(?:["}]|\Z)|\[\s*\Z',
    "rs3": r"(?:<[?!][\s\S]*?)?<rst[\s>]",
    "dis": r"\(\s*root\s*\(",
    "rsd": r"(?:#.*\n\s*)*1(?:\t[^\t\n]*){5}\t\d+\t(?:root|[^\t\n]*_[rm])\s",
    # A known type tells even a row that was cut short, which the reader then reports.
    "pdtb": r"[a-z]+\|[\d.;]*(?:\|[^|\n]*){32}"
    r"|(?:explicit|implicit|altlexc?|entrel|norel|hypophora)\|[\d.;]*(?:\||\s*\Z)",
}


def read_documents(
    path: AnyPath,
    *,
    encoding: str = "utf-8",
    raw: AnyPath | None = None,
    on_error: OnError | None = None,
    on_note: Note = ignore,
) -> Iterator[Document]:
    """The documents of a file, of a folder and those below it, or of standard input (`-`).

    `raw` is the text of a PDTB file, or a folder of such texts. Errors are raised, unless
    `on_error` takes them: a bad file or JSON line then costs only itself. `on_note` is told
    what was skipped or left out.
    """
    refuse = on_error or _raise
    if os.fspath(path) == STANDARD_INPUT or not os.path.isdir(path):
        yield from read_file(path, encoding, raw, refuse, on_note)
        return
    files = list_files(path, refuse)
    known = {file for file in files if _is_known(file, encoding)}
    if not known:
        refuse(InputError("the folder holds no file of a known format", file=path))
        return
    texts = {raw_file(file) for file in known}
    if skipped := [file for file in files if file not in known and file not in texts]:
        names = ", ".join(file.name for file in skipped[:3]) + (", ..." if skipped[3:] else "")
        on_note(f"{path}: skipped {len(skipped)} of no known format: {names}")
    for file in files:
        if file in known:
            yield from read_file(file, encoding, raw, refuse, on_note)


def write_document(document: Document, format: str = "json", on_note: Note = ignore) -> str:
    """The text of a file in that format. `on_note` is told, once each, what it cannot hold."""
    if format not in HELD_LAYERS:
        raise FormatError(
            f"{format!r} is no format that can be written", remedy=f"Use {', '.join(HELD_LAYERS)}."
        )
    held = HELD_LAYERS[format] or document.layers
    lost = [name for name in document.layers if name not in held and getattr(document, name)]
    notes = [f"left out: {', '.join(lost)}"] if lost else []
    if "edus" in held and not document.has("edus") and VISIBLE.search(document.text):
        unit = "sentence" if document.sentences else "paragraph"
        notes.append(f"there are no EDUs, so each {unit} is written as one")
        paragraphs = [span for span in document.paragraphs if VISIBLE.search(span.text)]
        document = document.replace(edus=document.sentences or paragraphs)
    text = _function("write", format)(document, notes.append)
    for note in dict.fromkeys(notes):
        on_note(note)
    return text


def list_files(folder: AnyPath, on_error: OnError | None = None) -> list[Path]:
    """The files in and below a folder, sorted, without hidden ones."""

    def unlisted(error: OSError) -> None:
        (on_error or _raise)(InputError(f"cannot be read: {error.strerror}", file=error.filename))

    files = []
    for parent, folders, names in os.walk(folder, onerror=unlisted):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    # Opening a pipe or a device could block for ever. A broken link is kept, to be reported.
    return sorted(file for file in files if file.is_file() or not file.exists())


def raw_file(path: AnyPath, raw: AnyPath | None = None) -> Path | None:
    """The text of a PDTB file: `raw`, a file in that folder, or its twin under `raw/`."""
    if raw is not None and not os.path.isdir(raw):
        return Path(raw)
    path = Path(path)
    folders = [] if raw is None else [Path(raw), Path(raw, path.absolute().parent.name)]
    for parent in (path.parent, path.absolute().parent):
        folders += (
            above.with_name("raw") / parent.relative_to(above)
            for above in [parent, parent.parent]
            if above.name.lower() in ("gold", "ann")
        )
    names = (path.name, path.stem, f"{path.stem}.txt")
    twins = (folder / name for folder in folders for name in names)
    return next((twin for twin in twins if twin.is_file()), None)


def format_of(path: AnyPath, head: str) -> str | None:
    """By the extension, or else by how the text opens. CoNLL's opening overrules any name."""
    head = head.lstrip(BOM).lstrip()[:_HEAD]
    found = (name for name, opening in _OPENINGS.items() if re.match(opening, head, re.IGNORECASE))
    by_content = next(found, None)
    if by_content == "conll":
        return by_content
    # A document with no relations has an empty PDTB file.
    empty_pdtb = "pdtb" if not head and raw_file(path) else None
    return EXTENSIONS.get(Path(path).suffix.lower()) or by_content or empty_pdtb


def _is_known(file: Path, encoding: str) -> bool:
    if file.suffix.lower() in EXTENSIONS:
        return True
    try:
        with open(file, encoding=encoding, errors="replace") as stream:
            return format_of(file, stream.read(_HEAD)) is not None
    except (OSError, LookupError, UnicodeError):
        return True  # reading it will say what is wrong


def read_file(
    path: AnyPath,
    encoding: str,
    raw: AnyPath | None,
    on_error: OnError,
    on_note: Note,
    plain: Callable[[str], Document] | None = None,
) -> Iterator[Document]:
    """`plain`, if given, reads a .txt file and any text of no known format."""
    name, id = display_name(path), document_id(path)
    is_txt = plain is not None and Path(path).suffix.lower() == ".txt"
    notes: set[str] = set()

    def refuse(error: DiscourseError) -> None:
        error.file = error.file or name
        on_error(error)

    def note(message: str) -> None:
        if message not in notes:
            notes.add(message)
            on_note(f"{name}: {message}")

    try:
        with open_text(path, encoding) as stream:
            lines = iter(lambda: read_line(stream), "")
            head = []
            for line in lines:
                head.append(line)
                if line.lstrip(BOM).strip():
                    break
            else:
                note("the file is empty")
            if not is_txt and format_of(path, "".join(head)) == "json":
                if "".join(head).lstrip(BOM).strip() in ("[", "{"):
                    # A value over many lines is held whole, so one too large is refused now.
                    lines = (line[0] for line in re.finditer(r".*\n|.+", read_rest(stream)))
                yield from read_json(itertools.chain(head, lines), id, encoding, refuse)
                return
            text = "".join(head) + read_rest(stream)
            format = None if is_txt else format_of(path, text) or ("pdtb" if raw else None)
            if plain and format is None:
                yield plain(text)
                return
            check_decoded(text, encoding)
        if format is None:
            raise FormatError(
                "this is not rs3, rs4, dis, rsd, PDTB, CoNLL or JSON",
                remedy="If it is plain text, analyse it with `discourse parse`.",
            )
        read = _function("read", format)
        if format == "conll":
            yield from read(text, id, note, refuse)
        elif format == "pdtb":
            if (text_file := raw_file(path, raw)) is None:
                raise InputError("the raw text was not found", remedy="Name it with --raw.")
            yield read(text, read_text(text_file, encoding, keep_bom=True), id)
        else:
            yield read(text, id, note)
    except DiscourseError as error:
        refuse(error)


def _function(verb: str, format: str) -> Callable:
    """A format's module is imported when it is first used, which keeps the start quick."""
    module = "json_format" if format == "json" else format
    return getattr(importlib.import_module(f"{__package__}.{module}"), f"{verb}_{format}")


def _raise(error: DiscourseError) -> None:
    raise error
