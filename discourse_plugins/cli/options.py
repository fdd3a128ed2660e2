"""Groups of options that several commands share."""

from __future__ import annotations

import dataclasses
import functools
import inspect
from collections.abc import Callable
from typing import Any, get_type_hints


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a dataclass whose fields are declared as Typer options.

    Args:
        command: A function with such dataclasses among its parameters.

    Returns:
        The function as Typer wants it, with one parameter for each of the fields.
    """
    own = inspect.signature(command, eval_str=True).parameters
    groups: dict[str, Any] = {
        name: each.annotation
        for name, each in own.items()
        if dataclasses.is_dataclass(each.annotation)
    }
    parameters = []
    for name, parameter in own.items():
        if name not in groups:
            parameters.append(parameter.replace(kind=parameter.KEYWORD_ONLY))
            continue
        hints = get_type_hints(groups[name], include_extras=True)
        parameters += (
            inspect.Parameter(
                each.name, parameter.KEYWORD_ONLY, default=each.default, annotation=hints[each.name]
            )
            for each in dataclasses.fields(groups[name])
        )

    @functools.wraps(command)
    def flattened(**values: Any) -> None:
        for name, group in groups.items():
            fields = {each.name: values.pop(each.name) for each in dataclasses.fields(group)}
            values[name] = group(**fields)
        command(**values)

    flattened.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    flattened.__annotations__ = {each.name: each.annotation for each in parameters}
    return flattened
