"""Imports matplotlib, or says how to get it, since a light install lacks it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from discourse_plugins.errors import DiscourseError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def new_picture(width: float, height: float) -> Figure:
    """An empty figure of this size in inches, which needs no display."""
    try:
        from matplotlib.figure import Figure
    except ModuleNotFoundError:
        raise DiscourseError(
            "drawing needs matplotlib", remedy="Run `pip install matplotlib`."
        ) from None
    return Figure(figsize=(width, height), layout="constrained")
