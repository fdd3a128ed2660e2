"""The bracketed trees of the RST Discourse Treebank.

( Root (span 1 2)
  ( Nucleus (leaf 1) (rel2par span) (text _!We left_!) )
  ( Satellite (leaf 2) (rel2par reason) (text _!because it rained._!) )
)
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.edu_text import (
    document_of,
    parents_first,
    printable,
    written_edus,
    written_tree,
)
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.text import BOM
from discourse_plugins.structures.annotated_tree import SPAN, Branch, Child
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.span import Offsets
from discourse_plugins.structures.tree import roots

PARAGRAPH_MARK = "<P>"

# Deeper nodes are indented no further, or a chain's file would grow with its length squared.
_DEEPEST_INDENT = 40

_SKIP = re.compile(r"(?:\s|//TT_ERR)*+")
_TOKEN = re.compile(
    r"""(?P<close>\))
      | \(\s*(?: (?P<role>root|nucleus|satellite)\b
               | (?:leaf|span)\s+(?P<first>\d{1,9})(?:\s+(?P<last>\d{1,9}))?\s*\)
               | rel2par\s(?P<relation>[^()]*)\)
               | (?P<text>text)\s*_! )""",
    re.VERBOSE | re.IGNORECASE,
)
# Text is unescaped, so `_!` ends it only where brackets and then a field, a node or the end follow.
_TEXT_END = re.compile(r"_!\s*+\)(?=(?:[\s)]|//TT_ERR)*+(?:\(\s*+(?:\w++\s*+\(|rel2par\s)|\Z))")


@dataclass
class _Node:
    role: str
    position: int
    first_edu: int
    stated_span: Offsets | None = None
    relation: str | None = None
    has_text: bool = False
    children: list[Child] = field(default_factory=list)


def read_dis(text: str, id: str = "", note: Note = ignore) -> Document:
    """Read a .dis file. Several `Root` nodes are a forest, and the numbers may start anywhere.

    Args:
        text: The file's text.
        id: The document's id.
        note: Is told what was changed.

    Returns:
        A document with EDUs and the tree.
    """
    text = text.removeprefix(BOM)
    edus: list[list[str]] = []
    branches: list[Branch] = []
    stack: list[_Node] = []
    first_number: int | None = None

    def error(cause: str, position: int) -> FormatError:
        return FormatError(cause, line=text.count("\n", 0, position) + 1)

    position = 0
    while (position := _SKIP.match(text, position).end()) < len(text):  # type: ignore[union-attr]
        token = _TOKEN.match(text, position)
        if token is None or not (stack or token["role"]):
            found = text[position : position + 30].splitlines()[0]
            wanted = "a node, a field or a closing bracket" if stack else "( Root"
            raise error(f"expected {wanted}, but found {found!r}", position)
        position = token.end()
        if token["role"]:
            if (token["role"].lower() == "root") == bool(stack):
                where = "inside another node" if stack else "outside every Root"
                raise error(f"a {token['role']} stands {where}; check the brackets", position)
            stack.append(_Node(token["role"].lower(), position, len(edus)))
        elif token["first"]:
            first, last = int(token["first"]), int(token["last"] or token["first"])
            if first_number is None:
                first_number = first - stack[-1].first_edu
            stack[-1].stated_span = first - first_number, last - first_number + 1
        elif token["relation"] is not None:
            stack[-1].relation = token["relation"].strip()
        elif token["text"]:
            if not (end := _TEXT_END.search(text, position)):
                cause = "this text is not closed by _!) with only brackets and nodes after it"
                raise error(cause, position)
            edus.append(text[position : end.start()].split(PARAGRAPH_MARK))
            stack[-1].has_text, position = True, end.end()
        else:
            node = stack.pop()
            span = node.first_edu, len(edus)
            if fault := _fault(node, span, first_number or 0):
                raise error(f"this {node.role.title()} {fault}", node.position)
            if len(node.children) > 1:
                branches.append(Branch(tuple(node.children)))
            if stack:
                stack[-1].children.append(Child(span, node.role == "nucleus", node.relation or ""))
    if stack:
        raise error(f"this {stack[-1].role.title()} is never closed", stack[-1].position)
    return document_of(edus, id, note).replace(annotated_rst=parents_first(branches))


def _fault(node: _Node, span: Offsets, first_number: int) -> str | None:
    if not (node.has_text or node.children):
        return "has neither text nor children"
    if node.has_text and span[1] - span[0] > 1:
        return "has text and also children, or two texts"
    if node.stated_span not in (None, span):
        first, last = span[0] + first_number, span[1] + first_number - 1
        return f"is numbered wrongly: it holds EDUs {first} to {last}"
    if node.role != "root" and node.relation is None:
        return "has no rel2par"
    if node.children and not any(child.nuclear for child in node.children):
        return "has no Nucleus among its children"
    return None


def write_dis(document: Document, note: Note = ignore) -> str:
    """Write a document as .dis.

    Args:
        document: It has EDUs, and may have a tree.
        note: Is told what is left out or changed.

    Returns:
        The file's text.
    """
    edus = written_edus(document, note)
    branches = {branch.span: branch for branch in written_tree(document, note)}
    lines = []
    for root in roots(document.rst, len(edus)):
        stack: list[tuple[Child | None, int]] = [(Child(root, True, SPAN), 0)]
        while stack:
            child, depth = stack.pop()
            indent = "  " * min(depth, _DEEPEST_INDENT)
            if child is None:
                lines.append(f"{indent})\n")
                continue
            start, end = child.span
            role = "Root" if not depth else "Nucleus" if child.nuclear else "Satellite"
            relation = f" (rel2par {_name(child.relation, note)})" if depth else ""
            if end - start == 1:
                text = _text(edus[start], note)
                lines.append(f"{indent}( {role} (leaf {end}){relation} (text _!{text}_!) )\n")
            else:
                lines.append(f"{indent}( {role} (span {start + 1} {end}){relation}\n")
                stack.append((None, depth))
                stack += ((inner, depth + 1) for inner in reversed(branches[child.span].children))
    return "".join(lines)


def _name(relation: str, note: Note) -> str:
    if "(" in relation or ")" in relation:
        note("round brackets in relation names are written as square ones")
    return printable(relation, note).replace("(", "[").replace(")", "]")


def _text(pieces: list[str], note: Note) -> str:
    if any(PARAGRAPH_MARK in piece for piece in pieces):
        note(f"{PARAGRAPH_MARK} in the text is written as <P >, or it would end a paragraph")
    text = PARAGRAPH_MARK.join(piece.replace(PARAGRAPH_MARK, "<P >") for piece in pieces)
    # `_!` is added for the search, so that the end of the text is not taken for the file's end.
    text, count = _TEXT_END.subn(lambda match: "_ " + match[0][1:], text + "_!")
    if count:
        note("_! is written as _ ! where it would end an EDU's text")
    return text.removesuffix("_!")
