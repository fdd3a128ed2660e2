"""What every layer declares, and the registry that the rest of the package reads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures import json_values
from discourse_plugins.structures.span import VISIBLE, Offsets, Span

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document

SpanMap = Callable[[Offsets], Span]


class Layer:
    """One kind of annotation: how it is held, checked, stored as JSON and labelled.

    `name` is the Document's attribute and the JSON key. `comes_with` names the layers that it
    cannot be read without, which an analysis therefore includes whenever it includes this one.
    `describes` names a layer whose items this one gives values for, such as their confidences.
    It is dropped when that layer is replaced.
    """

    name: ClassVar[str]
    comes_with: ClassVar[tuple[str, ...]] = ()
    describes: ClassVar[str | None] = None

    def empty(self) -> Any:
        """What a document that lacks the layer gives for it."""
        return ()

    def frozen(self, value: Any, map_span: SpanMap) -> Any:
        """The value as a Document holds it, with `map_span` applied to each span of characters."""
        return tuple(value)

    def check(self, document: Document) -> None:
        """Raise DocumentError if the layer contradicts the text or another layer."""

    def to_json(self, value: Any) -> Any:
        raise NotImplementedError

    def from_json(self, value: Any, place: str) -> Any:
        """Raise FormatError, naming `place`, if the JSON value has the wrong shape."""
        raise NotImplementedError

    def labels(self, document: Document) -> Iterable[tuple[str, str]]:
        """A pair of a vocabulary namespace and a label, for each label that a head could learn.

        A namespace must end in "labels" or "tags", or AllenNLP adds padding to it.
        """
        return ()


class SpanLayer(Layer):
    """Spans of characters. Where `in_order`, they follow one another without overlap.

    `unit` is what messages call one span.
    """

    unit: ClassVar[str] = "span"
    in_order: ClassVar[bool] = True

    def frozen(self, value: Iterable[Offsets], map_span: SpanMap) -> tuple[Span, ...]:
        return tuple(map(map_span, value))

    def check(self, document: Document) -> None:
        spans, length = getattr(document, self.name), len(document.text)
        if not self.in_order:
            check_inside(f"a {self.unit}", spans, length)
            return
        previous_end = 0
        for number, span in enumerate(spans, 1):
            start, end = span
            if not previous_end <= start < end <= length:
                check_inside(f"{self.unit} {number}", [span], length)
                raise DocumentError(
                    f"{self.unit} {number}, at [{start}, {end}], "
                    "starts before the one before it ends"
                )
            if not VISIBLE.search(span.text):
                raise DocumentError(f"{self.unit} {number}, at [{start}, {end}], is empty")
            previous_end = end

    def to_json(self, value: Iterable[Offsets]) -> Any:
        return json_values.pairs(value)

    def from_json(self, value: Any, place: str) -> Any:
        return json_values.spans(value, place)


LAYERS: dict[str, Layer] = {}
LayerType = TypeVar("LayerType", bound=type[Layer])
# A Document's own attributes, and the other keys of its JSON.
_RESERVED = (
    *("text", "id", "version", "layers", "paragraphs", "shown", "has", "replace", "only"),
    *("to_json", "rows", "chunks", "resolved_text"),
)


def register_layer(layer: LayerType) -> LayerType:
    """A class decorator, after which any Document can hold the layer."""
    if layer.name in LAYERS or layer.name in _RESERVED:
        raise ValueError(f"a layer cannot be called {layer.name!r}, because that name is taken")
    LAYERS[layer.name] = layer()
    return layer


def check_inside(name: str, spans: Sequence[Offsets], length: int) -> None:
    """Raise DocumentError if one of the spans is empty, or is not inside a text of this length."""
    for start, end in spans:
        if start < 0 or end > length:
            raise DocumentError(
                f"{name}, at [{start}, {end}], lies outside the text of {length} characters",
                remedy="Offsets count characters from 0, and the end is excluded.",
            )
        if start >= end:
            raise DocumentError(f"{name}, at [{start}, {end}], is empty")
