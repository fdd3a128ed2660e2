"""A document as flat rows with the words in them, for a spreadsheet or a data frame."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from discourse_plugins.answers import roles
from discourse_plugins.answers.labels import senses, tree_labels
from discourse_plugins.answers.profile import profile
from discourse_plugins.answers.resolution import resolved_names
from discourse_plugins.answers.tree_shape import edu_depths, nuclear_edus
from discourse_plugins.answers.turns import Turns
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import level2
from discourse_plugins.structures.span import Offsets, Span

Row = dict[str, Any]

# In characters. A node near the root covers most of its document, and so do its cells unless they
# are cut. A row's offsets still give the whole.
LONGEST_TEXT = 10_000


class Table(NamedTuple):
    """One kind of table: the `layers` that it shows, its own `columns`, and their `values`."""

    layers: tuple[str, ...]
    columns: tuple[str, ...]
    values: Callable[[Document], Iterable[Row]]


def rows(document: Document, of: str) -> Iterator[Row]:
    """Lay a document out as rows.

    Args:
        document: An analysis.
        of: The name of one of `TABLES`.

    Returns:
        One dict a row. It has the document's id, the table's columns, and then the keys of the
        document's `meta`. A key that is also a column's name gets `meta_` before it.
    """
    if of not in TABLES:
        raise ValueError(f"there is no table of {of!r}: choose from {', '.join(TABLES)}")
    meta = meta_cells(document, of)
    return ({"document": document.id, **row, **meta} for row in TABLES[of].values(document))


def meta_cells(document: Document, of: str) -> Row:
    """The cells that a `document`'s `meta` adds to each row of the table `of` this name."""
    own, cells = {"document", *TABLES[of].columns}, {}
    for key, value in document.meta.items():
        name = str(key)
        while name in own or name in cells or (name != str(key) and name in document.meta):
            name = f"meta_{name}"
        is_nested = isinstance(value, dict | list | tuple)
        cells[name] = json.dumps(value, ensure_ascii=False, default=str) if is_nested else value
    return cells


def _edus(document: Document) -> Iterator[Row]:
    depths = edu_depths(document)
    heads, turns = nuclear_edus(document), Turns(document)
    attachments: dict[int, Row] = {}
    for node, (coarse, fine) in zip(document.rst, tree_labels(document), strict=True):
        dependent, head = (node.left, node.right)[:: 1 if node.nuclearity == "SN" else -1]
        attachments[heads[dependent]] = {
            "attached_to": heads[head] + 1,
            "relation": coarse,
            "fine_relation": fine,
        }
    unattached = {"attached_to": None, "relation": "", "fine_relation": ""}
    for index, edu in enumerate(document.edus):
        yield {
            "edu": index + 1,
            "sentence": _number_of(document.sentences, edu),
            "speaker": ", ".join(turns.speakers(edu)),
            "text": _text(document, [edu]),
            **attachments.get(index, unattached),
            "depth": depths[index] if document.has("rst") else None,
            **_offsets("", [edu]),
        }


def _tree_relations(document: Document) -> Iterator[Row]:
    edus, heads = document.edus, nuclear_edus(document)
    for node, (coarse, fine) in zip(document.rst, tree_labels(document), strict=True):
        sides = (node.left, node.right)[:: -1 if node.nuclearity == "SN" else 1]
        first, second = ([(edus[start].start, edus[end - 1].end)] for start, end in sides)
        texts = _text(document, first), _text(document, second)
        is_joint = node.nuclearity == "NN"
        parts = roles.NO_ROLES if is_joint else roles.nucleus_and_satellite_roles(fine or coarse)
        yield {
            "relation": coarse,
            "fine_relation": fine,
            "nuclearity": node.nuclearity,
            "nucleus": texts[0],
            "satellite": "" if is_joint else texts[1],
            "second_nucleus": texts[1] if is_joint else "",
            "nucleus_role": parts[0],
            "satellite_role": parts[1],
            **_cause_and_effect(parts, texts),
            "nucleus_edu": heads[sides[0]] + 1,
            "satellite_edu": None if is_joint else heads[sides[1]] + 1,
            "confidence": _rounded(node.confidence),
            **_offsets("", [*first, *second]),
            "split": edus[node.split].start,
        }


