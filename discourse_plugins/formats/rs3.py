"""The XML of rstWeb and RSTTool: rs3, and rs4 with its signals and secondary edges."""

from __future__ import annotations

import re
from xml.parsers import expat

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.edu_text import document_of, one_line
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.rs3_tree import (
    PARAGRAPH_COMMENT,
    PARAGRAPH_MARK,
    SEGMENT,
    Node,
    branches_of,
)
from discourse_plugins.formats.rs3_writer import write_rs3
from discourse_plugins.formats.rs4_reader import Element, erst_layers
from discourse_plugins.formats.text import BOM, to_bytes
from discourse_plugins.structures.annotated_tree import SPAN, DeclaredRelation
from discourse_plugins.structures.document import Document

__all__ = ["declares_encoding", "read_rs3", "write_rs3"]

_OTHER_ENCODING = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["'](?!utf-?8)""", re.IGNORECASE)
_ERST_TAGS = {"secedge", "secedges", "signal", "signals"}


def declares_encoding(xml: bytes) -> bool:
    """Whether the XML declaration names an encoding other than UTF-8."""
    ascii_part = xml[:400].replace(b"\0", b"")  # UTF-16 has a zero beside each ASCII character
    return _OTHER_ENCODING.search(ascii_part) is not None


def read_rs3(text: str | bytes, id: str = "", note: Note = ignore) -> Document:
    """Read an rs3 or rs4 file.

    Args:
        text: Its text, or its bytes in the encoding that it declares.
        id: The document's id.
        note: Is told what was left out.

    Returns:
        A document with EDUs, the tree and the declared relations, and from rs4 its signals and
        secondary edges.
    """
    file = _Rs3File(text, note)
    segments = [node for node in file.nodes if node.kind == SEGMENT]
    for node in file.nodes:
        if node.relation.lower() in file.schemas | {SPAN}:
            node.relation = SPAN
    if file.paragraph_starts is None:
        edus = [PARAGRAPH_MARK.split("".join(node.text)) for node in segments]
    else:
        edus = [[""] * (n.id in file.paragraph_starts) + ["".join(n.text)] for n in segments]
    document = document_of(edus, id, note).replace(
        annotated_rst=branches_of(file.nodes, file.inventory, note),
        inventory=dict.fromkeys(file.inventory),
    )
    if not file.tags & _ERST_TAGS:
        return document
    return document.replace(**erst_layers(document, file.nodes, file.edges, file.signals, note))


class _Rs3File:
    """The elements of a file, with their lines. No entity is expanded and nothing is fetched."""

    def __init__(self, text: str | bytes, note: Note) -> None:
        self.nodes: list[Node] = []
        self.inventory: list[DeclaredRelation] = []
        self.schemas: set[str] = set()
        self.paragraph_starts: set[str] | None = None
        self.edges: list[Element] = []
        self.signals: list[Element] = []
        self._note = note
        self.tags: set[str] = set()
        self._segment: Node | None = None
        data = text if isinstance(text, bytes) else to_bytes(text.removeprefix(BOM))
        # Nothing may stand before an XML declaration.
        xml = text.lstrip() if isinstance(text, bytes) else data.decode().lstrip().encode()
        self._lines_before = data.count(b"\n", 0, len(data) - len(xml))
        self._parser = parser = expat.ParserCreate(None if isinstance(text, bytes) else "utf-8")
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.CommentHandler = self._comment
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._entity
        try:
            parser.Parse(xml, True)
        except FormatError:
            raise
        except (LookupError, ValueError):  # Expat knows no multibyte encoding but UTF-8 and -16.
            raise FormatError(
                "the XML parser does not know the encoding that the file declares",
                remedy="Name it with --encoding.",
            ) from None
        except expat.ExpatError as error:
            reason = expat.ErrorString(error.code)
            in_text = "token" in reason or "entity" in reason
            raise FormatError(
                f"the XML is broken at column {error.offset + 1}: {reason}",
                remedy="Write a bare & as &amp; and a bare < as &lt;." if in_text else None,
                line=error.lineno + self._lines_before,
            ) from None
        if "body" not in self.tags:
            raise FormatError("there is no <body>")

    @property
    def _line(self) -> int:
        return self._parser.CurrentLineNumber + self._lines_before

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        def value(name: str) -> str:
            return one_line(attributes.get(name, ""))

        tag = tag.lower()
        if not self.tags and tag != "rst":
            raise FormatError(f"the root element is <{tag}>, not <rst>", line=self._line)
        if tag == "schema" and tag not in self.tags:
            self._note("left out: schemas")
        self.tags.add(tag)
        if tag == "rel" and value("type"):
            multinuclear = value("type").lower() == "multinuc"
            self.inventory.append(DeclaredRelation(value("name"), multinuclear))
        elif tag == "rel":
            self.schemas.add(value("name").lower())
        elif tag in ("secedge", "signal"):
            elements = self.edges if tag == "secedge" else self.signals
            elements.append({name: value(name) for name in attributes})
        elif tag in (SEGMENT, "group"):
            if not value("id"):
                raise FormatError(f"a {tag} has no id", line=self._line)
            multinuclear = value("type").lower() == "multinuc"
            kind = SEGMENT if tag == SEGMENT else "multinuc" if multinuclear else SPAN
            self.nodes.append(
                Node(value("id"), kind, value("parent"), value("relname"), self._line)
            )
            self._segment = self.nodes[-1] if tag == SEGMENT else None

    def _end(self, tag: str) -> None:
        if tag.lower() == SEGMENT:
            self._segment = None

    def _text(self, text: str) -> None:
        if self._segment:
            self._segment.text.append(text)
        elif text.strip():
            self._note("left out: text outside every segment")

    def _comment(self, comment: str) -> None:
        _, found, ids = comment.partition(PARAGRAPH_COMMENT)
        if found:
            self.paragraph_starts = set(ids.split())

    def _entity(self, name: str, *details: object) -> None:
        raise FormatError(
            f"the XML entity {name!r} is not allowed, because entities are never expanded",
            remedy="Write its text in its place.",
            line=self._line,
        )
