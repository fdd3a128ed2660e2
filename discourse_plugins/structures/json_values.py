"""Readers that check a JSON value, and name its place when it has the wrong shape."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from discourse_plugins.errors import FormatError
from discourse_plugins.structures.span import Offsets, Span

T = TypeVar("T")
Reader = Callable[[Any, str], T]  # takes a JSON value and its place, such as `rst[2].span`


def wrong_value(place: str, wanted: str, value: Any) -> FormatError:
    found = "null" if value is None else reprlib.repr(value)
    return FormatError(f"{place} must be {wanted}, not {found}")


def _of_type(kind: type[T], wanted: str) -> Reader[T]:
    def read(value: Any, place: str) -> T:
        if not isinstance(value, kind):
            raise wrong_value(place, wanted, value)
        return value

    return read


string = _of_type(str, "a string")
boolean = _of_type(bool, "true or false")
json_object = _of_type(dict, "an object")


def is_whole(value: Any) -> bool:
    """Whether it is a whole number. 3.0 is one, because data frames write integers that way."""
    return type(value) is int or (type(value) is float and value.is_integer())


def integer(value: Any, place: str) -> int:
    if not is_whole(value):
        raise wrong_value(place, "a whole number", value)
    return int(value)


def probability(value: Any, place: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise wrong_value(place, "a number from 0 to 1", value)
    return float(value)


def span(value: Any, place: str) -> Span:
    if isinstance(value, list | tuple) and len(value) == 2 and all(map(is_whole, value)):
        return Span(int(value[0]), int(value[1]))
    raise wrong_value(place, "two whole numbers, [start, end]", value)


def list_of(read: Reader[T]) -> Reader[tuple[T, ...]]:
    def read_list(value: Any, place: str) -> tuple[T, ...]:
        if not isinstance(value, list | tuple):
            raise wrong_value(place, "a list", value)
        return tuple(read(item, f"{place}[{index}]") for index, item in enumerate(value))

    return read_list


def dict_of(read: Reader[T]) -> Reader[dict[str, T]]:
    return lambda value, place: {
        key: read(item, f"{place}.{key}") for key, item in json_object(value, place).items()
    }


def record(
    make: Callable[..., T], required: dict[str, Reader[Any]], **optional: Reader[Any]
) -> Reader[T]:
    fields = required | optional

    def read_object(value: Any, place: str) -> T:
        obj = json_object(value, place)
        for key in required:
            if obj.get(key) is None:
                raise FormatError(f'{place} has no "{key}"')
        present = (key for key in fields if obj.get(key) is not None)
        return make(**{key: fields[key](obj[key], f"{place}.{key}") for key in present})

    return read_object


spans = list_of(span)


def pairs(offsets: Iterable[Offsets]) -> list[list[int]]:
    """Spans as JSON holds them."""
    return [[start, end] for start, end in offsets]


def with_confidence(obj: dict[str, Any], confidence: float | None) -> dict[str, Any]:
    if confidence is not None:
        obj["confidence"] = round(float(confidence), 4)
    return obj