def _relations(document: Document) -> Iterator[Row]:
    for relation in document.relations:
        first, *others = senses(relation) or [""]
        texts = _text(document, relation.arg1), _text(document, relation.arg2)
        parts = roles.argument_roles(first)
        yield {
            "type": relation.type,
            "sense": level2(first),
            "fine_sense": first if first != level2(first) or relation.fine_sense else "",
            "other_senses": "; ".join(others),
            "connective": _text(document, relation.connective),
            "arg1": texts[0],
            "arg2": texts[1],
            "arg1_role": parts[0],
            "arg2_role": parts[1],
            **_cause_and_effect(parts, texts),
            "confidence": _rounded(relation.confidence),
            **_offsets("arg1_", relation.arg1),
            **_offsets("arg2_", relation.arg2),
        }


def _mentions(document: Document) -> Iterator[Row]:
    names = resolved_names(document)
    confidences = document.cluster_confidences
    places = sorted(
        (mention, chain, index)
        for chain, mentions in enumerate(document.clusters)
        for index, mention in enumerate(mentions)
    )
    for mention, chain, index in places:
        yield {
            "chain": chain + 1,
            "name": names[chain],
            "text": _text(document, [mention]),
            "sentence": _number_of(document.sentences, mention),
            "confidence": _rounded(confidences[chain][index]) if confidences else None,
            **_offsets("", [mention]),
        }


def _text(document: Document, spans: Sequence[Offsets]) -> str:
    text = " … ".join(map(document.shown, spans))
    ending = "…" if len(text) > LONGEST_TEXT else ""
    return " ".join(text[: LONGEST_TEXT - len(ending)].split()) + ending


def _cause_and_effect(parts: Sequence[str], texts: Sequence[str]) -> Row:
    by_role = dict(zip(parts, texts, strict=True))
    return {role: by_role.get(role, "") for role in (roles.CAUSE, roles.EFFECT)}


def _offsets(prefix: str, spans: Sequence[Offsets]) -> Row:
    return {
        f"{prefix}start": min((start for start, _ in spans), default=None),
        f"{prefix}end": max((end for _, end in spans), default=None),
    }


def _number_of(units: Sequence[Span], span: Span) -> int | None:
    """The number, from 1, of the unit in which the span starts."""
    return bisect_right(units, span.start, key=lambda unit: unit.start) or None


def _rounded(confidence: float | None) -> float | None:
    return None if confidence is None else round(float(confidence), 4)


def _table(layers: str, columns: str, values: Callable[[Document], Iterable[Row]]) -> Table:
    return Table(tuple(layers.split()), tuple(columns.split()), values)


TABLES = {
    "edus": _table(
        "edus rst",
        "edu sentence speaker text attached_to relation fine_relation depth start end",
        _edus,
    ),
    "rst": _table(
        "rst",
        "relation fine_relation nuclearity nucleus satellite second_nucleus nucleus_role "
        "satellite_role cause effect nucleus_edu satellite_edu confidence start end split",
        _tree_relations,
    ),
    "relations": _table(
        "relations",
        "type sense fine_sense other_senses connective arg1 arg2 arg1_role arg2_role cause effect "
        "confidence arg1_start arg1_end arg2_start arg2_end",
        _relations,
    ),
    "mentions": _table(
        "sentences edus clusters", "chain name text sentence confidence start end", _mentions
    ),
    "profile": Table(
        ("sentences", "edus", "rst", "relations", "clusters"),
        tuple(profile(Document(""))),
        lambda document: [profile(document)],
    ),
}
