"""Our own format: one JSON object a document, which keeps every layer."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from discourse_plugins.errors import DiscourseError, FormatError
from discourse_plugins.formats.notes import Note, ignore
from discourse_plugins.structures.annotated_tree import binarise
from discourse_plugins.structures.document import Document
from discourse_plugins.structures.json_values import integer, is_whole, list_of, string, wrong_value
from discourse_plugins.structures.layers import LAYERS
from discourse_plugins.structures.span import VISIBLE, Offsets
from discourse_plugins.structures.tree import check_tree

VERSION = 1

# A wrong value under one of these keys is an error. Any other key may be the user's own, since
# the first release ignored it, so a value there that makes no layer is kept in `meta`.
_STRICT_LAYERS = (
    *("sentences", "edus", "rst", "annotated_rst", "inventory", "relations"),
    *("clusters", "mentions", "words", "word_tags", "parses"),
)
_OWN_KEYS = ("id", "text", "version", *_STRICT_LAYERS)
# The first release ignored these keys too, inside the objects of these layers.
_FINE_LABEL_KEYS = {"rst": "fine_relation", "relations": "fine_sense"}

# Lone surrogates have no UTF-8, and some programs end a line at the other three.
_NEEDS_ESCAPE = re.compile("[\ud800-\udfff\x85\u2028\u2029]")


def write_json(document: Document, note: Note = ignore) -> str:
    return json_line(to_json(document))


def json_line(obj: Mapping[str, Any]) -> str:
    """An object as one line of JSON Lines, with its line end."""
    line = json.dumps(obj, ensure_ascii=False)
    return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def to_json(document: Document) -> dict[str, Any]:
    """The `document` as a dict of JSON values, with a key for each layer that it has."""
    layers = {name: LAYERS[name].to_json(getattr(document, name)) for name in document.layers}
    return {"id": document.id, "text": document.text, **layers, "version": VERSION}


def from_json(obj: Any, default_id: str = "") -> Document:
    """Read a document from a JSON object.

    Args:
        obj: Any mapping: what `to_json` gives, or a `text`, or `edus` or `sentences` as strings.
            A layer whose value is null counts as absent.
        default_id: The id of a document that has none of its own.

    Returns:
        The document. The object's other keys come back in its `meta`.
    """
    if not isinstance(obj, Mapping):
        raise wrong_value("a document", 'an object such as {"text": "..."}', obj)
    given = {key: value for key, value in obj.items() if value is not None}
    if (version := integer(given.get("version", VERSION), "version")) != VERSION:
        raise FormatError(
            f"this is version {version} of the JSON format, and only version {VERSION} is known",
            remedy="Upgrade discourse_plugins.",
        )
    id = given.get("id", default_id)
    id = str(int(id)) if is_whole(id) else string(id, "id")
    pieces = {
        name: list_of(_piece)(given.pop(name), name)
        for name in ("edus", "sentences")
        if isinstance(given.get(name), list) and given[name] and isinstance(given[name][0], str)
    }
    strays = _take_stray_labels(given)
    layers = {
        name: LAYERS[name].from_json(given[name], name) for name in _STRICT_LAYERS if name in given
    }
    if "text" in given:
        text = string(given["text"], "text")
    elif pieces:
        first = next(iter(pieces))
        joined = Document.from_edus([pieces.pop(first)])
        text, layers[first] = joined.text, joined.edus
    elif [] in (given.get("edus"), given.get("sentences")):
        text = ""
    else:
        alike = [key for key in given if str(key).strip().lower() == "text"]
        raise FormatError(
            'the object has no "text"' + (f', but it has "{alike[0]}"' if alike else ""),
            remedy='Give "text", or "sentences" or "edus" as a list of strings.',
        )
    layers |= {name: _locate(strings, text, name) for name, strings in pieces.items()}
    document = Document(text, id, **layers)
    if "rst" in layers:  # the Document has then checked that tree alone
        check_tree(binarise(document.annotated_rst), len(document.edus))
    others = {key: obj[key] for key in obj if key not in _OWN_KEYS}
    return _with_other_keys(document, others | strays)


def _take_stray_labels(given: dict[str, Any]) -> dict[str, Any]:
    """Remove each fine label that is no string, and return them by their places."""
    strays = {}
    for name, key in _FINE_LABEL_KEYS.items():
        if isinstance(given.get(name), list):
            given[name] = members = list(given[name])
            for index, member in enumerate(members):
                if isinstance(member, dict) and not isinstance(member.get(key), str | None):
                    strays[f"{name}[{index}].{key}"] = member[key]
                    members[index] = member | {key: None}
    return strays


def _with_other_keys(document: Document, others: dict[str, Any]) -> Document:
    """The document with each of these values as a layer if it makes one, and else in `meta`."""
    for name, layer in LAYERS.items():
        if others.get(name) is None:
            others.pop(name, None)
        elif name != "meta":
            with suppress(DiscourseError):
                document = document.replace(**{name: layer.from_json(others[name], name)})
                del others[name]
    if not others:
        return document
    meta = others.get("meta")
    # Where a key stands both in `meta` and beside it, merging the two would lose a value.
    if isinstance(meta, dict) and meta.keys().isdisjoint(others.keys() - {"meta"}):
        del others["meta"]
        others = meta | others
    return document.replace(meta=others)


def _piece(value: Any, place: str) -> str:
    if not VISIBLE.search(string(value, place)):
        raise FormatError(f"{place} is empty", remedy="Remove it.")
    return value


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
