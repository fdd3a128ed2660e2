"""Every file format, each declared once: how it is known, what it holds, and who reads it.

A format's own module is imported when it is first used, which keeps the start quick.
"""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from discourse_plugins.errors import FormatError, InputError
from discourse_plugins.formats import conllu
from discourse_plugins.formats.input_file import InputFile
from discourse_plugins.formats.notes import Note
from discourse_plugins.formats.plain_text import MARKUP_BY_EXTENSION
from discourse_plugins.formats.raw_texts import raw_file
from discourse_plugins.formats.text import BOM, AnyPath, read_text
from discourse_plugins.structures.document import Document

Reader = Callable[[InputFile], Iterable[Document]]

# How many characters an opening is looked for in.
HEAD_LENGTH = 4096
ANY_EXTENSION = "*"


@dataclass(frozen=True)
class FileFormat:
    """One format.

    Attributes:
        name: What `--to` calls it.
        extensions: Those of its files, in lower case.
        read: Gives the documents of an open file.
        write: Gives the text of one document's file. None where the format is only read.
        layers: The layers that it holds. None is every layer, an extension's too.
        opening: A pattern for how its text starts, in any letter case.
        overrules: The extensions of other formats that the opening counts for more than.
        needs_edus: Whether it holds text only as EDUs.
        holds_many: Whether written documents may follow one another in one file.
        token_layers: The layers that make its rows. Where the input has its own words, `--afresh`
            keeps these, so that a scorer can compare the two files row by row.
        has_header: Whether its first line names the columns, and stands once for many documents.
        is_streamed: Whether it is read line by line, and so is known by its first line.
        is_binary: Whether it is no text, so that no encoding applies to it.
        is_annotated: False for texts that are yet to be analysed. A corpus's folder often has
            some beside its annotations, and only a command that analyses reads them there.
    """

    name: str
    extensions: tuple[str, ...]
    read: Reader
    write: Callable[[Document, Note], str] | None = None
    layers: tuple[str, ...] | None = ()
    opening: str | None = None
    overrules: tuple[str, ...] = ()
    needs_edus: bool = False
    holds_many: bool = False
    token_layers: tuple[str, ...] = ()
    has_header: bool = False
    is_streamed: bool = False
    is_binary: bool = False
    is_annotated: bool = True


def _lazy(name: str) -> Callable[..., Any]:
    """The function `module:name` of this package, imported when it is called."""
    return lambda *arguments: resolve_name(f"{__package__}.{name}")(*arguments)


def _one_document(name: str) -> Reader:
    return lambda file: [_lazy(name)(file.text(), file.id, file.note)]


def _many_documents(name: str) -> Reader:
    return lambda file: _lazy(name)(file.text(), file.id, file.note, file.refuse)


def _refused(cause: str, remedy: str) -> Reader:
    def refuse(file: InputFile) -> Iterable[Document]:
        raise FormatError(cause, remedy=remedy)

    return refuse


def _read_rs3(file: InputFile) -> Iterator[Document]:
    from discourse_plugins.formats.rs3 import declares_encoding, read_rs3

    xml: str | bytes
    # Editors save UTF-8 under an older declaration, so that counts only for other bytes.
    try:
        xml = file.text()
    except FormatError:
        if codecs.lookup(file.options.encoding).name != "utf-8":
            raise
        xml = file.unchecked_text.encode("utf-8", "surrogateescape")
        if not declares_encoding(xml):
            raise
    yield read_rs3(xml, file.id, file.note)


def _read_pdtb(file: InputFile) -> Iterator[Document]:
    from discourse_plugins.formats.pdtb import check_version, read_pdtb

    check_version(file.unchecked_text)
    rows = file.text()
    if (text_file := raw_file(file.path, file.options.raw)) is None:
        raise InputError("the raw text was not found", remedy="Name it with --raw.")
    yield read_pdtb(rows, read_text(text_file, file.options.encoding, keep_bom=True), file.id)


def _read_word(file: InputFile) -> Iterator[Document]:
    from discourse_plugins.formats.markup.word import read_word

    yield read_word(file.path, file.id)


_TREE_LAYERS = ("edus", "rst", "annotated_rst")

