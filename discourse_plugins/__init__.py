"""RST trees, discourse relations and coreference, from raw text in one pass."""

from __future__ import annotations

import importlib
from os import PathLike
from typing import TYPE_CHECKING, Any

from discourse_plugins.errors import (
    DiscourseError,
    DocumentError,
    FormatError,
    InputError,
    ModelError,
)

if TYPE_CHECKING:
    from discourse_plugins.formats.corpora.any import read_corpus
    from discourse_plugins.formats.files import read_documents, write_document
    from discourse_plugins.formats.json_format import from_json, to_json
    from discourse_plugins.runtime.analyzer import Analyzer
    from discourse_plugins.structures.block import Block
    from discourse_plugins.structures.document import Document
    from discourse_plugins.structures.relation import Relation
    from discourse_plugins.structures.span import Span
    from discourse_plugins.structures.tree import RstNode

__all__ = [
    "Analyzer",
    "Block",
    "DiscourseError",
    "Document",
    "DocumentError",
    "FormatError",
    "InputError",
    "ModelError",
    "Relation",
    "RstNode",
    "Span",
    "from_json",
    "load",
    "read_corpus",
    "read_documents",
    "to_json",
    "write_document",
]

# Each of these is imported when it is first used, so that importing the package stays cheap.
_MODULE_OF = {
    "Analyzer": "runtime.analyzer",
    "Block": "structures.block",
    "Document": "structures.document",
    "Relation": "structures.relation",
    "RstNode": "structures.tree",
    "Span": "structures.span",
    "from_json": "formats.json_format",
    "read_corpus": "formats.corpora.any",
    "read_documents": "formats.files",
    "to_json": "formats.json_format",
    "write_document": "formats.files",
}


def load(model: str | PathLike[str] | None = None, *, threads: int = 1) -> Analyzer:
    """Load a model for analysing text.

    Args:
        model: `large`, or an exported model's folder or Hugging Face id. By default it is the
            model that comes with the package.
        threads: The number of cores that one document may use.

    Returns:
        An analyzer: call it on one text, or give its `pipe` many.
    """
    from discourse_plugins.runtime.analyzer import Analyzer

    return Analyzer(model, threads=threads)


if not TYPE_CHECKING:  # or a type checker would pass any misspelt name

    def __getattr__(name: str) -> Any:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
