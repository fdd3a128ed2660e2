"""Documents from files, folders and standard input, and back to text in any format."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from discourse_plugins.errors import DiscourseError, FormatError, InputError
from discourse_plugins.formats.file_formats import (
    FORMATS,
    HEAD_LENGTH,
    WRITTEN_FORMATS,
    FileFormat,
    find_format,
    format_named_by,
)
from discourse_plugins.formats.input_file import InputFile, OnError, ReadingOptions
from discourse_plugins.formats.markup.unmarked import without_markup
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.plain_text import read_plain_file
from discourse_plugins.formats.raw_texts import raw_file
from discourse_plugins.formats.text import (
    STANDARD_INPUT,
    AnyPath,
    display_name,
    document_id,
    open_text,
)
from discourse_plugins.structures.block import PARAGRAPH, PLAIN
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.fine_labels import with_fine_labels
from discourse_plugins.structures.span import VISIBLE

# The layers that each written format holds. None is every layer.
HELD_LAYERS = {name: format.layers for name, format in WRITTEN_FORMATS.items()}


def read_documents(
    path: AnyPath,
    *,
    encoding: str = "utf-8",
    raw: AnyPath | None = None,
    text_column: str | None = None,
    id_column: str | None = None,
    on_error: OnError | None = None,
    on_note: Note = ignore,
) -> Iterator[Document]:
    """Read the documents of a file in any format, as `discourse convert` does.

    Args:
        path: A file, a folder with all that is below it, or `-` for standard input.
        encoding: That of the files.
        raw: The text of a PDTB file, or a folder of such texts.
        text_column: The column of a table, or the key of a JSON object, that holds the text.
        id_column: The one that holds the id.
        on_error: Takes each error, so that a bad file or line costs only itself. Without it,
            the first error is raised.
        on_note: Is told what was skipped or left out.

    Returns:
        The documents, each read when it is asked for.
    """
    refuse, options = on_error or _raise, ReadingOptions(encoding, raw, text_column, id_column)
    files = [os.fspath(path)]
    if is_folder(path):
        files = readable_files(path, list_files(path, refuse), options, refuse, on_note)
    ids = default_ids(files, options)
    for file in files:
        yield from read_file(file, ids[file], options, refuse, on_note)


def write_document(
    document: Document, format: str = "json", on_note: Note = ignore, *, fine_labels: bool = False
) -> str:
    """Write a document as text.

    Args:
        document: The document.
        format: A name that `--to` takes.
        on_note: Is told, once each, what the format cannot hold.
        fine_labels: Whether a format with one label for each node of a tree gets the fine label,
            and not the class. JSON always has both.

    Returns:
        The text of its file.
    """
    write = FORMATS[format].write if format in FORMATS else None
    if write is None:
        raise FormatError(
            f"{format!r} is no format that can be written",
            remedy=f"Use {', '.join(WRITTEN_FORMATS)}.",
        )
    held = FORMATS[format].layers or document.layers
    lost = [name for name in document.layers if name not in held and getattr(document, name)]
    if "markup" in lost:
        lost.remove("markup")  # this is only its name, and a writer notes the loss of the marks
    if "blocks" in lost and all(block.kind == PARAGRAPH for block in document.blocks):
        lost.remove("blocks")  # every text has paragraphs, and this note would mislead
    notes = [f"left out: {', '.join(lost)}"] if lost else []
    if FORMATS[format].needs_edus and not document.has("edus") and VISIBLE.search(document.text):
        unit = "sentence" if document.sentences else "paragraph"
        notes.append(f"there are no EDUs, so each {unit} is written as one")
        paragraphs = [span for span in document.paragraphs if VISIBLE.search(span.text)]
        document = document.replace(edus=document.sentences or paragraphs)
    if fine_labels and "rst" in (FORMATS[format].layers or ()):
        if document.rst and not (
            document.annotated_rst or any(n.fine_relation for n in document.rst)
        ):
            notes.append("the tree has no fine labels, so its relations are written as they are")
        document = with_fine_labels(document)
    if FORMATS[format].token_layers and not document.words:
        document = without_markup(document)  # or its tags would be cut into tokens
    text = write(document, notes.append)
    for note in dict.fromkeys(notes):
        on_note(note)
    return text


class DocumentStream:
    """Written documents of one `format` that follow one another in a file."""

    def __init__(self, format: str) -> None:
        self._has_header = FORMATS[format].has_header
        self._header = ""

    def continued(self, text: str) -> str:
        """The next document's `text`, without its header if the file has that already."""
        if not self._has_header:
            return text
        header, _, rows = text.partition("\n")
        is_repeated, self._header = header == self._header, header
        return rows if is_repeated else text


def is_folder(path: AnyPath) -> bool:
    """Whether the path is a folder. `-` is standard input, even beside a folder of that name."""
    return os.fspath(path) != STANDARD_INPUT and os.path.isdir(path)


