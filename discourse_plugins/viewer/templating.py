"""The one way that anything is written into HTML or SVG: Jinja2, with autoescape."""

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
    return environment
