"""Word documents, which are read as the HTML that Mammoth makes of them."""

from __future__ import annotations

from os import PathLike
from typing import BinaryIO
from zipfile import ZipFile

from discourse_plugins.errors import FormatError, InputError
from discourse_plugins.formats.text import SIZE_LIMIT, too_large
from discourse_plugins.structures.block import HTML
from discourse_plugins.structures.document import Document

# Mammoth knows the styles of headings and lists by itself.
_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
comment-reference => !
"""


def read_word(file: str | PathLike[str] | BinaryIO, id: str = "") -> Document:
    """A .docx file as a Document with this `id`, whose text is HTML and has no images.

    `file` is a path, or a file that is open for reading bytes.
    """
    try:
        import mammoth
    except ImportError:
        raise InputError(
            "reading Word files needs one more package",
            remedy='In the project\'s folder, run `pip install ".[word]"`.',
        ) from None
    try:
        with ZipFile(file) as archive:
            parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
        if sum(part.file_size for part in parts) > SIZE_LIMIT:
            raise too_large("unpacked, it")
        result = mammoth.convert_to_html(file, style_map=_STYLES, convert_image=lambda image: [])
    except InputError:
        raise
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    except Exception as error:  # Mammoth lets out the errors of zipfile, of XML and its own
        raise FormatError(
            f"this is not a Word document that can be read ({error})",
            remedy="Save it as .docx without a password, or as plain text.",
        ) from None
    return Document(result.value, id, markup=HTML)
