"""Fills in the templates. All HTML and SVG is made here, so users' text is always escaped."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

import jinja2

# XML cannot hold these even as character references, and UTF-8 cannot hold a lone surrogate.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def render(template: str, **values: Any) -> str:
    return _FORBIDDEN.sub("\ufffd", _environment().get_template(template).render(values))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("discourse_plugins.viewer"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.globals["class_names"] = _class_names
    return environment


def _class_names(conditions: dict[str, object]) -> str:
    """The value of a `class` attribute: the names whose conditions hold."""
    return " ".join(name for name, holds in conditions.items() if holds)