# Openings are tried in this order.
_FORMATS = (
    FileFormat(
        "json",
        (".json", ".jsonl"),
        read=_lazy("json_lines:read_json_file"),
        write=_lazy("json_format:write_json"),
        layers=None,
        opening=r'(?:\[\s*)?\{\s*(?:["}]|\Z)|\[\s*\Z',
        holds_many=True,
        is_streamed=True,
    ),
    FileFormat(
        "rs3",
        (".rs3",),
        read=_read_rs3,
        write=_lazy("rs3:write_rs3"),
        layers=(*_TREE_LAYERS, "inventory"),
        needs_edus=True,
        opening=r"(?:<[?!][\s\S]*?)?<rst[\s>]",
    ),
    FileFormat(
        "rs4",
        (".rs4",),
        read=_read_rs3,
        write=_lazy("rs4_writer:write_rs4"),
        layers=(*_TREE_LAYERS, "inventory", "signals", "secondary_edges", "relations"),
        needs_edus=True,
    ),
    FileFormat(
        "dis",
        (".dis",),
        read=_one_document("dis:read_dis"),
        write=_lazy("dis:write_dis"),
        layers=_TREE_LAYERS,
        needs_edus=True,
        opening=r"\(\s*root\s*\(",
    ),
    FileFormat(
        "conllu",
        (".conllu",),
        read=_many_documents("conllu:read_conllu"),
        write=_lazy("conllu:write_conllu"),
        layers=conllu.HELD_LAYERS,
        opening=conllu.OPENING,
        overrules=(".conll", ".txt"),
        holds_many=True,
        token_layers=("words", "word_tags", "sentences"),
    ),
    FileFormat(
        "tok",
        (".tok",),
        read=_many_documents("conllu:read_conllu"),
        write=_lazy("tok:write_tok"),
        layers=("words", "edus", "connectives", "relations"),
        holds_many=True,
        token_layers=("words", "word_tags"),
    ),
    FileFormat(
        "rels",
        (".rels",),
        read=_many_documents("rels:read_rels"),
        write=_lazy("rels_writer:write_rels"),
        layers=("unit_pairs", "sentences", "words", *_TREE_LAYERS, "relations"),
        opening=r"doc\tunit1_toks\t",
        overrules=(".tsv", ".txt"),
        holds_many=True,
        has_header=True,
        token_layers=("words", "sentences"),
    ),
    FileFormat(
        "rsd",
        (".rsd",),
        read=_one_document("rsd:read_rsd"),
        write=_lazy("rsd:write_rsd"),
        layers=_TREE_LAYERS,
        needs_edus=True,
        opening=r"(?:#.*\n\s*)*\d+\t[^\t\n]*\t[\d_ ]*(?:\t[^\t\n]*){3}\t\d+\t"
        r"(?:root|[^\t\n]*_[rm])\s",
    ),
    FileFormat(
        "pdtb",
        (".pdtb",),
        read=_read_pdtb,
        write=_lazy("pdtb:write_pdtb"),
        layers=("relations",),
        # A known type tells even a row that was cut short, which the reader then reports.
        opening=r"[a-z]+\|[\d.;]*(?:\|[^|\n]*){32}"
        r"|(?:explicit|implicit|altlexc?|entrel|norel|hypophora)\|[\d.;]*(?:\||\s*\Z)",
        overrules=(".txt",),
    ),
    FileFormat(
        "conll",
        (".conll",),
        read=_many_documents("conll:read_conll"),
        write=_lazy("conll:write_conll"),
        layers=("words", "word_tags", "sentences", "clusters"),
        opening=r"(?:#.*\n\s*)*?#[ \t]*begin document\b",
        overrules=(ANY_EXTENSION,),
        holds_many=True,
    ),
    FileFormat(
        "table",
        (".csv", ".tsv"),
        read=_lazy("text_table:read_table_file"),
        is_streamed=True,
        is_annotated=False,
    ),
    FileFormat("word", (".docx",), read=_read_word, is_binary=True, is_annotated=False),
    FileFormat(
        "pdf",
        (".pdf",),
        read=_refused(
            "this is PDF, which is not read",
            "Convert it to text, for example with `pdftotext FILE.pdf`.",
        ),
        opening=r"%PDF-\d",
        overrules=(ANY_EXTENSION,),
        is_binary=True,
        is_annotated=False,
    ),
    FileFormat(
        "rtf",
        (".rtf",),
        read=_refused(
            "this is RTF, which is not read",
            "Save it as plain text, or convert it with `pandoc FILE.rtf -o FILE.md`.",
        ),
        opening=r"\{\\rtf",
        overrules=(ANY_EXTENSION,),
        is_annotated=False,
    ),
)
FORMATS = {format.name: format for format in _FORMATS}
WRITTEN_FORMATS = {format.name: format for format in _FORMATS if format.write}


def format_named_by(path: AnyPath) -> FileFormat | None:
    """The format that the path's extension stands for, if any."""
    extension = Path(path).suffix.lower()
    return next((format for format in _FORMATS if extension in format.extensions), None)


def find_format(path: AnyPath, head: str, *, takes_texts: bool = False) -> FileFormat | None:
    """A file's format, by its extension or else by how it opens.

    Args:
        path: The file.
        head: The start of its text.
        takes_texts: Whether .txt, .md and .html stand for a text, as where texts are analysed.

    Returns:
        The format, or None for a text of no known format.
    """
    head = head.lstrip(BOM).lstrip()[:HEAD_LENGTH]
    extension, by_name = Path(path).suffix.lower(), format_named_by(path)
    found = (one for one in _FORMATS if one.opening and re.match(one.opening, head, re.IGNORECASE))
    by_content = next(found, None)
    if not head and raw_file(path):  # a document with no relations has an empty PDTB file
        by_content = FORMATS["pdtb"]
    if by_content and {extension, ANY_EXTENSION} & set(by_content.overrules):
        return by_content
    if takes_texts and extension in (".txt", *MARKUP_BY_EXTENSION):
        return None
    return by_name if by_name and by_name.is_annotated else by_content or by_name
