"""Our own format: one JSON object a document, which keeps every layer."""

from __future__ import annotations

import json
import re
import reprlib
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from discourse_plugins.errors import FormatError
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.structures.annotated_tree import Branch, Child, DeclaredRelation, binarise
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.relation import Relation
from discourse_plugins.structures.span import VISIBLE, Offsets, Span
from discourse_plugins.structures.tree import RstNode, check_tree

VERSION = 1

T = TypeVar("T")
Reader = Callable[[Any, str], T]  # takes a JSON value and its place, such as `rst[2].span`

# Lone surrogates have no UTF-8, and some programs end a line at the other three.
_NEEDS_ESCAPE = re.compile("[\ud800-\udfff\x85\u2028\u2029]")


def write_json(document: Document, note: Note = ignore) -> str:
    line = json.dumps(to_json(document), ensure_ascii=False)
    return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def to_json(document: Document) -> dict[str, Any]:
    layers = {name: _WRITERS[name](getattr(document, name)) for name in document.layers}
    return {"id": document.id, "text": document.text, **layers, "version": VERSION}


def from_json(obj: Any, default_id: str = "") -> Document:
    """Read what `to_json` gives, or a `text`, or `edus` or `sentences` as strings.

    A key whose value is null counts as absent, and unknown keys are ignored.
    """
    if not isinstance(obj, dict):
        raise _wrong("a document", 'an object such as {"text": "..."}', obj)
    given = {key: value for key, value in obj.items() if value is not None}
    if (version := _integer(given.get("version", VERSION), "version")) != VERSION:
        raise FormatError(
            f"this is version {version} of the JSON format, and only version {VERSION} is known",
            remedy="Upgrade discourse_plugins.",
        )
    id = given.get("id", default_id)
    id = str(id) if type(id) is int else _string(id, "id")
    pieces = {
        name: _each(_piece)(given.pop(name), name)
        for name in ("edus", "sentences")
        if isinstance(given.get(name), list) and given[name] and isinstance(given[name][0], str)
    }
    layers = {name: read(given[name], name) for name, read in _READERS.items() if name in given}
    if "text" in given:
        text = _string(given["text"], "text")
    elif pieces:
        first = next(iter(pieces))
        joined = Document.from_edus([pieces.pop(first)])
        text, layers[first] = joined.text, joined.edus
    elif [] in (given.get("edus"), given.get("sentences")):
        text = ""
    else:
        raise FormatError(
            'the object has no "text"',
            remedy='Give "text", or "sentences" or "edus" as a list of strings.',
        )
    layers |= {name: _locate(strings, text, name) for name, strings in pieces.items()}
    document = Document(text, id, **layers)
    if "rst" in layers:  # the Document has then checked that tree alone
        check_tree(binarise(document.annotated_rst), len(document.edus))
    return document


def _pairs(spans: Iterable[Offsets]) -> list[list[int]]:
    return [[start, end] for start, end in spans]


def _with_confidence(obj: dict[str, Any], confidence: float | None) -> dict[str, Any]:
    if confidence is not None:
        obj["confidence"] = round(float(confidence), 4)
    return obj


def _node_to_json(node: RstNode) -> dict[str, Any]:
    obj = {
        "span": [int(node.span[0]), int(node.span[1])],
        "split": int(node.split),
        "nuclearity": node.nuclearity,
        "relation": node.relation,
    }
    return _with_confidence(obj, node.confidence)


def _relation_to_json(relation: Relation) -> dict[str, Any]:
    obj = {"type": relation.type, "arg1": _pairs(relation.arg1), "arg2": _pairs(relation.arg2)}
    optional = {
        "sense": relation.sense,
        "other_senses": list(relation.other_senses),
        "connective": _pairs(relation.connective),
        "link": relation.link,
        "details": dict(relation.details),
    }
    filled = {key: value for key, value in optional.items() if value}
    return _with_confidence(obj | filled, relation.confidence)


def _branch_to_json(branch: Branch) -> dict[str, Any]:
    children = [
        {"span": list(child.span), "nuclear": child.nuclear, "relation": child.relation}
        for child in branch.children
    ]
    return {"children": children}


