"""A Document as readable lines, for a terminal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from discourse_plugins.structures.annotated_tree import SPAN, Branch, as_branches
from discourse_plugins.structures.fine_labels import is_as_annotated
from discourse_plugins.structures.relation import Relation, finest_senses
from discourse_plugins.structures.span import Offsets, Span
from discourse_plugins.structures.tree import roots

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document

# Deeper lines give their depth as a number, so a long chain does not print as a huge triangle.
MAX_INDENT = 24
# A terminal would obey a control character, and no encoding can write half a surrogate pair.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def outline(document: Document) -> str:
    """The tree, then the relations and the chains. EDUs count from 1.

    note
    1–2
    ├─ N  [1] Ana left early
    └─ S purpose (97%)  [2] to catch her train.
    """
    whole = (0, len(document.text))
    parts = [
        [_one_line(document.id)] if document.id else [],
        list(_tree_lines(document)) or [_one_line(document.shown(whole)) or "(no text)"],
    ]
    if document.relations:
        parts.append(["", "Relations", *_relation_lines(document)])
    if document.clusters:
        chains = (_quoted(document, chain, ", ") for chain in document.clusters)
        parts.append(["", "Coreference", *(f"  {n}. {chain}" for n, chain in enumerate(chains, 1))])
    return "\n".join(line for part in parts for line in part)


def branches_to_show(document: Document) -> tuple[Branch, ...]:
    """The tree as annotated, unless there is none or `rst` has since been replaced.

    A corpus reader puts classes in place of the fine names, which leaves it the same tree.
    """
    return document.annotated_rst if is_as_annotated(document) else as_branches(document.rst)


def edu_range(span: Offsets) -> str:
    """EDUs as the field counts them: (0, 3) is `1–3`."""
    return f"{span[1]}" if span[1] - span[0] == 1 else f"{span[0] + 1}–{span[1]}"


def senses_of(relation: Relation) -> str:
    """All its senses. Some corpora repeat the type there, as `EntRel`, which is left out."""
    return ", ".join(sense for sense in finest_senses(relation) if sense != relation.type)


def _tree_lines(document: Document) -> Iterator[str]:
    branches = {branch.span: branch for branch in branches_to_show(document)}
    nodes = {node.split: node for node in document.rst}
    pending = [(span, 0, "", "") for span in reversed(roots(document.rst, len(document.edus)))]
    while pending:
        span, depth, opening, indent = pending.pop()
        if span not in branches:
            yield f"{opening}[{span[1]}] {_one_line(document.shown(document.edus[span[0]]))}"
            continue
        yield opening + edu_range(span)
        children = branches[span].children
        last_nucleus = max(index for index, child in enumerate(children) if child.nuclear)
        for index, child in reversed(list(enumerate(children))):
            label = "N" if child.nuclear else "S"
            if not child.nuclear or child.relation != SPAN:
                split = child.span[1] if index < last_nucleus or index == 0 else child.span[0]
                node = nodes[split]
                name = node.fine_relation if child.relation == node.relation else None
                label += f" {_one_line(name or child.relation)}{_percent(node.confidence)}"
            twig, stem = ("└─ ", "   ") if index == len(children) - 1 else ("├─ ", "│  ")
            if depth >= MAX_INDENT:
                twig, stem = f"(depth {depth + 1}) ", ""
            pending.append((child.span, depth + 1, f"{indent}{twig}{label}  ", indent + stem))


def _relation_lines(document: Document) -> Iterator[str]:
    for number, relation in enumerate(document.relations, 1):
        name = _one_line(f"{relation.type} {senses_of(relation)}")
        yield f"  {number}. {name}{_percent(relation.confidence)}"
        parts = {"Arg1": relation.arg1, "Connective": relation.connective, "Arg2": relation.arg2}
        for part, spans in parts.items():
            if spans:
                yield f"     {part}: {_quoted(document, spans, ' … ')}"


def _percent(confidence: float | None) -> str:
    return "" if confidence is None else f" ({confidence:.0%})"


def _quoted(document: Document, spans: Sequence[Span], separator: str) -> str:
    return separator.join(f'"{_one_line(document.shown(span))}"' for span in spans)


def _one_line(text: str) -> str:
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], " ".join(text.split()))
