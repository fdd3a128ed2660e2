"""RST trees, relations inside sentences and coreference, from raw text in one pass."""

from __future__ import annotations

from os import PathLike
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from discourse_plugins.runtime.analyzer import Analyzer


def load(model: str | PathLike[str] | None = None, *, threads: int = 1) -> Analyzer:
    """The bundled model, or the exported one in this folder or at this Hugging Face id."""
    from discourse_plugins.runtime.analyzer import Analyzer  # keeps the package's import cheap

    return Analyzer(model, threads=threads)
