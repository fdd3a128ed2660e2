"""A corpus's own tokens, and its syntax."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from discourse_plugins.errors import DocumentError
from discourse_plugins.structures.json_values import dict_of, list_of, string
from discourse_plugins.structures.layers.layer import Layer, SpanLayer, SpanMap, register_layer

if TYPE_CHECKING:
    from discourse_plugins.structures.document import Document


def word_tag_namespace(row: str) -> str:
    return f"{row}_tags"


@register_layer
class Tokens(SpanLayer):
    name = "words"
    unit = "word"


@register_layer
class WordTags(Layer):
    """Named rows, such as the parts of speech, of one tag for each of the `words`."""

    name = "word_tags"

    def empty(self) -> dict[str, tuple[str, ...]]:
        return {}

    def frozen(
        self, value: Mapping[str, Iterable[str]], map_span: SpanMap
    ) -> dict[str, tuple[str, ...]]:
        return {row: tuple(tags) for row, tags in value.items()}

    def check(self, document: Document) -> None:
        for row, tags in document.word_tags.items():
            if len(tags) != len(document.words):
                raise DocumentError(f"{len(tags)} {row} tags for {len(document.words)} words")

    def to_json(self, value: Mapping[str, Iterable[str]]) -> Any:
        return {row: list(tags) for row, tags in value.items()}

    def from_json(self, value: Any, place: str) -> Any:
        return dict_of(list_of(string))(value, place)

    def labels(self, document: Document) -> Iterator[tuple[str, str]]:
        for row, tags in document.word_tags.items():
            yield from ((word_tag_namespace(row), tag) for tag in dict.fromkeys(tags))


@register_layer
class Possessives(SpanLayer):
    """The possessive pronouns, such as the "her" of "her van" and not that of "saw her"."""

    name = "possessives"
    unit = "possessive"


@register_layer
class Parses(Layer):
    """One bracketed constituency tree for each sentence."""

    name = "parses"

    def check(self, document: Document) -> None:
        if len(document.parses) != len(document.sentences):
            raise DocumentError(
                f"{len(document.parses)} parse trees for {len(document.sentences)} sentences",
                remedy='Give "sentences", and one tree in "parses" for each.',
            )

    def to_json(self, value: Iterable[str]) -> Any:
        return list(value)

    def from_json(self, value: Any, place: str) -> Any:
        return list_of(string)(value, place)
