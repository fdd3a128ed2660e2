"""The signals and secondary edges of an rs4 file, which name nodes by id and tokens by number."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discourse_plugins.formats.notes import Note
from discourse_plugins.formats.rs3_tree import SEGMENT, Node
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.erst import SecondaryEdge, Signal
from discourse_plugins.structures.span import Span

# The attributes of one XML element.
Element = Mapping[str, str]

_TOKEN = re.compile(r"[^ \t\r\n]+")
_NUMBER = re.compile(r"[0-9]{1,9}")


def erst_layers(
    document: Document,
    nodes: Sequence[Node],
    edges: Sequence[Element],
    signals: Sequence[Element],
    note: Note,
) -> dict[str, Any]:
    """The two layers. Whatever names a missing node or token is left out, and the tree is kept."""
    edus = document.edus
    covered = {
        node.id: Span(edus[node.span[0]].start, edus[node.span[1] - 1].end)
        for node in nodes
        if node.span
    }
    ends: dict[str, tuple[Span, Span | None]] = {id: (span, None) for id, span in covered.items()}
    kept_edges, kept_signals = [], []
    for edge in edges:
        source, target = edge.get("source", ""), edge.get("target", "")
        if source in covered and target in covered:
            ends[edge.get("id") or f"{source}-{target}"] = covered[source], covered[target]
            relation = edge.get("relname", "")
            kept_edges.append(SecondaryEdge(covered[source], covered[target], relation))
        else:
            note("left out: a secondary edge whose source or target is missing")
    tokens = dict(enumerate(_tokens(edus, nodes), 1)) if signals else {}
    for signal in signals:
        numbers = signal.get("tokens", "").replace(",", " ").split()
        own = [tokens.get(int(each)) if _NUMBER.fullmatch(each) else None for each in numbers]
        if signal.get("source") not in ends or None in own:
            note("left out: a signal whose source or token is missing")
            continue
        carrier, other_end = ends[signal["source"]]
        kinds = signal.get("type", ""), signal.get("subtype", "")
        status = signal.get("status") or None
        kept_signals.append(Signal(carrier, *kinds, tuple(filter(None, own)), other_end, status))
    return {"secondary_edges": kept_edges, "signals": kept_signals}


def _tokens(edus: Sequence[Span], nodes: Sequence[Node]) -> Iterator[Span | None]:
    """Each token of the file. A paragraph mark has a number too, but no place in the text."""
    segments = (node for node in nodes if node.kind == SEGMENT)
    for edu, segment in zip(edus, segments, strict=True):
        text, end = edu.text, 0
        for token in map(str.strip, _TOKEN.findall("".join(segment.text))):
            if not token or (start := text.find(token, end)) < 0:
                yield None
            else:
                end = start + len(token)
                yield Span(edu.start + start, edu.start + end)
