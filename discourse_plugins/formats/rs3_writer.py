"""Documents as rs3."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from discourse_plugins.formats.edu_text import (
    printable,
    without_inner_satellites,
    written_edus,
    written_tree,
)
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.formats.rs3_tree import (
    PARAGRAPH_COMMENT,
    PARAGRAPH_MARK,
    SEGMENT,
    nodes_of,
)
from discourse_plugins.structures.annotated_tree import DeclaredRelation
from discourse_plugins.structures.document import Document

# rstWeb and RSTTool need a relation of each kind, so these are declared if there is none.
_STAND_INS = (DeclaredRelation("elaboration", False), DeclaredRelation("joint", True))

# Further sections of the file, such as `signals`: each tag with the lines inside it.
Sections = Mapping[str, Sequence[str]]


def write_rs3(document: Document, note: Note = ignore) -> str:
    """Write a document as rs3.

    Args:
        document: It has EDUs, and may have a tree and an inventory of relations.
        note: Is told what is left out or changed.

    Returns:
        The file's text.
    """
    return Rs3Tree(document, note).xml(header={}, body={})


class Rs3Tree:
    """A document as rs3 has it: the segments' `texts`, the `nodes` and the `declared` relations."""

    def __init__(self, document: Document, note: Note) -> None:
        edus = written_edus(document, note)
        self.texts = [" ".join(filter(None, pieces)) for pieces in edus]
        self.declared = [
            DeclaredRelation(printable(entry.name, note), entry.multinuclear)
            for entry in document.inventory
        ]
        self.branches = without_inner_satellites(written_tree(document, note), note)
        self.nodes, used = nodes_of(self.branches, len(edus), [*self.declared, *_STAND_INS], note)
        self.declared += used
        kinds = {entry.multinuclear for entry in self.declared}
        self.declared += (entry for entry in _STAND_INS if entry.multinuclear not in kinds)
        if any(len(list(filter(None, pieces))) > 1 for pieces in edus):
            note("left out: paragraph breaks inside an EDU")
        self._paragraph_starts = [str(at) for at, pieces in enumerate(edus, 2) if not pieces[-1]]

    def xml(self, header: Sections, body: Sections) -> str:
        """The file's text, with these further sections at the end of its header and its body."""
        relations = [
            element("rel", name=entry.name, type="multinuc" if entry.multinuclear else "rst")
            for entry in dict.fromkeys(self.declared)
        ]
        lines = ["<rst>", "\t<header>", *_lines({"relations": relations, **header}), "\t</header>"]
        lines += "\t<body>", *self._node_lines(), *_lines(body), "\t</body>", "</rst>"
        if self._paragraph_starts or any(map(PARAGRAPH_MARK.search, self.texts)):
            lines.append(f"<!-- {PARAGRAPH_COMMENT} {' '.join(['1', *self._paragraph_starts])} -->")
        return "\n".join(lines) + "\n"

    def _node_lines(self) -> Iterator[str]:
        for index, node in enumerate(self.nodes):
            link = {"parent": node.parent, "relname": node.relation} if node.parent else {}
            if node.kind == SEGMENT:
                yield "\t\t" + element(SEGMENT, self.texts[index], id=node.id, **link)
            else:
                yield "\t\t" + element("group", id=node.id, type=node.kind, **link)


def element(tag: str, text: str | None = None, /, **attributes: str) -> str:
    """One XML element on one line."""
    opening = tag + "".join(f' {name}="{_in_quotes(value)}"' for name, value in attributes.items())
    return f"<{opening}/>" if text is None else f"<{opening}>{escape(text, quote=False)}</{tag}>"


def _in_quotes(value: str) -> str:
    return escape(value, quote=False).replace('"', "&quot;").replace("\t", "&#9;")


def _lines(sections: Sections) -> Iterator[str]:
    for tag, elements in sections.items():
        yield from (f"\t\t<{tag}>", *(f"\t\t\t{each}" for each in elements), f"\t\t</{tag}>")