def list_files(folder: AnyPath, on_error: OnError | None = None) -> list[Path]:
    """The files in and below a folder, sorted, without hidden ones and Word's lock files."""

    def unlisted(error: OSError) -> None:
        (on_error or _raise)(InputError(f"cannot be read: {error.strerror}", file=error.filename))

    files = []
    for parent, folders, names in os.walk(folder, onerror=unlisted):
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
    # Opening a pipe or a device could block for ever. A broken link is kept, to be reported.
    return sorted(file for file in files if file.is_file() or not file.exists())


def readable_files(
    folder: AnyPath, files: list[Path], options: ReadingOptions, on_error: OnError, on_note: Note
) -> list[str]:
    """Those of a folder's files that hold documents. A PDTB file's raw text is read with it."""
    raw_texts = {
        text.absolute()
        for file in files
        if (text := raw_file(file, options.raw))
        and text != file
        and format_of(file, _head_of(file, options.encoding) or "") == "pdtb"
    }
    files = [file for file in files if file.absolute() not in raw_texts]
    wanted = files if options.markup else [file for file in files if _is_known(file, options)]
    if not wanted:
        what = "files" if options.markup else "file of a known format"
        on_error(InputError(f"the folder holds no {what}", file=folder))
    elif skipped := sorted(set(files) - set(wanted)):
        names = ", ".join(file.name for file in skipped[:3]) + (", ..." if skipped[3:] else "")
        on_note(f"{folder}: skipped {len(skipped)} of no known format: {names}")
    # Path shortens `./-` to the name of standard input.
    return ["./-" if name == STANDARD_INPUT else name for name in map(str, wanted)]


def default_ids(files: Sequence[str], options: ReadingOptions) -> dict[str, str]:
    """Each file's name without its extension, or its path where that would be another's too.

    An annotated file keeps its name beside a mere text, so its id is the same in every command.
    """
    ids = {file: document_id(file) for file in files}
    counts = Counter(ids.values())
    sharing = [file for file, id in ids.items() if counts[id] > 1]
    annotated = {file for file in sharing if _is_known(file, options)}
    rivals = Counter(ids[file] for file in annotated)
    return ids | {file: file for file in sharing if file not in annotated or rivals[ids[file]] > 1}


def format_of(path: AnyPath, head: str) -> str | None:
    """The name of the format of a file whose text starts with `head`, if it has a known one."""
    format = find_format(path, head)
    return format.name if format else None


def read_file(
    path: AnyPath, id: str, options: ReadingOptions, on_error: OnError, on_note: Note
) -> Iterator[Document]:
    """The documents of one file, or of standard input. Those that it does not name get `id`."""
    name = display_name(path)
    notes: set[str] = set()

    def refuse(error: DiscourseError) -> None:
        error.file = error.file or name
        on_error(error)

    def note(message: str) -> None:
        if message not in notes:
            notes.add(message)
            on_note(f"{name}: {message}")

    named = format_named_by(path)
    binary = named if named and named.is_binary else None
    try:
        # In Latin-1 any bytes can be read, so --encoding cannot stop a file that is no text.
        with open_text(path, "latin-1" if binary else options.encoding) as stream:
            file = InputFile(path, id, stream, options, note, refuse)
            format = binary or _format_from(path, file.head, options)
            if not (binary or (format and format.is_streamed)):
                format = _format_from(path, file.unchecked_text, options)
            if format:
                yield from format.read(file)
            elif options.markup:
                yield read_plain_file(file)
            else:
                # A wrong encoding would hide the opening of any format, so `text` reports that.
                if not file.text().strip():
                    raise FormatError("there is no document in it")
                raise FormatError(
                    "this is not rs3, rs4, dis, rsd, PDTB, CoNLL, CoNLL-U, DISRPT, CSV or JSON",
                    remedy="If it is plain text, analyse it with `discourse parse`.",
                )
    except DiscourseError as error:
        refuse(error)


def _format_from(path: AnyPath, head: str, options: ReadingOptions) -> FileFormat | None:
    """The file's own format, or else the one that the options imply."""
    format = find_format(path, head, takes_texts=options.markup is not None)
    if options.text_column or options.id_column:
        # A pipe has no extension to say that it is a table.
        format = format or (FORMATS["table"] if not Path(path).suffix else None)
    elif format is FORMATS["table"] and options.markup == PLAIN:
        return None
    return format or (FORMATS["pdtb"] if options.raw and not options.markup else None)


def _head_of(file: AnyPath, encoding: str) -> str | None:
    """How the file opens, or None if it cannot be read. Looking into a pipe would use it up."""
    if os.fspath(file) == STANDARD_INPUT or not os.path.isfile(file):
        return None
    try:
        with open(file, encoding=encoding, errors="replace") as stream:
            return stream.read(HEAD_LENGTH)
    except (OSError, LookupError, UnicodeError):
        return None


def _is_known(file: AnyPath, options: ReadingOptions) -> bool:
    """Whether a command that analyses no text reads this file when it meets it in a folder."""
    format = format_named_by(file)
    if format and (format.is_annotated or (format.name == "table" and options.text_column)):
        return True
    if (head := _head_of(file, options.encoding)) is None:
        return True  # reading it will say what is wrong
    format = find_format(file, head)
    return format is not None and format.is_annotated


def _raise(error: DiscourseError) -> None:
    raise error
