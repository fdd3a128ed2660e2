"""The layers that a Document can hold. Each is one class, and `LAYERS` has them by name."""

import importlib

from discourse_plugins.structures.layers.layer import (
    LAYERS,
    Layer,
    SpanLayer,
    SpanMap,
    register_layer,
)

__all__ = ["LAYERS", "Layer", "SpanLayer", "SpanMap", "register_layer"]

# Layers are checked and written in the order in which they are registered.
for _module in (
    "source",
    "segments",
    "trees",
    "erst",
    "relations",
    "coreference",
    "syntax",
    "disrpt",
):
    importlib.import_module(f"{__name__}.{_module}")