_WRITERS: dict[str, Callable[[Any], Any]] = {
    "sentences": _pairs,
    "edus": _pairs,
    "rst": lambda nodes: [_node_to_json(node) for node in nodes],
    "relations": lambda relations: [_relation_to_json(relation) for relation in relations],
    "clusters": lambda clusters: [_pairs(cluster) for cluster in clusters],
    "annotated_rst": lambda branches: [_branch_to_json(branch) for branch in branches],
    "inventory": lambda entries: [
        {"name": entry.name, "multinuclear": entry.multinuclear} for entry in entries
    ],
    "words": _pairs,
    "word_tags": lambda rows: {name: list(tags) for name, tags in rows.items()},
    "mentions": _pairs,
    "parses": list,
}


def _wrong(place: str, wanted: str, value: Any) -> FormatError:
    found = "null" if value is None else reprlib.repr(value)
    return FormatError(f"{place} must be {wanted}, not {found}")


def _of_type(kind: type[T], wanted: str) -> Reader[T]:
    def read(value: Any, place: str) -> T:
        if not isinstance(value, kind):
            raise _wrong(place, wanted, value)
        return value

    return read


_string = _of_type(str, "a string")
_boolean = _of_type(bool, "true or false")
_object = _of_type(dict, "an object")


def _is_whole(value: Any) -> bool:
    """Data frames write 3 as 3.0."""
    return type(value) is int or (type(value) is float and value.is_integer())


def _integer(value: Any, place: str) -> int:
    if not _is_whole(value):
        raise _wrong(place, "a whole number", value)
    return int(value)


def _piece(value: Any, place: str) -> str:
    if not VISIBLE.search(_string(value, place)):
        raise FormatError(f"{place} is empty", remedy="Remove it.")
    return value


def _probability(value: Any, place: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise _wrong(place, "a number from 0 to 1", value)
    return float(value)


def _span(value: Any, place: str) -> Span:
    if isinstance(value, list | tuple) and len(value) == 2 and all(map(_is_whole, value)):
        return Span(int(value[0]), int(value[1]))
    raise _wrong(place, "two whole numbers, [start, end]", value)


def _each(read: Reader[T]) -> Reader[tuple[T, ...]]:
    def read_list(value: Any, place: str) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            raise _wrong(place, "a list", value)
        return tuple(read(item, f"{place}[{index}]") for index, item in enumerate(value))

    return read_list


def _by_name(read: Reader[T]) -> Reader[dict[str, T]]:
    return lambda value, place: {
        key: read(item, f"{place}.{key}") for key, item in _object(value, place).items()
    }


def _record(
    make: Callable[..., T], required: dict[str, Reader[Any]], **optional: Reader[Any]
) -> Reader[T]:
    fields = required | optional

    def read_object(value: Any, place: str) -> T:
        obj = _object(value, place)
        for key in required:
            if obj.get(key) is None:
                raise FormatError(f'{place} has no "{key}"')
        present = (key for key in fields if obj.get(key) is not None)
        return make(**{key: fields[key](obj[key], f"{place}.{key}") for key in present})

    return read_object


_spans = _each(_span)
_node = _record(
    RstNode,
    {"span": _span, "split": _integer, "nuclearity": _string, "relation": _string},
    confidence=_probability,
)
_relation = _record(
    Relation,
    {"type": _string, "arg1": _spans, "arg2": _spans},
    sense=_string,
    other_senses=_each(_string),
    connective=_spans,
    link=_string,
    details=_by_name(_string),
    confidence=_probability,
)
_child = _record(Child, {"span": _span, "nuclear": _boolean, "relation": _string})

_READERS: dict[str, Reader[Any]] = {
    "sentences": _spans,
    "edus": _spans,
    "rst": _each(_node),
    "relations": _each(_relation),
    "clusters": _each(_spans),
    "annotated_rst": _each(_record(Branch, {"children": _each(_child)})),
    "inventory": _each(_record(DeclaredRelation, {"name": _string, "multinuclear": _boolean})),
    "words": _spans,
    "word_tags": _by_name(_each(_string)),
    "mentions": _spans,
    "parses": _each(_string),
}


def _locate(pieces: Iterable[str], text: str, layer: str) -> list[Offsets]:
    """Find each piece after the one before it, whatever its white space."""
    positions = [index for index, character in enumerate(text) if not character.isspace()]
    solid_text = "".join(text.split())
    spans, end = [], 0
    for index, piece in enumerate(pieces):
        solid = "".join(piece.split())
        if (start := solid_text.find(solid, end)) < 0:
            raise FormatError(
                f"{layer}[{index}] is not in the text, or is out of order",
                remedy="Copy it from the text, or give offsets.",
            )
        end = start + len(solid)
        spans.append((positions[start], positions[end - 1] + 1))
    return spans
