"""What a text brings with it: its markup, its blocks, and the data that stood beside it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.block import BLOCK_KINDS, MARKUPS, Block
from discourse_plugins.structures.json_values import (
    integer,
    json_object,
    list_of,
    record,
    span,
    string,
)
from discourse_plugins.structures.layers.layer import Layer, SpanMap, check_inside, register_layer

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document


@register_layer
class Markup(Layer):
    """How the text is to be read: one of `MARKUPS`."""

    name = "markup"

    def empty(self) -> str:
        return ""

    def frozen(self, value: str, map_span: SpanMap) -> str:
        return value

    def check(self, document: Document) -> None:
        check_markup(document.markup)

    def to_json(self, value: str) -> str:
        return value

    def from_json(self, value: Any, place: str) -> str:
        return string(value, place).strip().lower()


def check_markup(markup: str) -> None:
    """Raise DocumentError unless `markup` is one of `MARKUPS`."""
    if markup not in MARKUPS:
        raise DocumentError(f"{markup!r} is no markup", remedy=f"Use {', '.join(MARKUPS)}.")


@register_layer
class Meta(Layer):
    """The user's own data, such as a row's other columns. No analysis reads it."""

    name = "meta"

    def empty(self) -> dict[str, Any]:
        return {}

    def frozen(self, value: Mapping[str, Any], map_span: SpanMap) -> dict[str, Any]:
        return dict(value)

    def to_json(self, value: Mapping[str, Any]) -> Any:
        # A data frame's rows hold dates and NaN, and JSON has neither.
        return json.loads(json.dumps(value, default=str), parse_constant=lambda name: None)

    def from_json(self, value: Any, place: str) -> Any:
        return json_object(value, place)


@register_layer
class Blocks(Layer):
    """The author's divisions of the text, in text order, with each before those inside it."""

    name = "blocks"

    def frozen(self, value: Iterable[Block], map_span: SpanMap) -> tuple[Block, ...]:
        blocks = (Block(each.kind, map_span(each.span), each.level, each.speaker) for each in value)
        return tuple(sorted(blocks, key=lambda block: (block.span[0], -block.span[1])))

    def check(self, document: Document) -> None:
        open_ends: list[int] = []
        for number, block in enumerate(document.blocks, 1):
            name, (start, end) = f"block {number}", block.span
            if block.kind not in BLOCK_KINDS:
                raise DocumentError(
                    f"{name} is of the unknown kind {block.kind!r}",
                    remedy=f"Use {', '.join(BLOCK_KINDS)}.",
                )
            if block.level is not None and block.level < 1:
                raise DocumentError(f"{name} has the level {block.level}, and the highest is 1")
            check_inside(name, [block.span], len(document.text))
            while open_ends and open_ends[-1] <= start:
                open_ends.pop()
            if open_ends and open_ends[-1] < end:
                raise DocumentError(f"{name}, at [{start}, {end}], crosses the end of another")
            open_ends.append(end)

    def to_json(self, value: Iterable[Block]) -> Any:
        return [_block_to_json(block) for block in value]

    def from_json(self, value: Any, place: str) -> Any:
        block = record(Block, {"kind": string, "span": span}, level=integer, speaker=string)
        return list_of(block)(value, place)


def _block_to_json(block: Block) -> dict[str, Any]:
    obj = {
        "kind": block.kind,
        "level": block.level,
        "speaker": block.speaker,
        "span": list(block.span),
    }
    return {key: value for key, value in obj.items() if value is not None}
